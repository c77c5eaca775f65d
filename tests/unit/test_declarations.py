"""A rule that reads what it did not declare fails its test, with a message that says what to add."""

import pytest

from plugins.plugin_utils.basics._finding import passed
from plugins.plugin_utils.judge import _catalogue as catalogue
from plugins.plugin_utils.model._names import identity
from plugins.plugin_utils.rules._check import Check, in_groups
from tests.lab.healthy import healthy
from tests.lab.paths import CHECKOUT
from tests.simulation.verdict import judged


@pytest.mark.parametrize(
    ("read", "advice"),
    [
        (lambda host: host.variables.text("site_colour"), 'READS = Reads(values=["site_colour"])'),
        (lambda host: host.variables.defines("site_colour"), 'READS = Reads(presence=["site_colour"])'),
        (lambda host: host.variables.get("oreg_auth_password"), 'READS = Reads(values=["oreg_auth_password"])'),
        (identity, "reads the node_identity probe. Add it to probes="),
    ],
)
def test_an_undeclared_read_is_named(monkeypatch, undeclared_reads, read, advice):
    careless = Check("host.careless", lambda host: passed(str(read(host))), "", in_groups("masters"))
    monkeypatch.setattr(catalogue, "CHECKS", [*catalogue.CHECKS, careless])
    judged(healthy(), installer_version="3.11.1159")
    assert advice in undeclared_reads.pop()
    undeclared_reads.clear()


def test_every_folder_of_rules_is_a_group():
    folders = {path.name for path in (CHECKOUT / "plugins/plugin_utils/rules").glob("[a-z]*")}
    assert folders == {*catalogue.GROUPS, "custom"}

"""A rule that reads what it did not declare fails its test, with a message that says what to add."""

import re

import pytest

from plugins.plugin_utils.basics._finding import passed
from plugins.plugin_utils.judge import _catalogue as catalogue
from plugins.plugin_utils.judge._declared_variables import DECLARED, VALUES
from plugins.plugin_utils.model._names import identity
from plugins.plugin_utils.rules._check import Check, in_groups
from plugins.plugin_utils.snapshot._declared import Digest, Presence, names_of, pattern_of
from tests.lab.healthy import healthy
from tests.lab.paths import CHECKOUT
from tests.simulation.verdict import judged


@pytest.mark.parametrize(
    ("read", "advice"),
    [
        (lambda host: host.variables.text("site_colour"), 'Add "site_colour" to variables='),
        (lambda host: host.variables.defines("site_colour"), 'Add Presence("site_colour") to variables='),
        (lambda host: host.variables.get("oreg_auth_password"), 'Add "oreg_auth_password"'),
        (lambda host: host.variables.get("oreg_url"), 'Add "oreg_url"'),  # Other checks declare it.
        (identity, "reads the node_identity probe. Add it to probes="),
    ],
)
def test_an_undeclared_read_is_named(monkeypatch, undeclared_reads, read, advice):
    careless = Check("host.careless", lambda host: passed(str(read(host))), "", in_groups("masters"))
    careless = careless._replace(variables=[Presence("oreg_auth_password")])
    monkeypatch.setattr(catalogue, "CHECKS", [*catalogue.CHECKS, careless])
    judged(healthy(), installer_version="3.11.1159")
    assert advice in undeclared_reads.pop()
    undeclared_reads.clear()


def test_a_variable_that_is_digested_is_declared_with_that_one_digest_and_never_as_a_value():
    """Otherwise its form would depend on the order of the checks, and removing one could expose a secret."""
    digests = {(name, each.function) for each in DECLARED if isinstance(each, Digest) for name in names_of(each)}
    assert len(dict(digests)) == len(digests)
    assert [name for name in dict(digests) if re.fullmatch("|".join(VALUES), name)] == []


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("(osm_)?etcd_image", ["osm_etcd_image", "etcd_image"]),
        ("https?_proxy|a_(b|c(d|e))", ["https_proxy", "http_proxy", "a_b", "a_cd", "a_ce"]),
        ("openshift_.*_kind", ["openshift_*_kind"]),
    ],
)
def test_a_pattern_is_spelt_out_for_explain(pattern, names):
    assert names_of(pattern) == names


def test_every_declaration_can_be_spelt_out():
    declared = {each for check in catalogue.CHECKS for each in check.variables}
    assert [each for each in declared if not all(re.fullmatch(pattern_of(each), name) for name in names_of(each))] == []


def test_every_folder_of_rules_is_a_group():
    folders = {path.name for path in (CHECKOUT / "plugins/plugin_utils/rules").glob("[a-z]*")}
    assert folders == {*catalogue.GROUPS, "custom"}

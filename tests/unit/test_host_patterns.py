"""Which hosts a setting means by names, groups, globs and ranges."""

import pytest

from plugins.plugin_utils.basics._errors import BadInput
from plugins.plugin_utils.model._upgrade import upgrade_of
from plugins.plugin_utils.model.inventory._patterns import hosts_named
from tests.lab.healthy import healthy
from tests.simulation.snapshot import simulate


@pytest.fixture(scope="module")
def upgrade():
    snapshot = simulate(healthy(nodes=3, domain=""), checks="topology.target", installer_version="3.10.183")
    snapshot["inventory"]["other_groups"] = {"rack_a": ["node2"], "rack_b": []}
    return upgrade_of(snapshot)


@pytest.mark.parametrize(
    ("patterns", "hosts"),
    [
        ("node1, node3", "node1 node3"),
        (["masters", "rack_a"], "master1 node2"),
        ("node[1:2]", "node1 node2"),
        ("node*", "node1 node2 node3"),
        ("OSEv3", "master1 node1 node2 node3"),
        (["lb", "rack_b"], ""),  # A group may be empty.
    ],
)
def test_the_hosts_that_patterns_name(upgrade, patterns, hosts):
    assert hosts_named(upgrade, patterns, "It") == set(hosts.split())


@pytest.mark.parametrize(
    ("patterns", "words"),
    [
        (["node1", None], "must be a list of names"),
        (" , ", "is empty"),
        ("rack-a", "Did you mean rack_a"),
        ("zzz*", "The groups are masters"),
    ],
)
def test_a_pattern_that_names_nothing_is_refused(upgrade, patterns, words):
    with pytest.raises(BadInput, match=words):
        hosts_named(upgrade, patterns, "It")

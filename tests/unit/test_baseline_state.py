"""What a baseline keeps of each host, and how it is read back."""

from plugins.plugin_utils.model import _baseline as baseline
from plugins.plugin_utils.model._upgrade import upgrade_of
from tests.lab.healthy import healthy
from tests.simulation.snapshot import simulate


def snapshot_of(cluster, **settings):
    return simulate(cluster, checks="excluders.state,node_name.agree", installer_version="3.9.103", **settings)


def test_only_the_hosts_of_the_phase_are_expected_to_change_and_etcds_docker_is_free_to():
    cluster = healthy("3.7", "3.9", domain="")
    state = baseline.state_of(upgrade_of(snapshot_of(cluster, phase="control_plane")))["hosts"]
    assert {name: (host["upgraded"], "docker" in host["software"]) for name, host in state.items()} == {
        "master1": (True, False),
        "node1": (False, True),
    }


def test_a_dead_api_leaves_the_hosts_state():
    cluster = healthy("3.7", "3.9", domain="")
    cluster.api_down = True
    state = baseline.state_of(upgrade_of(snapshot_of(cluster)))
    assert (state["nodes"], list(state["hosts"])) == ({}, ["master1", "node1"])


def test_an_excluder_that_holds_back_one_of_its_packages_is_not_lifted():
    cluster = healthy("3.7", "3.9", domain="")
    cluster.host("node1").excludes = [each for each in cluster.host("node1").excludes if "docker" in each][:1]
    assert baseline.lifted(upgrade_of(snapshot_of(cluster)).host("node1")) == ["atomic-openshift-excluder"]


def test_an_earlier_tag_that_nothing_runs_is_not_compared():
    snapshot = snapshot_of(healthy("3.7", "3.9", domain=""))
    snapshot["hosts"]["node1"]["platform"]["image_tags"] = {"atomic-openshift-node": "v3.6"}
    software = {"docker": "1.12.6", "atomic-openshift-node image": "v3.6"}
    snapshot["baseline"] = {"state": {"hosts": {"node1": {"software": software}}}}
    assert baseline.earlier_software(upgrade_of(snapshot).host("node1")) == {"docker": "1.12.6"}


def test_a_baseline_without_a_state_is_empty():
    assert baseline.earlier(upgrade_of(snapshot_of(healthy("3.7", "3.9")) | {"baseline": {"state": None}})) == {}

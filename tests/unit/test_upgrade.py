"""What the model makes of a snapshot's answers, and of the gaps in them."""

import pytest

from plugins.plugin_utils.basics._finding import Undecided
from plugins.plugin_utils.model._upgrade import upgrade_of
from tests.lab.healthy import healthy
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate

MASTER, NODE = "master1.example.com", "node1.example.com"
BUILD = "3.10.183"


def error(kind):
    return {"error": {"kind": kind, "message": "It went wrong"}}


def snapshot_of(cluster=None, build=BUILD, **settings):
    return simulate(cluster or cluster_for(build), checks="node_name.agree", installer_version=build, **settings)


def why_not(read):
    with pytest.raises(Undecided) as raised:
        read()
    return raised.value.finding


def test_a_host_is_in_any_of_several_groups():
    node = upgrade_of(snapshot_of()).host(NODE)
    assert (node.is_in("masters", "nodes"), node.is_in("masters", "etcd")) == (True, False)


def test_a_host_whose_platform_probe_failed_was_not_probed():
    snapshot = snapshot_of()
    snapshot["hosts"][NODE]["platform"] = error("crash")
    node = upgrade_of(snapshot).host(NODE)
    assert (node.probed, node.access_error["kind"]) == (False, "crash")


@pytest.mark.parametrize(
    ("build", "install", "variable", "containerized"),
    [("3.9.103", "rpm", True, True), (BUILD, "rpm", True, False), (BUILD, "atomic", False, True)],
)
def test_from_3_10_only_atomic_hosts_are_containerized(build, install, variable, containerized):
    cluster = cluster_for(build, install=install)
    cluster.vars["containerized"] = variable
    assert upgrade_of(snapshot_of(cluster, build)).host(NODE).containerized == containerized


@pytest.mark.parametrize(("named", "version"), [(None, (2, 9, 27)), ("2.4.6", (2, 4, 6))])
def test_the_upgrades_ansible_is_this_one_unless_another_is_named(named, version):
    snapshot = snapshot_of(ansible_version=named)
    snapshot["controller"]["ansible_version"] = "2.9.27"
    assert upgrade_of(snapshot).ansible_version == version


@pytest.mark.parametrize(("deployment", "name"), [("origin", "1.5"), ("openshift-enterprise", "3.5")])
def test_each_product_numbers_the_target_in_its_own_way(deployment, name):
    assert upgrade_of(snapshot_of(cluster_for("3.5", deployment=deployment), "3.5.199")).target_name == name


def test_an_unknown_product_is_the_whole_clusters_problem():
    cluster = healthy()
    cluster.vars["openshift_deployment_type"] = "other"
    assert why_not(lambda: upgrade_of(snapshot_of(cluster)).prefix).cluster_wide


@pytest.mark.parametrize(("phase", "source"), [("control_plane", (3, 10)), ("nodes", (3, 9))])
def test_the_source_is_the_oldest_release_that_the_phase_meets(phase, source):
    assert upgrade_of(snapshot_of(healthy(control_plane_done=True), phase=phase)).source == source


STATIC_PODS = {"rpms": {}, "image_tags": {"apiserver-pod": "v3.10.83", "atomic-openshift-node": "v3.9.31"}}


@pytest.mark.parametrize(("platform", "version"), [(STATIC_PODS, "3.10.83"), (error("crash"), None), (None, None)])
def test_outside_the_limit_the_master_that_answered_gives_the_control_planes_version(platform, version):
    snapshot = snapshot_of(limit=["node1"])
    snapshot["cluster"]["api"]["platform"] = platform
    assert upgrade_of(snapshot).control_plane_version == version


@pytest.mark.parametrize(("ad_hoc", "status"), [(True, "skipped"), (False, "unknown")])
def test_only_an_ad_hoc_run_may_lack_the_api(ad_hoc, status):
    snapshot = snapshot_of() | {"ad_hoc": ad_hoc}
    assert len(upgrade_of(snapshot).api("nodes")) == 2
    finding = why_not(lambda: upgrade_of(snapshot | {"cluster": {}}).api("nodes"))
    assert (finding.status, finding.cluster_wide) == (status, not ad_hoc)


@pytest.mark.parametrize(
    ("api", "advice"),
    [
        ({}, ""),
        ({"nodes": error("timeout")}, "Raise preflight_timeout"),
        ({"nodes": error("forbidden")}, "Bind admin.kubeconfig"),
        (error("timeout"), "Bring the master API back"),
    ],
)
def test_a_read_that_failed_is_the_whole_clusters_problem(api, advice):
    snapshot = snapshot_of()
    snapshot["cluster"]["api"]["api"] = api
    finding = why_not(lambda: upgrade_of(snapshot).api("nodes"))
    assert (finding.status, finding.cluster_wide) == ("unknown", True)
    assert finding.fix.text.startswith(advice)


@pytest.mark.parametrize(
    ("down", "answer", "status"),
    [
        (2, error("unreachable"), "skipped"),
        (1, error("unreachable"), "unknown"),
        (2, {"api": error("forbidden")}, "unknown"),
    ],
)
def test_a_silent_api_is_left_to_topology_only_when_no_master_answered(down, answer, status):
    cluster = healthy(masters=2)
    for master in cluster.hosts[:down]:
        master.down = True
    snapshot = snapshot_of(cluster) | {"cluster": {"api": answer | {"host": MASTER}}}
    assert why_not(lambda: upgrade_of(snapshot).api("nodes")).status == status

"""The checks after a phase."""

from dataclasses import replace

import pytest

from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.use_cases._baseline import digest
from tests.lab.healthy import healthy, upgrade
from tests.simulation.verdict import judged, problems, result
from tests.simulation.window import Phase

LABEL = "openshift_upgrade_nodes_label"
COMPARISONS = ("topology.others_unchanged", "node_name.as_before", "cluster.as_schedulable")


@pytest.fixture
def cluster():
    return healthy(nodes=2, control_plane_done=True)


@pytest.mark.parametrize("install", ["rpm", "containerized", "atomic"])
@pytest.mark.parametrize("deployment", ["origin", "openshift-enterprise"])
@pytest.mark.parametrize("step", [("3.3", "3.4"), ("3.5", "3.6"), ("3.7", "3.9"), ("3.10", "3.11"), ("3.11", "3.11")])
def test_a_good_upgrade_passes(step, deployment, install):
    cluster = healthy(*step, deployment, install=install)
    assert Phase(cluster, "control_plane", ["master1"]).problems() == set()
    assert Phase(cluster, "nodes", ["node1"]).problems() == set()


def test_a_skipped_node_is_one_finding_with_or_without_a_baseline(cluster):
    assert Phase(cluster, hosts=["node1"]).problems() == {("fail", "topology.upgraded", "node2")}
    report = judged(cluster, phase="after_nodes")
    assert problems(report) == {("fail", "topology.upgraded", "node2")}
    assert all("no baseline" in result(report, check, "master1")["summary"] for check in COMPARISONS)


def test_a_master_that_the_control_plane_phase_skipped():
    phase = Phase(healthy(masters=3), "control_plane", ["master1", "master3"])
    assert phase.problems() == {("fail", "topology.upgraded", "master2")}


def test_an_update_within_a_release_is_held_to_the_masters_version_or_the_pin():
    cluster = healthy("3.11", "3.11", nodes=2, control_plane_done=True)
    assert Phase(cluster, hosts=["node1"]).problems() == {("fail", "topology.upgraded", "node2")}
    cluster = healthy("3.11", "3.11")
    cluster.vars["openshift_pkg_version"] = "-" + cluster.target.version
    assert problems(judged(cluster, phase="after_control_plane")) == {("fail", "topology.upgraded", "master1")}


def test_an_update_that_did_nothing_is_held_to_the_version_that_was_on_offer():
    phase = Phase(healthy("3.3.0.35", "3.3.1.3"), "control_plane", [])
    assert phase.problems() == {("fail", "topology.upgraded", "master1")}


def test_new_rpms_under_an_old_kubelet(cluster):
    phase = Phase(cluster)
    cluster.host("node1").node.kubelet_version = cluster.source.kubelet_version
    assert phase.problems() == {("fail", "topology.kubelet_restarted", "node1")}


def test_a_node_that_the_inventory_forgot(cluster):
    phase = Phase(cluster, hosts=["node1"])
    cluster.api_objects.append(cluster.hosts.pop().node.manifest())
    assert phase.problems() == {("fail", "topology.none_forgotten", None)}


def test_a_label_excuses_the_other_nodes_but_they_must_not_change(cluster):
    cluster.vars[LABEL] = "kubernetes.io/hostname=node1.example.com"
    phase = Phase(cluster, hosts=["node1"])
    assert phase.problems() == set()
    upgrade(cluster, cluster.host("node2"))
    assert phase.problems() == {("fail", "topology.others_unchanged", "node2")}


def test_a_baseline_before_both_phases_expects_the_masters_to_change():
    assert Phase(healthy(), hosts=["master1", "node1"], before="upgrade").problems() == set()


def test_an_excluder_left_lifted_on_a_master_that_the_node_phase_skipped():
    cluster = healthy("3.5", "3.6", nodes=2, control_plane_done=True)
    phase = Phase(cluster, installer_version="3.6.80")
    cluster.host("master1").excludes = []
    assert phase.problems() == {("fail", "excluders.back_on", "master1")}
    assert "Put back atomic-openshift-excluder" in str(judge(phase.snapshot())["fixes"][0]["steps"])


def test_an_excluder_that_the_upgrade_did_not_lift_or_install(cluster):
    cluster.host("master1").excludes = []
    phase = Phase(cluster)
    cluster.host("node1").remove_excluders()
    assert phase.problems() == {("warn", "excluders.back_on", "master1"), ("warn", "excluders.back_on", "node1")}
    cluster.vars["openshift_enable_excluders"] = False
    assert phase.problems() == set()


def test_a_renamed_node_and_its_twin(cluster):
    phase, host = Phase(cluster), cluster.host("node1")
    cluster.api_objects.append(replace(host.node, ready=False).manifest())
    host.node.name = "node1"
    upgrade(cluster, host)
    assert phase.problems() == {("fail", "node_name.as_before", "node1")}
    assert problems(judged(cluster, phase="after_nodes")) == {("fail", "node_name.no_twin", "node1")}


def test_nodes_that_are_not_ready(cluster):
    cluster.host("node2").node.ready = False
    phase = Phase(cluster)
    cluster.host("node1").node = None
    cluster.host("node2").node.ready = False
    assert phase.problems() == {("fail", "cluster.ready_again", "node1"), ("warn", "cluster.ready_again", "node2")}


def test_nodes_that_are_not_as_schedulable_as_before(cluster):
    cluster.host("node2").node.unschedulable = True
    phase = Phase(cluster)
    cluster.host("node1").node.unschedulable = True
    cordoned = ("fail", "cluster.as_schedulable", "node1")
    assert phase.problems() == {cordoned, ("warn", "cluster.as_schedulable", "node2")}
    cluster.host("node2").vars["openshift_schedulable"] = False
    assert phase.problems() == {cordoned, ("fail", "cluster.as_schedulable", "node2")}


def test_a_dead_api_is_one_finding(cluster):
    phase = Phase(cluster)
    cluster.api_down = True
    assert phase.problems() == {("fail", "cluster.api", None)}


def test_a_second_run_afterwards_still_compares_with_the_state_before(cluster):
    phase = Phase(cluster)
    cluster.host("node1").node.unschedulable = True
    first = phase.snapshot()
    phase.baseline = digest(first, judge(first), "after_nodes")
    assert phase.problems() == {("fail", "cluster.as_schedulable", "node1")}

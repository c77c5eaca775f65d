"""Whether a Node takes pods after a phase as it did before."""

import pytest

from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.use_cases._baseline import digest
from tests.lab.healthy import upgrade
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, result


def schedulability(name, build, was_cordoned, variables=()):
    """The result for a host whose Node the upgrade turned the other way."""
    cluster, check = cluster_for(build), "cluster.as_schedulable"
    host = cluster.host(name)
    host.vars.update(variables)
    host.node.unschedulable = was_cordoned
    earlier = simulate(cluster, checks="node_name.agree", installer_version=build)
    upgrade(cluster, host)
    host.node.unschedulable = not was_cordoned
    snapshot = simulate(cluster, checks=check, installer_version=build, phase="after_nodes")
    return result(judge(snapshot | {"baseline": digest(earlier, judge(earlier), "after_nodes")}), check, name)


def test_a_node_that_was_left_cordoned_is_uncordoned():
    (step,) = schedulability("node1", "3.9.103", was_cordoned=False)["remedy"]["steps"]
    assert step["text"] == "Set unschedulable to false in the node node1.example.com"


@pytest.mark.parametrize(("variables", "is_repaired"), [({"openshift_schedulable": False}, True), ({}, False)])
def test_a_node_is_cordoned_again_unasked_only_if_the_inventory_means_it(variables, is_repaired):
    remedy = schedulability("node1", "3.9.103", True, variables)["remedy"]
    assert "unschedulable to true" in (remedy["steps"] + remedy["proposed"])[0]["text"]
    assert bool(remedy["steps"]) == is_repaired


@pytest.mark.parametrize(("build", "status"), [("3.7.129", "fail"), ("3.9.103", "pass")])
def test_a_master_may_become_schedulable_from_3_9(build, status):
    assert schedulability("master1", build, was_cordoned=True)["status"] == status


def test_without_a_baseline_a_node_that_is_not_ready_blocks():
    cluster, check = cluster_for("3.9.103", control_plane_done=True), "cluster.ready_again"
    cluster.host("node1").node.ready = False
    report = judged(cluster, checks=check, installer_version="3.9.103", phase="after_nodes")
    assert result(report, check, "node1")["status"] == "fail"

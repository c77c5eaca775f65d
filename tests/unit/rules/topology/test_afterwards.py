"""After a phase: which version counts as a host's, and which Nodes count as forgotten."""

from dataclasses import replace

import pytest

from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.use_cases._baseline import digest
from tests.lab.healthy import healthy, upgrade
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import result

BASE, NODE = "atomic-openshift", "atomic-openshift-node"
OLD, NEW = "3.7.72", "3.9.999"


def row_of(cluster, check, host=None, platforms=(), phase="after_nodes", limit=None):
    """``platforms`` replaces parts of the hosts' answers."""
    snapshot = simulate(cluster, limit, checks=f"topology.{check}", phase=phase, installer_version="3.9.103")
    for name, parts in dict(platforms).items():
        snapshot["hosts"][f"{name}.example.com"]["platform"].update(parts)
    return result(judge(snapshot), f"topology.{check}", host)


def half_done(**description):
    return healthy("3.7", "3.9", control_plane_done=True, **description)


@pytest.mark.parametrize(
    ("containerized", "rpms", "tags", "status"),
    [
        (False, {NODE: OLD, BASE: NEW}, {}, "fail"),
        (False, {BASE: NEW}, {NODE: "v" + OLD}, "pass"),
        (False, {}, {NODE: "v" + NEW}, "pass"),
        (True, {NODE: NEW}, {NODE: "v" + OLD}, "fail"),
        (True, {NODE: NEW}, {}, "pass"),
        (False, {NODE: "3.7.999"}, {}, "fail"),
    ],
)
def test_the_version_that_a_node_runs(containerized, rpms, tags, status):
    cluster = half_done()
    cluster.host("node1").vars["containerized"] = containerized
    assert row_of(cluster, "upgraded", "node1", {"node1": {"rpms": rpms, "image_tags": tags}})["status"] == status


def test_a_master_is_held_to_the_newest_master_and_sent_to_its_own_playbook():
    row = row_of(half_done(masters=2), "upgraded", "master1", {"master2": {"rpms": {BASE: NEW}}})
    assert (row["status"], NEW in row["summary"]) == ("fail", True)
    assert "upgrade_control_plane.yml" in row["remedy"]["text"]


@pytest.mark.parametrize(("has_rpms", "advice"), [(True, "Restart"), (False, "Run upgrade_nodes.yml")])
def test_an_old_kubelet_is_restarted_only_if_the_new_one_is_installed(has_rpms, advice):
    row = row_of(half_done(), "kubelet_restarted", "node1", {"node1": {"rpms": {NODE: NEW if has_rpms else OLD}}})
    assert row["remedy"]["text"].startswith(advice)


def test_a_kubelets_own_patch_number_does_not_matter():
    cluster = half_done()
    cluster.host("node1").node.kubelet_version = "v1.9.1+a0ce1bc657"
    assert row_of(cluster, "kubelet_restarted", "node1")["status"] == "pass"


@pytest.mark.parametrize(
    ("ready", "is_old", "limit", "status"),
    [
        (True, True, None, "fail"),
        (False, True, None, "pass"),
        (True, False, None, "pass"),
        (True, True, ["master1"], "skipped"),
    ],
)
def test_only_a_working_node_of_the_old_release_is_forgotten(ready, is_old, limit, status):
    cluster = half_done(nodes=2)
    if not is_old:
        upgrade(cluster, cluster.host("node2"))
    cluster.api_objects.append(replace(cluster.hosts.pop().node, ready=ready).manifest())
    assert row_of(cluster, "none_forgotten", limit=limit)["status"] == status


def test_a_master_with_an_old_kubelet_was_not_forgotten():
    assert row_of(healthy("3.7", "3.9"), "none_forgotten")["status"] == "pass"


def test_a_change_blocks_even_on_a_host_that_the_phase_does_not_need():
    cluster = half_done()
    settings = {"checks": "topology.others_unchanged,topology.target", "installer_version": "3.9.103"}
    before = simulate(cluster, phase="control_plane", **settings)
    upgrade(cluster, cluster.host("node1"))
    after = simulate(cluster, phase="after_control_plane", **settings)
    report = judge(after | {"baseline": digest(before, judge(before), "after_control_plane")})
    assert result(report, "topology.others_unchanged", "node1")["status"] == "fail"

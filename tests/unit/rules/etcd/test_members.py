"""Which member is to blame for a sick etcd, and which members the inventory does not know."""

import pytest

from plugins.plugin_utils.judge._report import judge
from tests.conformance.case import LAST_3_9, LAST_3_11, case
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result

HEALTH = {"checks": "etcd.health", "installer_version": "3.10.183"}
MEMBERS = {"checks": "etcd.members", "installer_version": "3.10.183"}
TIMEOUT = {"error": {"kind": "timeout", "message": "timed out"}}


def member(snapshot, name):
    return snapshot["hosts"][f"{name}.example.com"]["etcd_member"]


@pytest.mark.parametrize("answer", [False, TIMEOUT])
@pytest.mark.parametrize(
    ("size", "stopped", "status"), [(3, 0, "fail"), (3, 1, "fail"), (3, 2, "skipped"), (2, 1, "skipped")]
)
def test_a_running_member_is_excused_only_where_the_stopped_ones_cost_the_quorum(size, stopped, answer, status):
    cluster = cluster_for("3.10", masters=size, nodes=0)
    for host in cluster.hosts[1 : 1 + stopped]:
        host.etcd_down = True
    snapshot = simulate(cluster, **HEALTH)
    member(snapshot, "master1")["healthy"] = answer
    assert result(judge(snapshot), "etcd.health", "master1")["status"] == status


@pytest.mark.parametrize(
    ("phase", "breaks"), [("control_plane", '"Verify cluster is healthy"'), ("after_nodes", "next step of the window")]
)
def test_a_dead_member_blocks_even_a_phase_that_does_not_need_its_host(phase, breaks):
    cluster = cluster_for("3.10", masters=3, nodes=0, etcd="separate")
    cluster.host("etcd2").etcd_down = True
    row = result(judged(cluster, phase=phase, **HEALTH), "etcd.health", "etcd2")
    assert (row["status"], breaks in row["breaks"]) == ("fail", True)


def test_a_dead_member_blocks_the_node_phase_of_a_build_that_does_not_visit_it():
    cluster = cluster_for("3.3", etcd="separate")
    cluster.host("etcd1").etcd_down = True
    report = judged(cluster, phase="nodes", checks="etcd.health", installer_version="3.3.1")
    assert result(report, "etcd.health", "etcd1")["status"] == "fail"


@pytest.mark.parametrize(("size", "expected"), [(1, set()), (2, {("fail", "etcd.members", None)})])
def test_it_takes_two_hosts_to_be_of_two_clusters(size, expected):
    snapshot = simulate(cluster_for("3.10", masters=size, nodes=0), **MEMBERS)
    member(snapshot, "master1")["url"] = "https://localhost:2379"
    assert problems(judge(snapshot)) == expected


def test_a_dead_member_is_not_taken_for_another_cluster():
    cluster = cluster_for("3.10", masters=3, nodes=0)
    cluster.host("master3").etcd_down = True
    snapshot = simulate(cluster, **MEMBERS)
    member(snapshot, "master3")["url"] = "https://localhost:2379"
    assert problems(judge(snapshot)) == set()


@pytest.mark.parametrize(("name", "shown"), [("retired", "retired"), (None, "one that never started")])
def test_a_member_is_known_by_its_url_or_by_its_name_and_only_the_stranger_is_named(name, shown):
    cluster = cluster_for("3.10", masters=3, nodes=0)
    cluster.host("master2").name = "alias.example.com"
    snapshot = simulate(cluster, limit=["master1", "master2"], **MEMBERS)
    member(snapshot, "master1")["members"].append({"name": name, "url": "", "healthy": False})
    row = result(judge(snapshot), "etcd.members")
    assert (row["status"], row["evidence"]["found"]) == ("fail", shown)


def test_before_3_10_a_containers_upgrade_meets_a_dead_member():
    cluster = cluster_for("3.9", masters=3, nodes=0, etcd="containerized")
    cluster.host("master3").groups.remove("etcd")
    cluster.host("master3").etcd_down = True
    report = judged(cluster, checks="etcd.members", installer_version="3.9.103")
    assert problems(report) == {("fail", "etcd.members", None)}


def test_an_ad_hoc_run_does_not_compare_members():
    snapshot = simulate(cluster_for("3.10", nodes=0), **MEMBERS)
    assert result(judge(snapshot), "etcd.members", "master1")["status"] == "pass"
    assert result(judge(snapshot | {"ad_hoc": True}), "etcd.members", "master1")["status"] == "skipped"


@case(control_plane=[LAST_3_11], check="etcd.health")
def etcd_down(cluster):
    # A member that never started has no data to back up.
    cluster.inventory_files["group_vars/all.yml"] = {"openshift_etcd_backup": False}
    cluster.host("master1").etcd_down = True


@case(control_plane=[LAST_3_9, LAST_3_11], check="etcd.members", masters=3)
def dead_member_outside_the_inventory(cluster):
    member = cluster.host("master3")
    member.groups.remove("etcd")
    member.etcd_down = True

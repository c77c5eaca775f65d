import pytest

from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.model import _scope as scope
from plugins.plugin_utils.model._upgrade import upgrade_of
from tests.lab.contents import Symlink
from tests.lab.healthy import add_host, healthy, upgrade
from tests.lab.releases import ENTERPRISE, Build
from tests.simulation.snapshot import simulate
from tests.simulation.steps import cluster_for
from tests.simulation.verdict import judged, problems, result

NODE_UNIT = "/usr/lib/systemd/system/atomic-openshift-node.service"


def cluster_before(build, phase="upgrade", labelled=None, **description):
    cluster = cluster_for(build, control_plane_done=phase == "nodes", **description)
    if labelled is not None:
        cluster.vars["openshift_upgrade_nodes_label"] = "batch=a"
        for name in labelled:
            cluster.host(name).node.labels["batch"] = "a"
    return cluster


def check(cluster, build, phase="upgrade", **settings):
    return judged(cluster, checks="topology", installer_version=build, phase=phase, **settings)


@pytest.mark.parametrize(
    ("build", "breaks"),
    [
        ("3.3.22", "Restart node service"),
        ("3.7.129", "never upgraded"),
        ("3.9.103", "Set node schedulability"),
        ("3.11.170", "runs as pods"),
    ],
)
def test_a_master_outside_nodes(build, breaks):
    cluster = cluster_before(build)
    cluster.host("master1").groups.remove("nodes")
    report = check(cluster, build)
    assert problems(report) == {("fail", "topology.master_is_node", "master1")}
    assert breaks in result(report, "topology.master_is_node", "master1")["breaks"]


@pytest.mark.parametrize(("unit", "state"), [(None, "missing"), (Symlink("/dev/null"), "masked")])
def test_a_master_without_the_node_service(unit, state):
    cluster = cluster_before("3.3.22")
    cluster.host("master1").files[NODE_UNIT] = unit
    row = result(check(cluster, "3.3.22"), "topology.master_is_node", "master1")
    assert (row["status"], row["summary"]) == ("fail", f"This master's atomic-openshift-node service is {state}.")


@pytest.mark.parametrize(
    ("build", "control_plane", "nodes"),
    [
        ("3.3.149", "", "master1 node1"),
        ("3.4.173", "", "master1 node1"),
        ("3.5.199", "master1", "node1"),
        ("3.9.103", "master1", "node1"),
        ("3.10.183", "master1 master2", "node1"),
        ("3.11.170", "master1 master2", "node1"),
    ],
)
def test_whose_node_service_each_phase_upgrades(build, control_plane, nodes):
    cluster = cluster_before(build, labelled=["master1", "node1"], masters=2, nodes=2)
    for phase, expected in (("control_plane", control_plane), ("nodes", nodes)):
        parts = scope.node_parts(upgrade_of(simulate(cluster, checks="topology", installer_version=build, phase=phase)))
        assert parts == {f"{name}.example.com" for name in expected.split()}


@pytest.mark.parametrize(
    ("build", "blocked"),
    [("3.5.77", False), ("3.5.78", True), ("3.5.80", True), ("3.5.81", False), ("3.6.98", True), ("3.6.99", False)],
)
def test_the_builds_that_leave_a_master_unprotected(build, blocked):
    found = problems(check(cluster_before(build, "nodes"), build, "nodes"))
    assert found == ({("fail", "topology.master_in_node_phase", "master1")} if blocked else set())


def test_a_master_without_excluders_to_lift_comes_to_no_harm():
    cluster = cluster_before("3.6.80", "nodes")
    cluster.vars["enable_excluders"] = False
    assert problems(check(cluster, "3.6.80", "nodes")) == set()
    assert problems(check(cluster_before("3.6.80", "nodes", install="atomic"), "3.6.80", "nodes")) == set()


def test_an_unknown_build_names_the_stretch_that_does_harm():
    row = result(check(cluster_before("3.5.199", "nodes"), None, "nodes"), "topology.master_in_node_phase", "master1")
    assert row["status"] == "warn"
    assert row["summary"].startswith("With openshift-ansible from 3.5.78 to before 3.5.81:")


@pytest.mark.parametrize(
    ("build", "phase", "labelled", "status", "words"),
    [
        ("3.9.103", "nodes", ["node1"], "pass", "1 host"),
        ("3.9.103", "nodes", [], "fail", "Fail if no nodes match"),
        ("3.3.149", "nodes", [], "fail", "upgrades every node"),
        ("3.9.103", "nodes", ["master1"], "warn", "upgrades nothing"),
        ("3.4.173", "nodes", ["master1"], "pass", "1 host"),
        ("3.9.103", "control_plane", ["node1"], "warn", "leaves out masters"),
        ("3.10.183", "control_plane", ["node1"], "pass", "1 host"),
        ("3.10.183", "control_plane", [], "fail", "No Node matches"),
        ("3.11.398", "control_plane", [], "pass", "1 host"),
    ],
)
def test_what_a_label_selects(build, phase, labelled, status, words):
    row = result(check(cluster_before(build, phase, labelled, nodes=2), build, phase), "topology.selection")
    assert row["status"] == status
    assert words in f"{row['summary']} {row['breaks']}"


@pytest.mark.parametrize(
    ("build", "labelled", "breaks"),
    [
        ("3.11.54", ["node1"], None),  # Matched by `hostname -f`.
        ("3.11.55", ["node1"], "drains and upgrades every node"),
        ("3.11.55", ["node1", "node2"], "skips them in silence"),
        ("3.11.318", ["node1"], "temp_nodes_to_upgrade is empty"),
        ("3.11.319", ["node1"], None),  # Matched by the override.
    ],
)
def test_how_builds_trace_a_labelled_node_to_its_host(build, labelled, breaks):
    cluster = cluster_before(build, "nodes", labelled, nodes=2)
    node = cluster.host("node1")
    node.hostname, node.vars["openshift_kubelet_name_override"] = "node1", node.fqdn
    row = result(check(cluster, build, "nodes"), "topology.selection")
    assert row["status"] == ("fail" if breaks else "pass")
    assert (breaks or "") in (row["breaks"] or "")


@pytest.mark.parametrize("limit", [None, ["node1"]])
def test_the_node_phase_needs_the_control_plane_even_under_a_limit(limit):
    cluster = healthy()
    assert problems(check(cluster, "3.10.183", "nodes", limit=limit)) == {
        ("fail", "topology.control_plane_done", "master1")
    }
    upgrade(cluster, cluster.host("master1"))
    assert problems(check(cluster, "3.10.183", "nodes", limit=limit)) == set()


@pytest.mark.parametrize(("build", "erratum", "blocked"), [("3.7.129", "3.7.119", True), ("3.9.103", "3.9.99", False)])
def test_an_erratum_between_the_phases(build, erratum, blocked):
    cluster = cluster_before(build, "nodes")
    cluster.target_repository.rpms += Build(ENTERPRISE, erratum).repository_rpms()
    row = result(check(cluster, build, "nodes"), "topology.control_plane_done", "master1")
    assert row["status"] == ("fail" if blocked else "pass")
    cluster.vars["openshift_pkg_version"] = f"-{cluster.target.version}"
    assert problems(check(cluster, build, "nodes")) == set()


@pytest.mark.parametrize(
    ("build", "phase", "host", "status"),
    [
        ("3.9.103", "control_plane", "node1", "warn"),
        ("3.5.48", "control_plane", "node1", "unknown"),
        ("3.11.170", "control_plane", "node1", "unknown"),
        ("3.9.103", "control_plane", "etcd1", "unknown"),
        ("3.9.103", "nodes", "etcd1", "unknown"),
        ("3.11.170", "nodes", "etcd1", "unknown"),
        ("3.9.103", "nodes", "node1", "unknown"),
    ],
)
def test_a_host_that_is_down_blocks_only_a_phase_that_needs_it(build, phase, host, status):
    cluster = cluster_before(build, phase, etcd="separate")
    cluster.host(host).down = True
    assert problems(check(cluster, build, phase)) == {(status, "topology.reachable", host)}


@pytest.mark.parametrize(("down", "status"), [("node1", "unknown"), ("node2", "warn")])
def test_a_node_that_the_label_leaves_out_may_be_down(down, status):
    cluster = cluster_before("3.11.398", "nodes", ["node1"], nodes=2)
    cluster.host(down).down = True
    assert problems(check(cluster, "3.11.398", "nodes")) == {(status, "topology.reachable", down)}


def test_probing_without_root_is_one_finding():
    snapshot = simulate(healthy(), installer_version="3.10.183")
    snapshot["hosts"]["node1.example.com"]["platform"]["root"] = False
    assert problems(judge(snapshot)) == {("unknown", "topology.reachable", "node1")}


def test_an_inferred_target_that_is_already_installed_warns():
    cluster = healthy()
    cluster.vars["openshift_release"] = "v3.9"
    row = result(check(cluster, None, target=None), "topology.target")
    assert row["status"] == "warn"
    assert "preflight_target" in row["remedy"]["text"]
    assert result(check(healthy("3.11", "3.11"), None), "topology.target")["status"] == "pass"


def test_a_scale_up_needs_new_hosts_and_its_masters_are_nodes():
    cluster = healthy("3.11", "3.11")
    assert problems(check(cluster, "3.11.170", "scaleup")) == {("fail", "topology.new_hosts", None)}
    new = add_host(cluster, "master2", ["new_masters"])
    assert problems(check(cluster, "3.11.170", "scaleup")) == {("fail", "topology.master_is_node", "master2")}
    new.groups.append("new_nodes")
    assert problems(check(cluster, "3.11.170", "scaleup")) == set()

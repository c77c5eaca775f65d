import pytest

from tests.lab.cluster import Node
from tests.lab.healthy import add_host, healthy, upgrade
from tests.lab.installation import ADMIN_KUBECONFIG
from tests.lab.workloads import aggregated_api
from tests.simulation.verdict import judged, problems, result

ROOT_KUBECONFIG = "/root/.kube/config"


def found(cluster, **settings):
    return problems(judged(cluster, checks="cluster", **settings))


@pytest.mark.parametrize("fault", [lambda cluster: setattr(cluster, "api_down", True), lambda c: c.demote_admin()])
def test_an_api_that_no_master_can_use_is_one_finding_in_the_whole_catalogue(fault):
    cluster = healthy(masters=3)
    fault(cluster)
    assert problems(judged(cluster)) == {("fail", "cluster.api", None)}


@pytest.mark.parametrize("master", ["master1", "master3"])
def test_one_masters_kubeconfig_is_not_hidden_by_the_others(master):
    cluster = healthy(masters=3)
    cluster.host(master).files[ADMIN_KUBECONFIG].certificate.organization = None
    assert found(cluster) == {("fail", "cluster.admin_kubeconfig", master)}


@pytest.mark.parametrize(("step", "phase"), [(("3.7", "3.9"), "control_plane"), (("3.9", "3.10"), "nodes")])
def test_only_static_pods_make_the_other_masters_run_oc(step, phase):
    cluster = healthy(*step, masters=2, control_plane_done=phase == "nodes")
    cluster.host("master2").files[ADMIN_KUBECONFIG] = None
    assert found(cluster, phase=phase) == {("warn", "cluster.admin_kubeconfig", "master2")}


@pytest.mark.parametrize(
    ("step", "build", "phase", "blocks"),
    [
        (("3.2", "3.3"), "3.3.149", "control_plane", True),
        (("3.3", "3.4"), "3.4.173", "control_plane", False),
        (("3.3", "3.4"), "3.4.173", "nodes", True),
        (("3.4", "3.5"), "3.5.48", "upgrade", True),
        (("3.4", "3.5"), "3.5.101", "upgrade", False),
        (("3.9", "3.10"), "3.10.183", "upgrade", False),
    ],
)
def test_roots_kubeconfig_matters_only_to_the_builds_that_use_it(step, build, phase, blocks):
    cluster = healthy(*step, control_plane_done=phase == "nodes")
    cluster.host("master1").files[ROOT_KUBECONFIG].certificate.organization = None
    expected = {("fail", "cluster.default_kubeconfig", "master1")} if blocks else set()
    assert found(cluster, phase=phase, installer_version=build) == expected


def test_a_master_whose_api_is_down_is_seen_behind_the_load_balancer():
    cluster = healthy(masters=3)
    cluster.host("master2").api_down = True
    assert found(cluster) == {("warn", "cluster.master_api", "master2")}


@pytest.mark.parametrize(
    ("step", "phase", "status"),
    [
        (("3.7", "3.9"), "upgrade", "fail"),
        (("3.7", "3.9"), "control_plane", "warn"),
        (("3.9", "3.10"), "control_plane", "warn"),
        (("3.10", "3.11"), "control_plane", "fail"),
    ],
)
def test_a_node_that_is_not_ready_blocks_the_phases_that_wait_for_it(step, phase, status):
    cluster = healthy(*step)
    cluster.host("node1").node.ready = False
    assert found(cluster, phase=phase) == {(status, "cluster.node_ready", "node1")}


def test_a_cordoned_node_warns_unless_the_inventory_means_it():
    cluster = healthy()
    cluster.host("node1").node.unschedulable = True
    assert found(cluster) == {("warn", "cluster.node_schedulable", "node1")}
    cluster.host("node1").vars["openshift_schedulable"] = "false"
    assert found(cluster) == set()


@pytest.mark.parametrize(
    ("step", "phase", "hosts", "status"),
    [
        (("3.9", "3.10"), "upgrade", ["node1"], "warn"),
        (("3.9", "3.10"), "upgrade", ["node1", "node2"], "fail"),
        (("3.9", "3.10"), "control_plane", ["node1"], None),
        (("3.9", "3.10"), "control_plane", ["master1"], "warn"),
        (("3.6", "3.7"), "upgrade", ["node1"], None),
    ],
)
def test_a_node_that_takes_pods_is_left_cordoned_by_its_variable(step, phase, hosts, status):
    cluster = healthy(*step, nodes=2)
    for name in hosts:
        cluster.host(name).vars["openshift_schedulable"] = "false"
    assert found(cluster, phase=phase) == {(status, "cluster.node_schedulable", name) for name in hosts if status}


@pytest.mark.parametrize(("step", "warns"), [(("3.7", "3.9"), False), (("3.9", "3.10"), True)])
def test_masters_are_cordoned_by_design_before_3_9(step, warns):
    cluster = healthy(*step)
    cluster.host("master1").node.unschedulable = True
    assert found(cluster) == ({("warn", "cluster.node_schedulable", "master1")} if warns else set())


@pytest.mark.parametrize(("ready", "status"), [(True, "warn"), (False, "fail")])
def test_a_node_outside_the_inventory(ready, status):
    cluster = healthy("3.10", "3.11")
    cluster.api_objects.append(Node("old.example.com", "v1.10.0", "0" * 32, ["10.1.1.1"], ready=ready).manifest())
    row = result(judged(cluster, checks="cluster"), "cluster.nodes_listed")
    assert (row["status"], row["evidence"]["nodes"]) == (status, ["old.example.com"])


def test_hosts_outside_the_limit_are_not_taken_for_strangers():
    cluster = healthy(nodes=3)
    cluster.host("node3").name = "an-alias"
    assert found(cluster, limit=["node1"]) == set()
    cluster.api_objects.append(Node("old.example.com", "v1.10.0", "0" * 32, ["10.1.1.1"]).manifest())
    assert "at least 1 Node" in result(judged(cluster, limit=["node1"]), "cluster.nodes_listed")["summary"]


@pytest.mark.parametrize(
    ("done", "phase", "words"),
    [
        (["master1"], "control_plane", "The masters run different versions"),
        (["master1", "master2", "master3"], "upgrade", "The masters already run the target"),
        (["master1", "master2", "master3", "node1"], "nodes", "The nodes run different versions"),
    ],
)
def test_a_half_upgraded_cluster_can_be_resumed(done, phase, words):
    cluster = healthy(masters=3, nodes=2)
    for name in done:
        upgrade(cluster, cluster.host(name))
    report = judged(cluster, phase=phase, checks="cluster")
    assert problems(report) == {("warn", "cluster.versions", None)}
    assert words in result(report, "cluster.versions")["summary"]


def without_config_map(cluster, name):
    cluster.api_objects = [each for each in cluster.api_objects if each["metadata"]["name"] != name]
    return cluster


@pytest.mark.parametrize(
    ("step", "build", "group", "status"),
    [
        (("3.9", "3.10"), "3.10.183", "node-config-infra-crio", "fail"),
        (("3.9", "3.10"), "3.10.47", "node-config-infra-crio", "pass"),
        (("3.10", "3.11"), "3.11.170", "node-config-infra", "pass"),
        (("3.10", "3.11"), "3.11.170", "node-config-compute", "warn"),
    ],
)
def test_a_missing_config_map(step, build, group, status):
    report = judged(without_config_map(healthy(*step), group), checks="cluster", installer_version=build)
    assert result(report, "cluster.node_groups")["status"] == status


def test_with_the_build_unknown_an_unused_group_warns_of_the_one_build_that_needs_it():
    report = judged(without_config_map(healthy("3.10", "3.11"), "node-config-infra"), checks="cluster.node_groups")
    row = result(report, "cluster.node_groups")
    assert (row["status"], "from 3.11.1 to before 3.11.2" in row["summary"]) == ("warn", True)


def test_a_new_nodes_own_group_needs_its_config_map():
    cluster = healthy("3.11", "3.11")
    cluster.vars["openshift_node_groups"] = [{"name": "gpu", "labels": []}]
    add_host(cluster, "node9", ["new_nodes"]).vars["openshift_node_group_name"] = "gpu"
    assert found(cluster, phase="scaleup") == {("fail", "cluster.node_groups", None)}


@pytest.mark.parametrize(
    ("group", "source", "phase", "switches", "status"),
    [
        ("servicecatalog.k8s.io", "3.10", "upgrade", {"pre": False}, "fail"),
        ("servicecatalog.k8s.io", "3.10", "nodes", {}, "fail"),
        ("custom.example.com", "3.10", "upgrade", {}, "warn"),
        ("custom.example.com", "3.10", "upgrade", {"post": True}, "fail"),
        ("custom.example.com", "3.11", "upgrade", {}, "fail"),
        ("custom.example.com", "3.11", "upgrade", {"pre": False}, "waived"),
        ("custom.example.com", "3.10", "nodes", {}, "warn"),
    ],
)
def test_an_aggregated_api_that_is_down(group, source, phase, switches, status):
    cluster = healthy(source, "3.11", control_plane_done=phase == "nodes")
    cluster.vars |= {f"openshift_upgrade_{when}_storage_migration_fatal": value for when, value in switches.items()}
    cluster.api_objects.append(aggregated_api(group, "catalog"))
    assert found(cluster, phase=phase) == {(status, "cluster.aggregated_apis", None)}
    cluster.api_objects[-1]["status"] = {"conditions": [{"type": "Available", "status": "True"}]}
    assert found(cluster, phase=phase) == set()

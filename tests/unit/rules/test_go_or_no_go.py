"""Between the steps of a window, a cluster that is not healthy blocks."""

import pytest

from plugins.plugin_utils.judge._report import judge
from tests.lab.healthy import healthy, upgrade
from tests.lab.openshift_apis import find, remove
from tests.lab.workloads import aggregated_api
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result

LABEL = "openshift_upgrade_nodes_label"
HEALTH = "etcd.health,cluster.master_api,cluster.aggregated_apis,cluster.hosted_available"
each_phase = pytest.mark.parametrize("phase", ["after_control_plane", "nodes", "after_nodes"])


@each_phase
def test_etcd_each_api_the_router_and_the_registry(phase):
    cluster = healthy(masters=3, etcd="separate", control_plane_done=True)
    assert problems(judged(cluster, phase=phase, checks=HEALTH)) == set()
    cluster.host("etcd2").etcd_down = cluster.host("master3").api_down = True
    cluster.api_objects.append(aggregated_api("servicecatalog.k8s.io", "kube-service-catalog"))
    find(cluster, "DeploymentConfig", "router")["status"]["availableReplicas"] = 0
    assert problems(judged(cluster, phase=phase, checks=HEALTH)) == {
        ("fail", "etcd.health", "etcd2"),
        ("fail", "cluster.master_api", "master3"),
        ("fail", "cluster.aggregated_apis", None),
        ("fail", "cluster.hosted_available", None),
    }


@pytest.mark.parametrize(
    ("replicas", "available", "status"), [(2, 2, "pass"), (2, 1, "warn"), (1, 0, "fail"), (0, 0, "skipped")]
)
def test_the_registrys_pods(replicas, available, status):
    cluster = healthy(control_plane_done=True)
    remove(cluster, "DeploymentConfig", "router")
    registry = find(cluster, "DeploymentConfig", "docker-registry")
    registry["spec"]["replicas"], registry["status"]["availableReplicas"] = replicas, available
    assert result(judged(cluster, phase="nodes", checks=HEALTH), "cluster.hosted_available")["status"] == status


def test_a_planned_second_batch_is_no_stopped_attempt():
    cluster = healthy(nodes=3, control_plane_done=True)
    upgrade(cluster, cluster.host("node1"))
    for name in ("node2", "node3"):
        cluster.host(name).node.labels["batch"] = "2"
    cluster.vars[LABEL] = "batch=2"
    settings = {"phase": "nodes", "installer_version": "3.10.183"}
    assert result(judged(cluster, checks="cluster.versions", **settings), "cluster.versions")["status"] == "pass"
    upgrade(cluster, cluster.host("node2"))
    cluster.host("node2").node.labels["batch"] = "2"
    assert problems(judged(cluster, checks="cluster.versions", **settings)) == {("warn", "cluster.versions", None)}


def test_a_limit_without_localhost_points_to_the_label():
    snapshot = simulate(healthy(control_plane_done=True), ["node1"], phase="nodes", installer_version="3.10.183")
    assert problems(judge(snapshot)) == set()
    snapshot["controller"]["play"]["skips_localhost"] = True
    report = judge(snapshot)
    assert problems(report) == {("warn", "topology.limit", None)}
    assert LABEL in result(report, "topology.limit")["remedy"]["text"]

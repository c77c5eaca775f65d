import pytest

from tests.lab.healthy import healthy
from tests.lab.openshift_apis import find, manifest, remove, start_deleting
from tests.simulation.verdict import judged, result

MONITORING = "openshift_cluster_monitoring_operator"


def status_of(check, cluster, build=None, **settings):
    return result(judged(cluster, checks=check, installer_version=build, **settings), check)["status"]


@pytest.mark.parametrize(
    ("project", "variables", "status"),
    [
        ("shop", {}, "pass"),
        ("openshift-monitoring", {}, "pass"),
        ("openshift-web-console", {}, "fail"),
        ("openshift-ansible-service-broker", {}, "fail"),
        ("openshift-ansible-service-broker", {"openshift_enable_service_catalog": "false"}, "pass"),
    ],
)
def test_a_project_that_is_being_deleted(project, variables, status):
    cluster = healthy("3.9", "3.10")
    cluster.vars |= variables
    start_deleting(cluster, project)
    assert status_of("cluster.projects", cluster) == status


@pytest.mark.parametrize(
    ("variables", "status"),
    [
        ({}, "fail"),
        ({f"{MONITORING}_install": "false"}, "pass"),
        ({f"{MONITORING}_node_selector": {"region": "infra"}}, "pass"),
        ({f"{MONITORING}_node_selector": '{"region": "gone"}'}, "fail"),
        ({"openshift_hosted_infra_selector": "region=infra"}, "pass"),
        ({"openshift_hosted_infra_selector": ""}, "pass"),
    ],
)
def test_monitoring_needs_an_infra_node(variables, status):
    cluster = healthy("3.10", "3.11")
    cluster.vars |= variables
    del cluster.host("master1").node.labels["node-role.kubernetes.io/infra"]
    assert status_of("cluster.component_nodes", cluster) == status


@pytest.mark.parametrize(("host", "region", "status"), [("master1", "infra", "pass"), ("node1", "primary", "fail")])
def test_a_cordoned_node_counts_only_if_the_upgrade_uncordons_it_first(host, region, status):
    cluster = healthy("3.10", "3.11")
    cluster.vars["openshift_hosted_infra_selector"] = f"region={region}"
    cluster.host(host).node.unschedulable = True
    assert status_of("cluster.component_nodes", cluster) == status


@pytest.mark.parametrize(("step", "status"), [(("3.7", "3.9"), "warn"), (("3.10", "3.11"), "fail")])
def test_the_web_console_with_a_selector_that_nothing_matches(step, status):
    cluster = healthy(*step)
    cluster.vars["openshift_web_console_nodeselector"] = {"region": "gone"}
    assert status_of("cluster.component_nodes", cluster) == status


@pytest.mark.parametrize(("build", "status"), [("3.11.75", "pass"), ("3.11.76", "fail")])
def test_a_missing_daemon_set_of_the_sdn(build, status):
    cluster = healthy("3.10", "3.11")
    remove(cluster, "DaemonSet", "ovs")
    assert status_of("cluster.daemon_sets", cluster, build) == status


@pytest.mark.parametrize(("build", "status"), [("3.10.105", "pass"), ("3.10.106", "fail")])
def test_the_sdns_project_may_be_missing_but_not_empty(build, status):
    cluster = healthy("3.9", "3.10")
    assert status_of("cluster.daemon_sets", cluster, build) == "pass"
    cluster.api_objects.append(manifest("Namespace", "openshift-sdn"))
    assert status_of("cluster.daemon_sets", cluster, build) == status


@pytest.mark.parametrize(("ready", "status"), [(True, "warn"), (False, "pass")])
def test_a_sync_pod_that_is_down_is_left_to_its_node_if_that_is_down_too(ready, status):
    cluster = healthy("3.10", "3.11")
    cluster.host("node1").node.ready = ready
    find(cluster, "DaemonSet", "sync")["status"]["numberAvailable"] -= 1
    assert status_of("cluster.daemon_sets", cluster) == status


@pytest.mark.parametrize(
    ("build", "synced", "status"),
    [("3.11.4", 2, "pass"), ("3.11.4", 1, "fail"), ("3.11.4", 0, "skipped"), ("3.11.3", 1, "skipped")],
)
def test_the_node_phase_waits_for_every_nodes_annotation(build, synced, status):
    cluster = healthy("3.10", "3.11", control_plane_done=True)
    for position, host in enumerate(cluster.hosts):
        node, host.node = host.node.manifest(), None
        node["metadata"]["annotations"] = {"node.openshift.io/md5sum": "0" * 32} if position < synced else {}
        cluster.api_objects.append(node)
    assert status_of("cluster.nodes_synced", cluster, build, phase="nodes") == status

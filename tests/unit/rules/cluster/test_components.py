import pytest

from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.model._upgrade import upgrade_of
from plugins.plugin_utils.model.masters._components import projects
from tests.conformance.case import LAST_3_10, LAST_3_11, case
from tests.lab import openshift_apis
from tests.lab.healthy import healthy
from tests.lab.openshift_apis import find, manifest, remove, start_deleting
from tests.lab.workloads import aggregated_api
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, result
from tests.unit.rules.cluster.test_nodes import node_of_a_machine_that_is_gone

MONITORING = "openshift_cluster_monitoring_operator"
ANSIBLE_BROKER, TEMPLATE_BROKER = "openshift-ansible-service-broker", "openshift-template-service-broker"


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


@pytest.mark.parametrize(
    ("build", "breaks"),
    [("3.10.62", "migration leaves out its objects"), ("3.10.63", "Wait for /apis/... when registered")],
)
def test_later_builds_wait_for_the_metrics_api_whatever_else_is_down(build, breaks):
    cluster = healthy("3.9", "3.10")
    cluster.api_objects += [aggregated_api("metrics.k8s.io", "metrics"), aggregated_api("custom.example.com", "shop")]
    report = judged(cluster, checks="cluster.aggregated_apis", installer_version=build)
    assert breaks in result(report, "cluster.aggregated_apis")["breaks"]


@pytest.mark.parametrize(("kind", "status"), [("bad_request", "fail"), ("timeout", "unknown")])
def test_a_selector_that_the_api_refuses_matches_no_node(kind, status):
    snapshot = simulate(healthy("3.10", "3.11"), checks="cluster.component_nodes", installer_version="3.11.1159")
    matches = snapshot["cluster"]["api"]["api"]["nodes_by_selector"]
    matches["node-role.kubernetes.io/infra=true"] = {"error": {"kind": kind, "message": "no list"}}
    assert result(judge(snapshot), "cluster.component_nodes")["status"] == status


def test_a_missing_sync_daemon_set_is_made_by_the_upgrade():
    cluster = healthy("3.10", "3.11")
    remove(cluster, "DaemonSet", "sync")
    assert status_of("cluster.daemon_sets", cluster, "3.11.1159") == "pass"


@pytest.mark.parametrize(("build", "status"), [("3.10.51", "warn"), ("3.10.52", "pass")])
def test_a_sync_pod_that_is_down_matters_only_to_builds_that_wait_for_all(build, status):
    cluster = healthy("3.10", "3.10")
    find(cluster, "DaemonSet", "sync")["status"]["numberAvailable"] -= 1
    assert status_of("cluster.daemon_sets", cluster, build) == status


def test_a_node_phase_that_upgrades_no_node_waits_for_no_annotation():
    cluster = healthy("3.10", "3.11", masters=2, nodes=0, control_plane_done=True)
    cluster.host("master1").node.annotations = {"node.openshift.io/md5sum": "0" * 32}
    cluster.host("master2").node.annotations = {}
    assert status_of("cluster.nodes_synced", cluster, "3.11.1159", phase="nodes") == "skipped"


def projects_in_use(build, variables):
    cluster = cluster_for(build)
    cluster.vars |= variables
    return set(projects(upgrade_of(simulate(cluster, checks="cluster.projects", installer_version=build))))


def test_each_release_adds_its_components_projects():
    metrics = {"openshift_metrics_install_metrics": True}
    of_3_7, of_3_9, of_3_10, of_3_11 = (
        projects_in_use(build, metrics) for build in ("3.7.129", "3.9.103", "3.10.183", "3.11.1159")
    )
    assert not of_3_7
    assert "management-infra" in of_3_9
    assert of_3_10 - of_3_9 == {"openshift-node", "openshift-sdn"}
    assert of_3_11 - of_3_10 == {"openshift-console", "openshift-monitoring", "openshift-metrics-server"}


@pytest.mark.parametrize(
    ("variables", "changed"),
    [
        ({"openshift_use_openshift_sdn": False}, {"openshift-sdn"}),
        ({"openshift_console_install": False}, {"openshift-console"}),
        ({f"{MONITORING}_install": False}, {"openshift-monitoring"}),
        ({"ansible_service_broker_install": False}, {ANSIBLE_BROKER}),
        ({"template_service_broker_install": False}, {TEMPLATE_BROKER}),
        ({"openshift_enable_service_catalog": False}, {"kube-service-catalog", ANSIBLE_BROKER, TEMPLATE_BROKER}),
        ({"openshift_metrics_server_install": True, "openshift_metrics_server_project": "gauges"}, {"gauges"}),
    ],
)
def test_the_inventory_switches_a_components_project_on_or_off(variables, changed):
    assert projects_in_use("3.11.1159", variables) ^ projects_in_use("3.11.1159", {}) == changed


def test_the_web_console_needs_no_label_that_the_upgrade_itself_gives():
    assert status_of("cluster.component_nodes", healthy("3.9", "3.10"), "3.10.183") == "skipped"


@case(control_plane=[LAST_3_11], check="cluster.aggregated_apis")
def service_catalog_down(cluster):
    cluster.api_objects.append(aggregated_api("servicecatalog.k8s.io", "kube-service-catalog"))


@case(nodes=[LAST_3_11], check="cluster.nodes_synced")
def node_that_no_sync_pod_has_seen(cluster):
    node_of_a_machine_that_is_gone(cluster)
    for host in cluster.hosts:
        host.node.annotations = {"node.openshift.io/md5sum": "synced"}


@case(control_plane=[LAST_3_11], check="cluster.daemon_sets")
def ovs_daemon_set_deleted(cluster):
    openshift_apis.remove(cluster, "DaemonSet", "ovs")


@case(control_plane=[LAST_3_10], check="cluster.projects")
def node_project_being_deleted(cluster):
    openshift_apis.start_deleting(cluster, "openshift-node")

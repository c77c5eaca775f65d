"""The API, and what is in it."""

from dataclasses import replace

from tests.conformance.case import LAST_3_9, LAST_3_10, LAST_3_11, case
from tests.lab import openshift_apis
from tests.lab.installation import ADMIN_KUBECONFIG
from tests.lab.workloads import aggregated_api, budgeted_pod, glusterfs_pod


@case(nodes=[LAST_3_9], check="cluster.api")
def api_down(cluster):
    cluster.api_down = True


@case(nodes=[LAST_3_10], check="cluster.api")
def admin_kubeconfig_lost(cluster):
    cluster.host("master1").files[ADMIN_KUBECONFIG] = None


@case(nodes=[LAST_3_11], check="cluster.default_kubeconfig")
@case(nodes=["3.6.121"], check="cluster.default_kubeconfig", ansible="2.3")
def roots_kubeconfig_lost(cluster):
    cluster.host("master1").files["/root/.kube/config"] = None


@case(control_plane=[LAST_3_10], check="cluster.node_groups")
def config_map_not_made(cluster):
    openshift_apis.remove(cluster, "ConfigMap", "node-config-compute")


@case(nodes=[LAST_3_11], check="cluster.drain")
def budget_that_allows_nothing(cluster):
    cluster.api_objects += budgeted_pod("db", cluster.host("node1"))


@case(control_plane=[LAST_3_11], check="cluster.aggregated_apis")
def service_catalog_down(cluster):
    cluster.api_objects.append(aggregated_api("servicecatalog.k8s.io", "kube-service-catalog"))


def _scc_is_reset(live):
    allowed = live.oc("get", "scc", "restricted", "--output=jsonpath={.allowHostDirVolumePlugin}").checked()
    return None if "true" in allowed else "the SCC is reset"


@case(control_plane=[LAST_3_9, LAST_3_10], check="cluster.default_sccs", harm=_scc_is_reset)
def edited_scc(cluster):
    openshift_apis.edit_scc(cluster, "restricted", allowHostDirVolumePlugin=True)


@case(control_plane=[LAST_3_9], check="cluster.admin_kubeconfig", masters=2)
def second_masters_kubeconfig_lost(cluster):
    cluster.host("master2").files[ADMIN_KUBECONFIG] = None


@case(nodes=[LAST_3_10], check="cluster.admin_kubeconfig", masters=2)
def first_masters_kubeconfig_lost(cluster):
    admin_kubeconfig_lost(cluster)


@case(control_plane=[LAST_3_11], nodes=[LAST_3_9], check="cluster.node_ready")
def worker_not_ready(cluster):
    cluster.host("node1").node.ready = False


@case(control_plane=[LAST_3_11], check="cluster.nodes_listed")
def node_of_a_machine_that_is_gone(cluster):
    gone = replace(cluster.host("node1").node, name="gone", machine_id="0" * 32, addresses=[], ready=False)
    cluster.api_objects.append(gone.manifest())


@case(nodes=[LAST_3_11], check="cluster.nodes_synced")
def node_that_no_sync_pod_has_seen(cluster):
    node_of_a_machine_that_is_gone(cluster)
    for host in cluster.hosts:
        host.node.annotations = {"node.openshift.io/md5sum": "synced"}


def _worker_is_cordoned(live):
    cordoned = live.oc("get", "node", "node1.example.com", "--output=jsonpath={.spec.unschedulable}").checked()
    return "the worker stays cordoned" if "true" in cordoned else None


@case(nodes=[LAST_3_9, LAST_3_11], check="cluster.node_schedulable", harm=_worker_is_cordoned)
def worker_unschedulable_in_the_inventory(cluster):
    cluster.host("node1").vars["openshift_schedulable"] = False


@case(nodes=[LAST_3_10], check="cluster.node_schedulable")
def worker_cordoned(cluster):
    cluster.host("node1").node.unschedulable = True


@case(control_plane=[LAST_3_11], check="cluster.daemon_sets")
def ovs_daemon_set_deleted(cluster):
    openshift_apis.remove(cluster, "DaemonSet", "ovs")


@case(control_plane=[LAST_3_10], check="cluster.projects")
def node_project_being_deleted(cluster):
    openshift_apis.start_deleting(cluster, "openshift-node")


@case(control_plane=[LAST_3_11], check="cluster.hosted")
def router_deleted(cluster):
    openshift_apis.remove(cluster, "DeploymentConfig", "router")


def _with_glusterfs(cluster, state):
    owner = {"apiVersion": "apps/v1", "kind": "DaemonSet", "name": "glusterfs", "uid": "0", "controller": True}
    cluster.api_objects.append(openshift_apis.daemon_set("glusterfs", "glusterfs", "gluster", len(cluster.hosts)))
    for host in cluster.hosts:
        host.groups.append("glusterfs")
        pod = glusterfs_pod(host, {"data": state})
        pod["metadata"]["ownerReferences"] = [owner]
        cluster.api_objects.append(pod)


@case(nodes=[LAST_3_11, "3.10.35"], check="cluster.glusterfs_client")
def glusterfs_healed(cluster):
    _with_glusterfs(cluster, "healed")


@case(nodes=[LAST_3_11], check="cluster.glusterfs")
def glusterfs_volume_stopped(cluster):
    _with_glusterfs(cluster, "stopped")

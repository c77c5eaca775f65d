"""The API, and what is in it."""

from tests.conformance.case import LAST_3_9, LAST_3_10, LAST_3_11, case
from tests.lab import openshift_apis
from tests.lab.installation import ADMIN_KUBECONFIG
from tests.lab.workloads import aggregated_api, budgeted_pod


@case(nodes=[LAST_3_9], check="cluster.api")
def api_down(cluster):
    cluster.api_down = True


@case(nodes=[LAST_3_10], check="cluster.admin_kubeconfig")
def admin_kubeconfig_lost(cluster):
    cluster.host("master1").files[ADMIN_KUBECONFIG] = None


@case(nodes=[LAST_3_11], check="cluster.default_kubeconfig")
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


@case(control_plane=[LAST_3_10], check="cluster.default_sccs")
def edited_scc(cluster):
    openshift_apis.edit_scc(cluster, "restricted", allowHostDirVolumePlugin=True)

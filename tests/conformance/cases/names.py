"""Node names, and the hosts that a phase needs."""

from tests.conformance.case import LAST_3_9, LAST_3_10, LAST_3_11, case
from tests.lab.healthy import add_host, reinstall


@case(control_plane=[LAST_3_11], nodes=[LAST_3_9, LAST_3_10], check="node_name.agree")
def short_hostname_on_a_worker(cluster):
    cluster.host("node1").hostname = "node1"


@case(nodes=[LAST_3_9], check="node_name.agree")
def name_in_capitals_from_a_fact(cluster):
    cluster.host("node1").vars["openshift_hostname"] = "{{ ansible_fqdn | upper }}"


@case(nodes=[LAST_3_9], check="node_name.agree")
def short_name_from_a_fact(cluster):
    cluster.host("node1").vars["openshift_hostname"] = "{{ ansible_fqdn.split('.')[0] }}"


@case(nodes=[LAST_3_11], check="node_name.variables")
def openshift_hostname_left(cluster):
    node = cluster.host("node1")
    node.vars["openshift_hostname"] = node.fqdn


@case(nodes=[LAST_3_9], check="node_name.registered")
def node_object_deleted(cluster):
    cluster.host("node1").node = None


@case(nodes=[LAST_3_10, LAST_3_11], check="topology.reachable")
def load_balancer_down(cluster):
    add_host(cluster, "lb1", ["lb"]).down = True


@case(nodes=[LAST_3_9], check="topology.reachable")
def nfs_host_down(cluster):
    add_host(cluster, "nfs1", ["nfs"]).down = True


@case(control_plane=[LAST_3_11], check="topology.reachable")
def worker_down(cluster):
    cluster.host("node1").down = True


@case(control_plane=[LAST_3_10], check="topology.master_is_node")
def master_that_is_no_node(cluster):
    master = cluster.host("master1")
    master.groups.remove("nodes")
    reinstall(cluster, master, cluster.source)


@case(nodes=[LAST_3_11], check="topology.selection")
def label_that_no_node_has(cluster):
    cluster.vars["openshift_upgrade_nodes_label"] = "batch=1"


@case(nodes=[LAST_3_9, LAST_3_10], check="topology.control_plane_done", control_plane_done=False)
def nodes_before_the_control_plane(cluster):
    return cluster


@case(nodes=[LAST_3_9], check="node_name.valid")
def name_with_an_underscore(cluster):
    cluster.host("node1").vars["openshift_hostname"] = "node_1.example.com"


def _worker_was_not_drained(live):
    drained = any("/pods?" in request and "node1" in request for request in live.api_requests())
    return None if drained else "the worker is restarted without a drain"


@case(nodes=[LAST_3_9], check="node_name.unique", harm=_worker_was_not_drained)
def name_of_another_node(cluster):
    cluster.host("node1").vars["openshift_hostname"] = "master1.example.com"

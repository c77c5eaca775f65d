"""Clusters with nothing wrong, though some look odd."""

from tests.conformance.case import LAST_3_9, LAST_3_10, LAST_3_11, LAST_BUILDS, case
from tests.lab.healthy import add_host


@case(control_plane=LAST_BUILDS, nodes=LAST_BUILDS)
def stock(cluster):
    return cluster


@case(nodes=LAST_BUILDS, deployment="origin")
def origin(cluster):
    return cluster


@case(nodes=LAST_BUILDS, installed="3.5")
def upgraded_since_3_5(cluster):
    return cluster


@case(nodes=[LAST_3_10], domain="")
def short_names_throughout(cluster):
    return cluster


@case(nodes=[LAST_3_9, LAST_3_11])
def pinned(cluster):
    version = cluster.target.version
    cluster.vars |= {"openshift_pkg_version": f"-{version}", "openshift_image_tag": f"v{version}"}


@case(nodes=[LAST_3_9])
def without_a_release(cluster):
    del cluster.vars["openshift_release"]


@case(nodes=[LAST_3_10])
def without_excluders(cluster):
    cluster.vars["enable_excluders"] = False
    cluster.target_repository.remove("atomic-openshift-excluder", "atomic-openshift-docker-excluder")
    for host in cluster.hosts:
        host.remove_excluders()


@case(nodes=[LAST_3_11])
def selected_by_label(cluster):
    cluster.vars["openshift_upgrade_nodes_label"] = "region=primary"


@case(nodes=[LAST_3_9])
def with_a_load_balancer(cluster):
    add_host(cluster, "lb1", ["lb"])


@case(nodes=[LAST_3_10])
def small_hosts_with_the_checks_off(cluster):
    cluster.vars["openshift_disable_check"] = "disk_availability,memory_availability"
    cluster.host("node1").disk_gb = cluster.host("node1").memory_gb = 3

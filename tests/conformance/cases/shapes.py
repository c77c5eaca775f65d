"""Healthy clusters of each shape, taken to the installer's last task."""

from tests.conformance.case import LAST_3_7, LAST_3_9, LAST_3_10, LAST_3_11, case
from tests.lab.healthy import add_host
from tests.lab.openshift.layout import MASTER, MASTER_CONFIG


@case(upgrade=[LAST_3_9], install="containerized")
def containerized(cluster):
    return cluster


@case(upgrade=[LAST_3_10], install="containerized", deployment="origin")
def containerized_origin_moves_to_rpms(cluster):
    return cluster


@case(upgrade=[LAST_3_11], masters=3)
def three_masters_that_differ(cluster):
    add_host(cluster, "lb1", ["lb"])
    cluster.host("master2").files[MASTER_CONFIG]["servingInfo"]["maxRequestsInFlight"] = 1000
    # Only the first master signs certificates.
    cluster.host("master3").files[f"{MASTER}/ca.serial.txt"] = None


@case(nodes=[LAST_3_7], upgrade=[LAST_3_7], ansible="2.4")
def stock_3_7(cluster):
    return cluster


@case(scaleup=[LAST_3_11])
def new_node(cluster):
    return cluster

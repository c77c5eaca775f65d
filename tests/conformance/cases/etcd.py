"""etcd."""

from tests.conformance.case import LAST_3_9, LAST_3_10, case
from tests.lab.installation import MASTER_CONFIG


@case(control_plane=[LAST_3_9], check="etcd.external", etcd="embedded")
def embedded_etcd(cluster):
    return cluster


@case(control_plane=[LAST_3_9], nodes=[LAST_3_10], check="etcd.storage_backend")
def data_in_the_v2_store(cluster):
    arguments = cluster.host("master1").files[MASTER_CONFIG]["kubernetesMasterConfig"]["apiServerArguments"]
    arguments["storage-backend"] = ["etcd2"]


@case(control_plane=[LAST_3_10], check="etcd.health")
def etcd_down(cluster):
    cluster.host("master1").etcd_down = True

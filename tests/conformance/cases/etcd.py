"""etcd."""

from tests.conformance.case import LAST_3_9, LAST_3_11, case
from tests.lab.installation import ETCD_CONFIG, MASTER_CONFIG
from tests.lab.releases import etcd
from tests.lab.selinux import ETCD_DATA, Labelled


@case(control_plane=[LAST_3_9], check="etcd.external", etcd="embedded")
def embedded_etcd(cluster):
    return cluster


@case(control_plane=[LAST_3_9], check="etcd.storage_backend")
def data_in_the_v2_store(cluster):
    arguments = cluster.host("master1").files[MASTER_CONFIG]["kubernetesMasterConfig"]["apiServerArguments"]
    arguments["storage-backend"] = ["etcd2"]


@case(control_plane=[LAST_3_11], check="etcd.health")
def etcd_down(cluster):
    # A member that never started has no data to back up.
    cluster.inventory_files["group_vars/all.yml"] = {"openshift_etcd_backup": False}
    cluster.host("master1").etcd_down = True


@case(control_plane=[LAST_3_9], check="etcd.backup_switch")
def backup_switched_off_for_the_cluster_only(cluster):
    cluster.vars["openshift_etcd_backup"] = False


@case(control_plane=[LAST_3_9], check="etcd.backup_tool", etcd="separate")
def etcdctl_lost(cluster):
    cluster.host("etcd1").remove("etcd")


@case(control_plane=[LAST_3_9], check="etcd.data_folder")
def data_in_another_folder(cluster):
    files = cluster.host("master1").files
    files[ETCD_CONFIG] = files[ETCD_CONFIG].replace(ETCD_DATA, "/srv/etcd")
    files |= {"/srv/etcd": Labelled(type="var_lib_t"), ETCD_DATA: None}


@case(control_plane=[LAST_3_11], check="etcd.server_name")
def certificate_without_the_name_and_no_authority(cluster):
    member = cluster.host("master1")
    member.files["/etc/etcd/server.crt"].names = (member.address,)
    member.files |= dict.fromkeys(path for path in member.files if path.startswith("/etc/etcd/ca/"))


@case(control_plane=[LAST_3_9], check="packages.etcd")
def next_etcd_not_offered(cluster):
    cluster.host("master1").install(etcd("3.1.9"))
    cluster.repositories["rhel-7-server-extras-rpms"].remove("etcd")


@case(control_plane=[LAST_3_11], check="inventory.etcd_image")
def image_without_a_tag(cluster):
    cluster.vars["osm_etcd_image"] = "registry.access.redhat.com/rhel7/etcd"


@case(control_plane=[LAST_3_9, LAST_3_11], check="etcd.members", masters=3)
def dead_member_outside_the_inventory(cluster):
    member = cluster.host("master3")
    member.groups.remove("etcd")
    member.etcd_down = True


def _quota_is_lowered(live):
    lowered = live.on_host("master1", ["grep", "-qx", "ETCD_QUOTA_BACKEND_BYTES=4294967296", ETCD_CONFIG]).status == 0
    return "etcd's quota has gone from 8 GiB to 4" if lowered else None


@case(control_plane=[LAST_3_9], check="etcd.quota", harm=_quota_is_lowered)
def quota_raised_by_hand(cluster):
    member = cluster.host("master1")
    member.install(etcd("3.1.9"))
    lines = [line for line in member.files[ETCD_CONFIG].splitlines() if "QUOTA" not in line]
    member.files[ETCD_CONFIG] = "\n".join([*lines, "ETCD_QUOTA_BACKEND_BYTES=8589934592\n"])


@case(control_plane=[LAST_3_9], harm=_quota_is_lowered)
def quota_raised_in_the_inventory_too(cluster):
    quota_raised_by_hand(cluster)
    cluster.vars["etcd_quota_backend_bytes"] = 8589934592

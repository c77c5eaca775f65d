# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the files of the etcd group share."""

from .._check import Group, HostProbe
from ..model._host import Host, known
from ..releases._etcd import ETCD_BACKUP_CAN_BE_SKIPPED

ALLOW_EMBEDDED, BACKUP, DATA_FOLDER = (
    "openshift_master_unsupported_embedded_etcd",
    "openshift_etcd_backup",
    "etcd_data_dir",
)

GROUP = Group("etcd", reads=[ALLOW_EMBEDDED, BACKUP, DATA_FOLDER])

PHASES = ("control_plane", "upgrade")
MEMBER = HostProbe("etcd_member")


def runs_in_container(host: Host) -> bool:
    in_pod = host.is_in("masters") and "apiserver-pod" in known(host.platform["image_tags"])
    return in_pod or host.containerized or host.platform["units"].get("etcd_container") == "present"


def takes_backup(host: Host) -> bool:
    return host.variables.flag(BACKUP, default=True) or not host.upgrade.does(ETCD_BACKUP_CAN_BE_SKIPPED)

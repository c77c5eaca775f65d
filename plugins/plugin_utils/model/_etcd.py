# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How etcd runs on a host, and whether the upgrade backs it up."""

from ..releases._etcd import ETCD_BACKUP_CAN_BE_SKIPPED
from ..snapshot._answers import known
from ._requests import HostProbe
from ._upgrade import Host

# certificates.expiry names this cause too, and says more than a failed handshake can.
EXPIRED_CERTIFICATE = "expired certificate"


BACKUP = "openshift_etcd_backup"


MEMBER = HostProbe("etcd_member")


def runs_in_container(host: Host) -> bool:
    in_pod = host.is_in("masters") and "apiserver-pod" in known(host.platform["image_tags"])
    return in_pod or host.containerized or host.platform["units"].get("etcd_container") == "present"


def takes_backup(host: Host) -> bool:
    return host.variables.flag(BACKUP, default=True) or not host.upgrade.does(ETCD_BACKUP_CAN_BE_SKIPPED)

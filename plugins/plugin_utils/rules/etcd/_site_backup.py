# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The backup of etcd that a way back starts from."""

from ...basics._finding import Finding
from ...model import _backups as backups
from ...model._upgrade import Host
from .._check import host_check, in_groups

_PLACES = in_groups("etcd", "masters")


@host_check(_PLACES, probes=[backups.probe_for(backups.ETCD)], by_hand=backups.NOT_A_REPAIR)
def recent_backup(host: Host) -> Finding:
    """A member or a master has a recent backup of etcd: the backup playbook's, or one at preflight_etcd_backup_path.

    Fix: Run the backup playbook, or take a backup in the site's usual way.
    """
    places = _PLACES(host.upgrade)
    unasked = "" if all(each.probed for each in places) else " that was probed"
    return backups.backup_finding(host, backups.ETCD, places, f"No member or master{unasked} has a")

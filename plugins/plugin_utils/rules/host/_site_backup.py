# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The backup of each master's configuration that a way back starts from."""

from ...basics._finding import Finding
from ...model import _backups as backups
from ...model._upgrade import Host
from .._check import host_check, in_groups


@host_check(in_groups("masters"), probes=[backups.probe_for(backups.CONFIG)], by_hand=backups.NOT_A_REPAIR)
def config_backup(host: Host) -> Finding:
    """Each master has a recent backup of /etc/origin: the backup playbook's, or one at preflight_config_backup_path.

    Fix: Run the backup playbook, or take a backup in the site's usual way.
    """
    return backups.backup_finding(host, backups.CONFIG, [host], "The master has no")

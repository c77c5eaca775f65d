# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The site's own backup of each master's configuration."""

from ...basics._by_hand import UNKNOWN_VALUE
from ...basics._finding import WARN, Finding, Fix, passed, skipped
from ...model import _backups as backups
from ...model._upgrade import Host
from .._check import host_check, in_groups


@host_check(in_groups("masters"), probes=[backups.probe_for(backups.CONFIG_PATH)], by_hand=UNKNOWN_VALUE)
def config_backup(host: Host) -> Finding:
    """Each master has a recent backup of /etc/origin at preflight_config_backup_path.

    Fix: Take a backup in the site's usual way.
    """
    upgrade = host.upgrade
    path = backups.path_of(upgrade, backups.CONFIG_PATH)
    if not path:
        return skipped("preflight_config_backup_path is not set.")
    newest = backups.newest(host, backups.CONFIG_PATH)
    found = backups.in_words(newest) if newest else f"no file with content at {path}"
    if backups.is_recent(upgrade, newest):
        return passed(f"The newest backup is {found}.")
    return Finding(
        WARN,
        f"The master has no backup of /etc/origin from the last {backups.max_age_hours(upgrade):g} hours.",
        found,
        "No task. The upgrade rewrites the master's configuration, and a way back needs the old one.",
        Fix("Take a backup of /etc/origin, or correct preflight_config_backup_path."),
    )

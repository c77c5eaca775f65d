# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The site's own backup of etcd."""

from ...basics._by_hand import UNKNOWN_VALUE
from ...basics._finding import WARN, Finding, Fix, passed, skipped
from ...model import _backups as backups
from ...model._upgrade import Host
from ...snapshot._answers import if_known
from .._check import host_check, in_groups

_PLACES = in_groups("etcd", "masters")


@host_check(_PLACES, probes=[backups.probe_for(backups.ETCD_PATH)], by_hand=UNKNOWN_VALUE)
def recent_backup(host: Host) -> Finding:
    """A member or a master has a recent backup of etcd at preflight_etcd_backup_path.

    Fix: Take a backup in the site's usual way.
    """
    upgrade = host.upgrade
    path = backups.path_of(upgrade, backups.ETCD_PATH)
    if not path:
        return skipped("preflight_etcd_backup_path is not set.")
    backups.newest(host, backups.ETCD_PATH)  # Raises if this host could not tell.
    files = [(if_known(backups.newest, each, backups.ETCD_PATH), each.name) for each in _PLACES(upgrade)]
    found = sorted(((file, name) for file, name in files if file), key=lambda each: each[0]["age_seconds"])
    newest = f"{found[0][1]}:{backups.in_words(found[0][0])}" if found else f"no file with content at {path}"
    if found and backups.is_recent(upgrade, found[0][0]):
        return passed(f"The newest backup is {newest}.")
    unasked = "" if all(each.probed for each in _PLACES(upgrade)) else " that was probed"
    return Finding(
        WARN,
        f"No member or master{unasked} has a backup of etcd from the last {backups.max_age_hours(upgrade):g} hours.",
        newest,
        "No task. The upgrade's own backup lies beside the data, and is lost with that disk.",
        Fix("Take a backup of etcd, or correct preflight_etcd_backup_path."),
        cause="no backup of etcd",
        cluster_wide=True,
    )

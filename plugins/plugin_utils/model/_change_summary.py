# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What this phase will do to the cluster, for those who approve the change."""

from typing import Any, Dict, List, Optional

from ..basics._finding import Undecided
from ..basics._phases import BEFORE_UPGRADE
from ..releases._versions import dotted
from . import _scope as scope
from ._new_version import new_version
from ._restarts import may_restart, reboots, restarts
from ._upgrade import Host, Upgrade
from .nodes import _drains as drains


def change_summary(upgrade: Upgrade) -> Optional[Dict[str, Any]]:
    """Return the report's ``change_summary``, or None if no upgrade lies ahead or the snapshot holds too little."""
    if upgrade.phase not in BEFORE_UPGRADE or upgrade.ad_hoc:
        return None
    alike: Dict[str, Dict[str, Any]] = {}
    for host in upgrade.hosts("masters", "etcd", "nodes"):
        change = _change(host)
        if change["restarts"] or change["may_restart"]:
            alike.setdefault(repr(change), dict(change, hosts=[]))["hosts"].append(host.name)
    return {"hosts": list(alike.values()), "drains": drains.batches(upgrade), "notes": _notes(upgrade)}


def _change(host: Host) -> Dict[str, Any]:
    upgrade = host.upgrade
    return {
        "from": _version(host),
        "to": (new_version(host) or dotted(upgrade.target)) if host.name in scope.upgraded(upgrade) else None,
        "restarts": restarts(host),
        "may_restart": may_restart(host),
        "reboots": reboots(host),
        "drained": host.name in drains.drained(upgrade),
    }


def _version(host: Host) -> Optional[str]:
    try:
        return host.version
    except Undecided:
        return None


def _notes(upgrade: Upgrade) -> List[str]:
    notes = []
    if upgrade.upgrades_control_plane:
        one = len(upgrade.members("masters")) == 1
        notes.append("The API is down while its one master restarts." if one else "The masters restart one at a time.")
        notes.append("The routers and the registry are rolled out with new images, unless the inventory exempts them.")
    return notes

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which parts of the recorded footprint apply to this upgrade, and to one of its hosts."""

from typing import Any, List, Mapping

from ..upstream._footprint import footprint, nearest_build
from . import _scope as scope
from ._upgrade import Host, Upgrade

Part = Mapping[str, Any]


def phases(upgrade: Upgrade) -> Mapping[str, Part]:
    """The footprints of the installer's phases that this run stands for."""
    runs = {"control_plane": upgrade.upgrades_control_plane, "nodes": upgrade.upgrades_nodes}
    return {name: part for name, part in footprint(nearest_build(upgrade.target)).items() if runs[name]}


def is_recorded(upgrade: Upgrade) -> bool:
    """Whether the footprint is of the target's own release. That of a later release only suggests what it does."""
    return nearest_build(upgrade.target)[:2] == upgrade.target


def roles(host: Host, phase: str) -> List[str]:
    """The footprint's names for the hosts whose tasks this one runs."""
    upgrade = host.upgrade
    is_selected = phase == "control_plane" or host.name in scope.selection(upgrade).hosts
    applies = {
        "first_master": host is upgrade.first_master,
        "masters": host.is_in("masters"),
        "etcd": host.is_in("etcd"),
        "nodes": host.is_in("nodes") and not host.is_in("masters") and is_selected,
    }
    return [role for role in applies if applies[role]]


def uses(host: Host, kind: str, value: str) -> bool:
    """Whether the run uses this address, unit or file from the host. The value is as the footprint writes it."""
    recorded = ((phase, part["used"].get(kind, {}).get(value)) for phase, part in phases(host.upgrade).items())
    return any(use and set(use["hosts"]).intersection(roles(host, phase)) for phase, use in recorded)

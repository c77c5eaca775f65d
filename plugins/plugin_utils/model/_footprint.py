# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which parts of the recorded footprint apply to a host."""

from typing import Any, Iterable, List

from . import _scope as scope
from ._upgrade import Host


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
    recorded = ((phase, part["used"].get(kind, {}).get(value)) for phase, part in host.upgrade.footprints.items())
    return any(use and set(use["hosts"]).intersection(roles(host, phase)) for phase, use in recorded)


def written(host: Host) -> List[str]:
    """The paths that the run writes on the host if they are not as it wants them."""
    return _on_host(host, (path for part in _of_host(host, "written") for path in part))


def made(host: Host) -> List[str]:
    """The files that the recorded run made or changed on such a host."""
    return _on_host(host, (path for part in _of_host(host, "changed") for path in part if part[path] != "removed"))


def _of_host(host: Host, section: str) -> List[Any]:
    """A probe's request is made before the API has told which nodes a label selects, so any node counts."""
    groups = [group for group in ("masters", "etcd") if host.is_in(group)] or ["nodes"]
    return [part[section].get(group, ()) for part in host.upgrade.footprints.values() for group in groups]


def _on_host(host: Host, paths: Iterable[str]) -> List[str]:
    return sorted({path.replace("{prefix}", host.upgrade.prefix).rstrip("/") for path in paths if "{host}" not in path})

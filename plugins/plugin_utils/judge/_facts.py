# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Collects the facts that an approval rests on. A baseline keeps them, so that a later run can tell what changed."""

import functools
import re
from typing import Any, Callable, Dict, Iterable, Optional

from ..basics._finding import Undecided
from ..basics._phases import HEALTH
from ..model import _scope as scope
from ..model._new_version import new_version
from ..model._upgrade import GROUPS, NEW_GROUPS, Host, Upgrade
from ..releases._versions import dotted
from ..snapshot._host_table import packed
from ._declared_variables import DIGESTS, PRESENCE

MACHINE_ID = "machine id"

Values = Optional[Dict[str, str]]  # None means that the values are not known for this host.

_ONLY_NOTED = "|".join(PRESENCE)
_LEFT_OUT = "|".join([r"preflight_\w+", *DIGESTS])


def facts_of(upgrade: Upgrade) -> Dict[str, Any]:
    hosts, installer = upgrade.hosts(*GROUPS, *NEW_GROUPS), upgrade.settings.build
    readers = {"host": _identity, "version": _version, "repository": _repositories, "variable": _variables}
    return {
        "target": dotted(upgrade.target) if upgrade.phase != HEALTH else "none",
        "installer": dotted(installer) if installer and upgrade.phase != HEALTH else None,
        "digests": upgrade.snapshot["inventory"].get("digests"),
        **{kind: _table(read, hosts) for kind, read in readers.items()},
    }


def _table(read: Callable[[Host], Values], hosts: Iterable[Host]) -> Dict[str, Any]:
    by_host = {}
    for host in hosts:
        try:
            values = read(host)
        except Undecided:
            continue
        if values is not None:
            by_host[host.name] = values
    return packed(by_host)


def _identity(host: Host) -> Values:
    groups = {"groups": ", ".join(group for group in GROUPS + NEW_GROUPS if host.is_in(group))}
    machine_id = host.platform["machine_id"] if host.probed else None
    return {**groups, MACHINE_ID: machine_id} if machine_id and isinstance(machine_id, str) else groups


def _version(host: Host) -> Values:
    version = new_version(host) if host.name in scope.upgraded(host.upgrade) else None
    return {"the version to install": version} if version else None


def _repositories(host: Host) -> Values:
    return {repo["id"]: "enabled" for repo in host.answer("packages")["repos"] if repo["state"] != "disabled"}


def _variables(host: Host) -> Values:
    """Return the host's variables that have a plain scalar value in the snapshot, and not a digest."""
    return {
        name: str(value).lower() if str(value) in ("True", "False") else str(value)
        for name, value in host.inventory.get("variables", {}).items()
        if isinstance(value, (str, int, float)) and _is_as_written(name, value is True)
    }


@functools.lru_cache(maxsize=None)
def _is_as_written(name: str, is_true: bool) -> bool:
    return not (re.fullmatch(_LEFT_OUT, name) or (is_true and re.fullmatch(_ONLY_NOTED, name)))

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which nodes this phase drains, in which order, and how many at a time."""

import re
from typing import Any, List, Optional, Sequence, Tuple

from ...basics._finding import Undecided
from ...basics._memo import once_each
from ...releases._builds import BUILDS
from ...snapshot._settings import structured
from .. import _scope as scope
from .._upgrade import Upgrade

SERIAL = "openshift_upgrade_nodes_serial"
MASTERS_SERIAL = "openshift_upgrade_control_plane_nodes_serial"

Batch = List[str]


@once_each
def drained(upgrade: Upgrade) -> scope.Names:
    spared = upgrade.members("masters") if upgrade.does(BUILDS.MASTERS_ARE_STATIC_PODS) else frozenset()
    return scope.node_parts(upgrade) - spared


@once_each
def batches(upgrade: Upgrade) -> List[Batch]:
    """The inventory names of the nodes that are drained together, in the upgrade's order."""
    return [batch for hosts, name in _plays(upgrade) for batch in in_batches(hosts, _serial(upgrade, name))]


def serial_variables(upgrade: Upgrade) -> List[str]:
    """Return the variables for the batch size that this phase reads and that are set."""
    names = (name for hosts, name in _plays(upgrade) if hosts and name and upgrade.variables.defines(name))
    return list(dict.fromkeys(names))


def takes_effect(upgrade: Upgrade, name: str) -> bool:
    """Whether the variable was given with -e. Ansible evaluates a play's serial without the inventory."""
    return name in upgrade.snapshot["controller"].get("extra_variables", ())


def batches_as_meant(upgrade: Upgrade) -> List[Batch]:
    """Return the batches that would result if the inventory's values were given with -e."""
    return [batch for hosts, name in _plays(upgrade) for batch in in_batches(hosts, _value(upgrade, name))]


def sizes(serial: Any, total: int) -> Optional[List[int]]:
    """Return the batch sizes for a number, a percentage or a list of them, or None if Ansible would refuse it."""
    serial = structured(serial)
    found = []
    for each in serial if isinstance(serial, list) else [serial]:
        match = re.fullmatch(r"\s*([-+]?\d{1,9})\s*(%?)", str(int(each) if isinstance(each, (int, float)) else each))
        if not match:
            return None
        number = int(match.group(1))
        found.append((int(number / 100.0 * total) or 1) if match.group(2) else number)
    return [size if size > 0 else total for size in found] or [total]


def in_batches(hosts: Sequence[str], serial: Any) -> List[Batch]:
    """Split the hosts into batches. As in Ansible, the last size repeats."""
    steps = sizes(serial, len(hosts)) or [1]
    found: List[Batch] = []
    start = 0
    while start < len(hosts):
        end = start + steps[min(len(found), len(steps) - 1)]
        found.append(list(hosts[start:end]))
        start = end
    return found


def _plays(upgrade: Upgrade) -> List[Tuple[List[str], str]]:
    """Each play that drains: its hosts, and the variable that sets its serial, if there is one."""
    serial = SERIAL if upgrade.does(BUILDS.READS_NODES_SERIAL) else ""
    first = [] if upgrade.does(BUILDS.NODE_PHASE_UPGRADES_MASTERS) else upgrade.hosts("masters")
    masters = [host.name for host in first if host.name in drained(upgrade)]
    others = drained(upgrade).difference(masters)
    return [
        (masters, MASTERS_SERIAL if upgrade.does(BUILDS.MASTERS_HAVE_THEIR_OWN_SERIAL) else serial),
        ([host.name for host in upgrade.hosts("nodes") if host.name in others], serial),
    ]


def _serial(upgrade: Upgrade, name: str) -> Any:
    return _value(upgrade, name) if takes_effect(upgrade, name) else 1


def _value(upgrade: Upgrade, name: str) -> Any:
    try:
        return upgrade.variables.get(name, default=1) if name else 1
    except Undecided:
        return 1  # cluster.batch_size reports the bad value.

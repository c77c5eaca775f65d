# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How many nodes the upgrade drains at a time."""

from typing import Optional

from ...basics._by_hand import THIS_RUN
from ...basics._finding import FAIL, WARN, Finding, Fix, skipped, worst
from ...basics._words import count
from ...model._upgrade import Upgrade
from ...model.nodes import _drains as drains
from .._check import cluster_check


@cluster_check(compares_hosts=True, variables=[drains.MASTERS_SERIAL, drains.SERIAL], by_hand=THIS_RUN)
def batch_size(upgrade: Upgrade) -> Finding:
    """The number of nodes to drain at a time is one that Ansible accepts, and is given where the upgrade reads it.

    Fix: Give a whole number or percentage with -e, to the checks and to the upgrade.
    """
    batches = drains.batches(upgrade)
    if not batches:
        return skipped("This phase drains no node.")
    problems = [_problem(upgrade, name) for name in drains.serial_variables(upgrade)]
    return worst(problems, f"It drains up to {count(max(map(len, batches)), 'node')} at a time.")


def _problem(upgrade: Upgrade, name: str) -> Optional[Finding]:
    value = upgrade.variables.get(name)
    sizes, found = drains.sizes(value, len(drains.drained(upgrade))), f"{name}={value}"
    if not drains.takes_effect(upgrade, name):
        if sizes is not None and drains.batches_as_meant(upgrade) == drains.batches(upgrade):
            return None
        return Finding(
            WARN,
            f"The upgrade does not read {name} from the inventory.",
            found,
            "No task fails, but the upgrade drains one node at a time, which may take longer than you have planned.",
            Fix("Give the variable with -e, to the checks and to the upgrade, or remove it."),
        )
    if sizes is not None:
        return None
    return Finding(
        FAIL,
        f"{name} is neither a whole number nor a whole percentage.",
        found,
        "Ansible stops at the play that drains the nodes, with the excluders lifted.",
        Fix("Give a number such as 2, or a percentage such as 20%."),
    )

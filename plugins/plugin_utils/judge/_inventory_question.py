# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the judge asks the running Ansible about the inventory's files, which it cannot read itself.

The question has `names`, the variables whose places are wanted, and `findings`, each with its `steps` and the variables
that it `needs` other findings to set. The answer's `set_in` has the hosts that take each variable from each place,
and its `by_hand` has each finding's reason, or None if the patch fixes it. No verdict depends on the answer.
"""

import json
from shlex import quote
from typing import Any, Callable, Dict, List, Mapping, Optional, Sequence, Tuple

from ..basics import _steps as steps
from ..model._upgrade import Upgrade
from ..model.nodes._proposed_groups import variables_needed_by

AskInventory = Callable[[Dict[str, Any]], Mapping[str, Any]]
Wish = Tuple[Optional[str], Sequence[steps.InventoryStep]]  # A finding's host, and its steps in the inventory.


def question(upgrade: Upgrade, names: Sequence[str], wishes: Sequence[Wish]) -> Dict[str, Any]:
    removers: Dict[str, str] = {}
    findings: List[Dict[str, Any]] = []
    for host, wanted in wishes:
        subject = host or upgrade.first_master.name
        needs = [name for step in wanted for name in variables_needed_by(upgrade, step)]
        findings.append({"steps": [_step(step, subject, not host, removers) for step in wanted], "needs": needs})
    return {"names": list(names), "findings": findings}


def _step(step: steps.InventoryStep, subject: str, is_for_all: bool, removers: Dict[str, str]) -> Dict[str, Any]:
    """Return a step as inventory_files/_steps.py reads it.

    Its value is spelled here, as Python 2.7 would spell it differently.
    """
    data = dict(vars(step), kind=step.kind(), subject=step.host or subject)
    if isinstance(step, steps.RemoveVariable) and not step.host:
        data["subject"] = removers.setdefault(step.name, subject)  # It is one step, however many hosts ask for it.
    if isinstance(step, steps.SetVariable):
        ini = steps.ini_value(data.pop("value"))
        data.update(as_json=json.dumps(step.value, sort_keys=True), ini=ini, ini_word=quote(ini))
        data.update(is_for_all=is_for_all and not step.host)
        if step.group == "all" and not step.host:
            data["subject"] = "localhost"
    return data

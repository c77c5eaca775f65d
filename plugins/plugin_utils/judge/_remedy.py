# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A fix as the report holds it."""

from shlex import quote
from typing import Any, Dict, Iterable, List, Optional, Sequence, Tuple

from ..basics import _steps as steps
from ..basics._by_hand import Command
from ..basics._finding import Fix
from ..basics._step_words import as_data, ini_value
from ..model._upgrade import Upgrade
from ._commands import commands_for, to_paste


def remedy(upgrade: Upgrade, fixes: Sequence[Tuple[Optional[str], Fix]]) -> Dict[str, Any]:
    """One remedy for these hosts' fixes, which have one text."""
    every_step = steps.distinct(step for _host, fix in fixes for step in fix.steps)
    proposed = [step for _host, fix in fixes for step in fix.proposed]
    return {
        "text": fixes[0][1].text,
        "commands": to_paste(upgrade, [(host, _mending(fix)) for host, fix in fixes]),
        "inventory": _inventory_lines(steps.distinct(every_step + proposed)),
        "disrupts": _joined(fix.disrupts for _host, fix in fixes),
        "look": to_paste(upgrade, [(host, fix.look) for host, fix in fixes]),
        "steps": [as_data(step) for step in every_step],
        "by_hand": _joined(fix.by_hand for _host, fix in fixes),
    }


def _mending(fix: Fix) -> List[Command]:
    return [command for step in (*fix.steps, *fix.proposed) for command in commands_for(step)] + list(fix.commands)


def _joined(sentences: Iterable[str]) -> Optional[str]:
    return " ".join(dict.fromkeys(filter(None, sentences))) or None


def _inventory_lines(every_step: Sequence[steps.Step]) -> List[str]:
    """What the steps add to an inventory, as INI."""
    sections: Dict[str, List[str]] = {}
    for step in every_step:
        if isinstance(step, (steps.AddToGroup, steps.MoveToGroup)):
            sections.setdefault(f"[{step.group}]", []).append(step.host)
        elif isinstance(step, steps.SetVariable) and step.host:
            line = f"{step.host} {step.name}={quote(ini_value(step.value))}"
            sections.setdefault(f"[{step.group}]", []).append(line)
        elif isinstance(step, steps.SetVariable):
            sections.setdefault(f"[{step.group}:vars]", []).append(f"{step.name}={ini_value(step.value)}")
    return [line for title, lines in sections.items() for line in [title, *lines]]

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which findings the repair mends, which are left to a person, and where the inventory sets what they are about."""

import re
from typing import Any, Dict, List, Mapping, Optional, Sequence, Tuple, Union

from ..basics import _steps as steps
from ..basics._by_hand import NO_ANSWER, UNKNOWN_VALUE
from ..basics._finding import BLOCKING, UNKNOWN, WARN, Fix
from ..basics._memo import once_each
from ..basics._step_words import IN_INVENTORY
from ..inventory_files._edits import Edit, Wish, decide
from ..inventory_files._origins import Origins
from ..model._upgrade import Upgrade
from ._commands import run_options
from ._results import Result, with_evidence

_OPEN = BLOCKING + (WARN,)
_NO_FILES = "The snapshot does not say which files make up the inventory."


@once_each
def _origins(upgrade: Upgrade) -> Optional[Origins]:
    stored = upgrade.snapshot["inventory"].get("origins")
    return Origins(stored) if stored else None


def with_repairs(upgrade: Upgrade, results: Sequence[Result]) -> List[Result]:
    """Give each open finding its steps or the reason why it needs a person, and the places of its variables."""
    completed = list(results)
    numbers = [number for number, result in enumerate(results) if result.finding.status in _OPEN]
    obstacles = _obstacles(upgrade, {number: results[number] for number in numbers})
    for number in numbers:
        result, fix = results[number], _fix_of(results[number])
        usual = NO_ANSWER if result.finding.status == UNKNOWN else result.check.by_hand or UNKNOWN_VALUE
        fix = fix._replace(by_hand=obstacles.get(number) or fix.by_hand or ("" if fix.steps else usual))
        if number in obstacles and _origins(upgrade):
            others = [step for step in fix.steps if not isinstance(step, steps.IN_INVENTORY)]
            fix = fix._replace(steps=others, proposed=[*_in_inventory(fix), *fix.proposed])
        completed[number] = _with_places(upgrade, result._replace(finding=result.finding._replace(fix=fix)))
    return completed


def _obstacles(upgrade: Upgrade, results: Mapping[int, Result]) -> Dict[int, str]:
    """Why the patch leaves a finding out. It takes all of a finding's steps or none, and that may hold up others."""
    wanted = [(number, each.host, step) for number, each in results.items() for step in _in_inventory(_fix_of(each))]
    outcomes = edits_for(upgrade, [(host, step) for _number, host, step in wanted])
    found = {each[0]: outcome for each, outcome in zip(wanted, outcomes) if isinstance(outcome, str)}
    rest = {number: result for number, result in results.items() if number not in found}
    return {**found, **_obstacles(upgrade, rest)} if found else {}


def _in_inventory(fix: Fix) -> List[steps.InventoryStep]:
    return [step for step in fix.steps if isinstance(step, steps.IN_INVENTORY)]


def _fix_of(result: Result) -> Fix:
    return result.finding.fix or Fix("")


def edits_for(upgrade: Upgrade, wanted: Sequence[Tuple[Optional[str], Any]]) -> List[Union[List[Edit], str]]:
    """``wanted`` has each inventory step with its finding's host."""
    origins, wishes = _origins(upgrade), []
    if origins is None:
        return [_NO_FILES] * len(wanted)
    for name, step in wanted:
        host = upgrade.host(step.host or name or upgrade.first_master.name)
        wishes.append(Wish(step, host.name, host.variables.defines(getattr(step, "name", ""))))
    return decide(origins, wishes)


def _with_places(upgrade: Upgrade, result: Result) -> Result:
    origins, finding, fix = _origins(upgrade), result.finding, _fix_of(result)
    if origins is None:
        return result
    words = re.findall(r"\w+", " ".join([finding.summary, finding.found]))
    every_step = (*fix.steps, *fix.proposed)
    words += [step.name for step in every_step if isinstance(step, (steps.SetVariable, steps.RemoveVariable))]
    words += re.findall(r"\w+", fix.text)
    host = upgrade.host(result.host) if result.host else upgrade.first_master
    places = {}
    for name in dict.fromkeys(word for word in words if "_" in word):
        if host.variables.defines(name) or name in host.variables.obstacles:
            places[name] = [origins.in_words(name, host.name)]
        elif not result.host:
            places[name] = [f"{place.file}:{place.line}" for place in origins.all_places(name)[:3]]
    set_in = [f"{name}: {', '.join(where)}" for name, where in places.items() if where]
    return with_evidence(result, set_in=set_in) if set_in else result


def repair_account(upgrade: Upgrade, rows: Sequence[Mapping[str, Any]]) -> Optional[Dict[str, Any]]:
    """The report's account of the repair. None if no open finding has steps."""
    remedies = [(row["status"], row["remedy"]) for row in rows if row["status"] in _OPEN]
    by_playbook = [(status, remedy) for status, remedy in remedies if _takes(remedy, False)]
    by_patch = [(status, remedy) for status, remedy in remedies if _takes(remedy, True)]
    if not by_playbook and not by_patch:
        return None
    blocking = [remedy for status, remedy in remedies if status in BLOCKING]
    fixed = [remedy for remedy in blocking if remedy["steps"] and not remedy["by_hand"]]
    origins = _origins(upgrade)
    return {
        "blocking": len(blocking),
        "fixed": len(fixed),
        "by_playbook": sum(_takes(remedy, False) for remedy in fixed),
        "by_patch": sum(_takes(remedy, True) for remedy in fixed),
        "disruptive": sum(bool(remedy["disrupts"]) and _takes(remedy, False) for remedy in fixed),
        "by_hand": len(blocking) - len(fixed),
        "warnings": sum(status == WARN for status, _remedy in by_playbook),
        "playbook_blockers": sum(status in BLOCKING for status, _remedy in by_playbook),
        "options": run_options(upgrade),
        "patch_dir": origins.root if origins and by_patch else None,
    }


def _takes(remedy: Mapping[str, Any], in_inventory: bool) -> bool:
    return any((step["where"] == IN_INVENTORY) == in_inventory for step in remedy["steps"])

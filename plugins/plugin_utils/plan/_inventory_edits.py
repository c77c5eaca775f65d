# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Writes a hop's edits of the inventory, as plan.json holds them."""

from typing import Any, List, Mapping, Sequence

from ...module_utils.repair._step import Step
from ..basics._finding import BLOCKING
from ..basics._steps import RemoveVariable, SetVariable, as_data
from ..basics._words import listed
from ..judge._remedy import inventory_lines
from ._inventory import Edit
from ._stages import Stage

Row = Mapping[str, Any]


def inventory_edits(stage: Stage, fixes: Sequence[Row]) -> List[Row]:
    """List the edits that every cluster needs for this hop, and those that fix what first blocks in it."""
    edits = [_as_data(edit) for edit in stage.edits]
    for fix in fixes:
        steps = [step for step in fix["steps"] if step["where"] == "inventory"]
        is_about_variables = fix["check"].startswith("inventory.") or fix["check"] == "node_name.variables"
        if fix["status"] in BLOCKING and (steps or fix["inventory"] or is_about_variables):
            edit = {
                "text": _naming(fix["text"], steps),
                "reason": fix["summary"],
                "hosts": fix["hosts"],
                "lines": fix["inventory"],
            }
            edits.append(dict(edit, steps=steps, check=fix["check"]))
    return edits


def _naming(text: str, steps: Sequence[Row]) -> str:
    """A finding's fix may leave the names to its other lines, which the plan does not show."""
    removed = [step["details"]["name"] for step in steps if step["kind"] == "remove_variable"]
    unnamed = [name for name in removed if name not in text]
    return f"{text} The variables to remove: {listed(unnamed, most=len(unnamed))}." if unnamed else text


def _as_data(edit: Edit) -> Row:
    steps = [] if edit.is_open else _typed(edit)
    return {
        "text": f"Change {edit.variable}." if edit.is_open else _typed(edit._replace(hosts=()))[0].words() + ".",
        "reason": edit.reason,
        "hosts": list(edit.hosts),
        "lines": inventory_lines(steps),
        "steps": [as_data(step) for step in steps],
        "check": None,
    }


def _typed(edit: Edit) -> List[Step]:
    if edit.value is None:
        return [RemoveVariable(edit.variable)]
    for_hosts: List[Step] = [SetVariable(edit.variable, edit.value, host, "nodes") for host in edit.hosts]
    return for_hosts or [SetVariable(edit.variable, edit.value)]

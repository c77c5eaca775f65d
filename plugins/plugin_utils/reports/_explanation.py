# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The list of checks, and a check's explanation, as plain lines."""

import re
from typing import List, Sequence

from ..basics._words import count, listed
from ..judge._explanations import Explanation
from ..rules._check import Check
from ..upstream._causes import Cause
from ..upstream._map import task_names
from ._labelled import labelled
from ._terminal import printable
from ._waiver_words import REASON_TO_FILL_IN

_MOST_CAUSES = 5
_MOST_VARIABLES = 12


def index(checks: Sequence[Check]) -> List[str]:
    width = max(len(check.id) for check in checks)
    rows = [
        printable(f"{check.id:<{width}}  {check.description}") for check in sorted(checks, key=lambda each: each.id)
    ]
    return [*rows, "", f"{count(len(checks), 'check')}. For more on one, add -e preflight_checks={checks[0].id}"]


def render(explanation: Explanation, expires: str) -> List[str]:
    check = explanation.check
    variables = listed(explanation.variables, _MOST_VARIABLES)
    inventory = [f"In the inventory: {variables}."] if variables else []
    scope = "A result for each host" if check.concerns else "One result for the cluster"
    return [
        printable(f"CHECK {check.id}"),
        *labelled("Passes", [check.description]),
        *labelled("Runs", ["; ".join([scope, *explanation.notes]) + "."]),
        *labelled("Reads", explanation.reads + inventory or ["The inventory, and what each host is and runs."]),
        *labelled("Stops", _causes(explanation.aborts)),
        *labelled("Harms", _causes(explanation.damage)),
        *labelled("Upstream", ["No task of openshift-ansible's."] * (not explanation.aborts + explanation.damage)),
        *labelled(
            "Evidence", [re.sub(r"^(aborted|did harm): ", r"The real installer \1 in the case ", explanation.evidence)]
        ),
        *labelled(
            "Reports", [f"{each.url}  {each.about}" for each in explanation.reports] or ["None is known."], False
        ),
        *labelled("Fix", [check.fix]),
        *labelled("Repair", [check.repairs or "By hand. " + check.by_hand]),
        *labelled("Waiver", ["In group_vars/OSEv3.yml, or a file for -e @:"]),
        "",
        *_waiver(check, expires),
        "",
    ]


def _causes(causes: Sequence[Cause]) -> List[str]:
    rest = len(causes) - _MOST_CAUSES
    return [_cause(cause) for cause in causes[:_MOST_CAUSES]] + [f"And {rest} more: see the upstream map."] * (rest > 0)


def _cause(cause: Cause) -> str:
    tasks = listed((f'"{name}"' for name in task_names(cause)), most=3)
    return cause.text + (f" At {tasks}." if tasks else "") + (f" Builds: {cause.builds}." if cause.builds else "")


def _waiver(check: Check, expires: str) -> List[str]:
    """Return a waiver for the check. It is not indented, so that it can be pasted as it is."""
    hosts = ["    # hosts: [node1.example.com]  # Without it, every host."] * bool(check.concerns)
    return [
        "preflight_waivers:",
        printable(f"  - check: {check.id}"),
        "    reason: " + REASON_TO_FILL_IN,
        f'    expires: "{expires}"',
        *hosts,
        "    # items: [shop/db-0]  # For a loss, only these pods, users or settings. A run's report fills them in.",
    ]

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Every count that the terminal, the page and JUnit show. The unit is the check, on however many hosts it ran."""

import collections
from typing import Any, Counter, Dict, List, Mapping, Optional, Sequence, Set, Tuple

from ...module_utils.repair._step import IN_INVENTORY
from ..basics._finding import BLOCKING, FAIL, PASS, SKIPPED, UNKNOWN, WAIVED, WARN, WORST_FIRST
from ._causes import SAME_CAUSE
from ._gaps import GAP

Row = Mapping[str, Any]

IN_PART = "in_part"  # The check passed on some hosts, and has no result of its own on others.
OUTCOMES = (FAIL, UNKNOWN, WARN, WAIVED, IN_PART, PASS, SKIPPED)
# These say who fixes a finding: one of the repair's commands, or a person.
REPAIR, DISRUPT, WARNINGS, DISRUPT_WARNINGS, PATCH, PERSON = FIXERS = (
    "repair",
    "disrupt",
    "warnings",
    "disrupt_warnings",
    "patch",
    "person",
)
SINCE_BASELINE = ("new", "fixed", "waived", "unchanged", "not_checked")


def counted(rows: Sequence[Row], diff: Optional[Row]) -> Dict[str, Any]:
    """Return the report's fields that count checks."""
    outcomes = _outcomes(rows)
    counts = collections.Counter(each["status"] for each in outcomes.values())
    return {
        "counts": {status: counts[status] for status in OUTCOMES},
        "diff_counts": diff and {kind: len({row["check"] for row in diff[kind]}) for kind in SINCE_BASELINE},
        "outcomes": outcomes,
    }


def _outcomes(rows: Sequence[Row]) -> Dict[str, Dict[str, Any]]:
    tallies: Dict[str, Counter[str]] = collections.defaultdict(collections.Counter)
    for row in rows:
        tallies[row["check"]][row["status"]] += 1
    unanswered = {row["check"] for row in rows if GAP in row["evidence"] or SAME_CAUSE in row["evidence"]}
    outcomes = {}
    for check, tally in tallies.items():
        results = {status: tally[status] for status in WORST_FIRST if tally[status]}
        worst = min(results, key=WORST_FIRST.index)
        outcomes[check] = {"status": IN_PART if worst == PASS and check in unanswered else worst, "results": results}
    return outcomes


def fixers(status: str, remedy: Row) -> List[str]:
    """Return all that it takes to fix a finding."""
    places = {step["where"] for step in remedy["steps"]}
    plain, disruptive = (REPAIR, DISRUPT) if status in BLOCKING else (WARNINGS, DISRUPT_WARNINGS)
    needed = {
        disruptive if remedy["disrupts"] else plain: places - {IN_INVENTORY},
        PATCH: IN_INVENTORY in places,
        PERSON: remedy["by_hand"] or not places,
    }
    return [fixer for fixer, is_needed in needed.items() if is_needed]


def division_of_repair(rows: Sequence[Row]) -> Dict[str, Any]:
    """Return the checks that each command has steps for, and the blocking checks by all that it takes to fix them."""
    commands: Dict[str, Set[str]] = collections.defaultdict(set)
    blockers: Dict[str, Set[str]] = collections.defaultdict(set)
    for row in [row for row in rows if row["status"] in (*BLOCKING, WARN)]:
        for fixer in fixers(row["status"], row["remedy"]):
            commands[fixer].add(row["check"])
            if row["status"] in BLOCKING:
                blockers[row["check"]].add(fixer)
    shares: Dict[Tuple[int, ...], List[str]] = {}
    for check, needed in blockers.items():
        # The disruptive command takes the plain steps too.
        needed = needed - {REPAIR} if DISRUPT in needed else needed
        shares.setdefault(tuple(sorted(map(FIXERS.index, needed))), []).append(check)
    return {
        "commands": {fixer: sorted(commands[fixer]) for fixer in FIXERS if fixer != PERSON},
        "shares": [
            {"fixed_by": [FIXERS[number] for number in key], "checks": shares[key]}
            for key in sorted(shares, key=lambda key: (len(key), key))
        ],
    }

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Prints docs/conformance-cases.md: how many cases had each outcome, and the cases on which we are wrong."""

from collections import Counter
from typing import Any

from plugins.plugin_utils.basics._phases import BEFORE
from tests.conformance import catalogue
from tests.conformance.agreement import ABORTED, DID_HARM, REPAIRED, STOPPED_BY_GATE, WENT_ON
from tests.conformance.case import LAST_3_7, LAST_BUILDS

_RESULTS = [WENT_ON, ABORTED, DID_HARM, STOPPED_BY_GATE, REPAIRED]
_PAGE = """\
# Conformance cases

<!-- Generated from the recorded outcomes by `make docs`. -->

Our verdict agrees with the real installer on {agreeing} of {total} [recorded cases](conformance.md).

{counts}

## Known disagreements

{disagreements}
"""


def _table(head: list[str], rows: list[list[Any]]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in [head, *rows]]
    return "\n".join([lines[0], "|" + "---|" * len(head), *lines[1:]])


def page() -> str:
    recorded = [(case, outcome) for case in catalogue.cases() for outcome in [catalogue.outcome_of(case)] if outcome]
    places = [(build, phase) for build in (LAST_3_7, *LAST_BUILDS) for phase in BEFORE]
    counts: dict[tuple[str, str], Counter[str]] = {place: Counter() for place in [*places, ("earlier builds", "any")]}
    for case, outcome in recorded:
        counts.get((case.build, case.phase), counts["earlier builds", "any"])[outcome["result"]] += 1
    counts["all", "any"] = sum(counts.values(), Counter())
    rows = [[*place, *(counted[result] for result in _RESULTS)] for place, counted in counts.items() if counted]
    wrong = sorted([f"`{case.id}`", outcome["result"], case.disagrees] for case, outcome in recorded if case.disagrees)
    return _PAGE.format(
        agreeing=len(recorded) - len(wrong),
        total=len(recorded),
        counts=_table(["Build", "Phase", *map(str.capitalize, _RESULTS)], rows),
        disagreements=_table(["Case", "The installer", "Disagreement"], wrong) if wrong else "There are none.",
    )


if __name__ == "__main__":
    print(page(), end="")

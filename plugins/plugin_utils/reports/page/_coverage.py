# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What was checked, and what was left out."""

import collections
from typing import Dict

from ...basics._finding import PASS, SKIPPED, WORST_FIRST, Status
from ...judge._gaps import GAP
from ._markup import section, table
from ._parts import STATUSES, Report, badge, check_link, in_part, where

_MOST_CHECKS = 12


def left_out(report: Report) -> str:
    lines = [
        [gap["text"], gap["hosts"] and where(gap["hosts"]), gap["checks"] and in_part(gap["checks"], _MOST_CHECKS)]
        for gap in report["gaps"]
    ]
    return section("left-out", "Left out", table(["What", "Hosts", "Checks"], lines)) if lines else ""


def checked(report: Report) -> str:
    tallies: Dict[str, Dict[Status, int]] = {}
    for (check, status), number in collections.Counter((r["check"], r["status"]) for r in report["results"]).items():
        tallies.setdefault(check, {})[status] = number
    with_gaps = {row["check"] for row in report["results"] if GAP in row["evidence"]}
    lines = []
    for check, tally in sorted(tallies.items(), key=lambda pair: min(map(WORST_FIRST.index, pair[1]))):
        statuses = [status for status in WORST_FIRST if status in tally]
        worst = badge(SKIPPED, "In part") if statuses[0] == PASS and check in with_gaps else badge(statuses[0])
        results = ", ".join(f"{tally[status]} {STATUSES[status][1].lower()}" for status in statuses)
        lines.append([worst, check_link(check), results, report["checks"].get(check, "")])
    return section("checks", "What was checked", table(["Status", "Check", "Results", "Passes when"], lines))

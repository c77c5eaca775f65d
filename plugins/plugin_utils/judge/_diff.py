# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What changed between two reports."""

from typing import Any, Dict, List, Mapping, Optional, Sequence, Tuple

from ..basics._finding import PASS, SKIPPED, WORST_FIRST
from ._causes import SAME_CAUSE

Row = Mapping[str, Any]


def findings_of(results: Sequence[Row]) -> List[Dict[str, Any]]:
    """All that a later comparison needs of a report's results."""
    return [
        dict(_entry(row), unwaived=row.get("waiver", row)["status"])
        for row in results
        if row["status"] not in (PASS, SKIPPED)
    ]


def compare(results: Sequence[Row], baseline: Mapping[str, Any]) -> Dict[str, Any]:
    """``baseline`` has the earlier run's ``taken_at`` and ``findings``."""
    before = {_key(row): row for row in baseline["findings"]}
    new, unchanged = [], []
    for row in findings_of(results):
        earlier = before.pop(_key(row), None)
        if earlier is None or _is_worse(row, earlier):
            new.append(_entry(row))
        else:
            unchanged.append(_entry(row))
    passing = {_key(row) for row in results if row["status"] == PASS}
    # A cause that all of a check's hosts shared was reported once, for the cluster.
    troubled = {row["check"] for row in results if SAME_CAUSE in row.get("evidence", ())}
    passing |= {(check, None) for check, _host in passing if check not in troubled}
    return {
        "baseline_taken_at": baseline["taken_at"],
        "new": new,
        "fixed": [_entry(row) for key, row in before.items() if key in passing],
        "unchanged": unchanged,
        "not_checked": [_entry(row) for key, row in before.items() if key not in passing],
    }


def _is_worse(row: Row, earlier: Row) -> bool:
    return any(WORST_FIRST.index(row[field]) < WORST_FIRST.index(earlier[field]) for field in ("status", "unwaived"))


def _key(row: Row) -> Tuple[str, Optional[str]]:
    return row["check"], row["host"]


def _entry(row: Row) -> Dict[str, Any]:
    return {field: row[field] for field in ("check", "host", "status", "summary")}

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Compares the findings of two reports."""

from typing import Any, Dict, List, Mapping, Optional, Sequence, Tuple

from ..basics._finding import PASS, SKIPPED, WAIVED, WORST_FIRST
from ._causes import SAME_CAUSE
from ._gate import OWN_CHECKS

Row = Mapping[str, Any]


def findings_of(results: Sequence[Row]) -> List[Dict[str, Any]]:
    """Keep the part of a report's results that a later comparison needs."""
    findings = [
        dict(_entry(row), unwaived=row.get("waiver", row)["status"], **{key: row[key] for key in {"items"} & set(row)})
        for row in results
        if row["status"] not in (PASS, SKIPPED) and row["check"] not in OWN_CHECKS
    ]
    return findings + _folded(results, {_key(row): row for row in findings})


def _folded(results: Sequence[Row], findings: Mapping[Any, Row]) -> List[Dict[str, Any]]:
    """Return the findings that were reported under another check.

    They are not new once that check is waived or fixed.
    """
    folded = []
    for row in [row for row in results if row.get("evidence", {}).get(SAME_CAUSE) not in (None, row["check"])]:
        cause = row["evidence"][SAME_CAUSE]
        reported = findings.get((cause, row["host"])) or findings.get((cause, None))
        if reported:
            folded.append(dict(reported, check=row["check"], host=row["host"], summary="", folded=True))
    return folded


def compare(results: Sequence[Row], baseline: Mapping[str, Any]) -> Dict[str, Any]:
    """Sort the findings by how they have changed. ``baseline`` has the earlier run's ``taken_at`` and ``findings``."""
    before = {_key(row): row for row in baseline["findings"] if not row.get("folded")}
    # A cause that the whole cluster shares moves from check to check without a host.
    folded = {
        key: row for row in baseline["findings"] if row.get("folded") for key in (_key(row), (row["check"], None))
    }
    lists: Dict[str, List[Dict[str, Any]]] = {"new": [], "waived": [], "unchanged": []}
    for row in [row for row in findings_of(results) if not row.get("folded")]:
        earlier = before.pop(_key(row), None) or folded.get(_key(row))
        lists[_kind(row, earlier)].append(dict(_entry(row), earlier_status=earlier["status"] if earlier else None))
    passing = {_key(row) for row in results if row["status"] == PASS}
    # A cause that all of a check's hosts shared was reported once, for the cluster.
    troubled = {row["check"] for row in results if SAME_CAUSE in row.get("evidence", ())}
    passing |= {(check, None) for check, _host in passing if check not in troubled}
    return {
        "baseline_taken_at": baseline["taken_at"],
        **lists,
        "fixed": [_entry(row) for key, row in before.items() if key in passing],
        "not_checked": [_entry(row) for key, row in before.items() if key not in passing],
    }


def _kind(row: Row, earlier: Optional[Row]) -> str:
    if earlier is None or _is_worse(row, earlier):
        return "new"
    return "waived" if row["status"] == WAIVED != earlier["status"] else "unchanged"


def _is_worse(row: Row, earlier: Row) -> bool:
    if "items" in earlier and not set(row.get("items", ())) <= set(earlier["items"]):
        return True
    return any(WORST_FIRST.index(row[field]) < WORST_FIRST.index(earlier[field]) for field in ("status", "unwaived"))


def _key(row: Row) -> Tuple[str, Optional[str]]:
    return row["check"], row["host"]


def _entry(row: Row) -> Dict[str, Any]:
    return {field: row[field] for field in ("check", "host", "status", "summary")}

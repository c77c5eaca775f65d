# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a baseline approves: the waivers that it had, the losses that it listed, and what it checked."""

import json
from typing import Any, Dict, FrozenSet, Iterable, List, Mapping, Optional, Tuple

from ..basics._finding import PASS, WORST_FIRST
from ..basics._memo import once_each
from ..model._upgrade import Upgrade
from ..snapshot._settings import structured, words
from ._results import Result

Row = Mapping[str, Any]


def terms_of(entry: Row) -> str:
    """Return what a waiver covers, as one text to compare. Its reason and its approver may be reworded freely."""
    scope = {key: sorted(words("waivers: " + key, entry.get(key))) for key in ("check", "hosts", "items", "expires")}
    return json.dumps({key: value for key, value in scope.items() if value}, sort_keys=True)


def record(snapshot: Row, report: Row) -> Dict[str, Any]:
    """Return the part of a baseline that Approval reads, besides the findings."""
    hosts: Dict[str, List[Optional[str]]] = {}
    for row in [row for row in report["results"] if row["status"] == PASS]:
        hosts.setdefault(row["check"], []).append(row["host"])
    # Most checks pass on the same hosts, which are then listed once.
    checks: Dict[Tuple[Optional[str], ...], List[str]] = {}
    for check, names in hosts.items():
        checks.setdefault(tuple(names), []).append(check)
    waivers = structured(snapshot["settings"].get("waivers", []))
    return {
        "waivers": sorted({terms_of(entry) for entry in (waivers if isinstance(waivers, list) else [waivers])}),
        "passed": [{"checks": ids, "hosts": list(names)} for names, ids in checks.items()],
        "checks": sorted(report["checks"]),
        "hosts": sorted(snapshot["hosts"]),
    }


class Approval:
    def __init__(self, baseline: Row) -> None:
        kept = baseline["approval"]
        self.hosts, self.checks = frozenset(kept["hosts"]), frozenset(kept["checks"])
        self._waivers = frozenset(kept["waivers"])
        self._findings = {(row["check"], row["host"]): row for row in baseline["findings"]}
        self._passed: Dict[str, FrozenSet[Optional[str]]] = {}
        for group in kept["passed"]:
            self._passed.update(dict.fromkeys(group["checks"], frozenset(group["hosts"])))

    def had_waiver(self, terms: str) -> bool:
        return terms in self._waivers

    def had_finding(self, result: Result) -> bool:
        return (result.check.id, result.host) in self._findings

    def had_passed(self, result: Result) -> bool:
        return result.host in self._passed.get(result.check.id, ())

    def not_listed(self, result: Result, items: Iterable[str]) -> List[str]:
        listed = set(self._findings.get((result.check.id, result.host), {}).get("items", ()))
        return [item for item in items if item not in listed]

    def was_milder(self, result: Result, status: Any) -> bool:
        """Whether the check passed then, or its finding was less grave than this status."""
        earlier = self._findings.get((result.check.id, result.host))
        return (
            WORST_FIRST.index(status) < WORST_FIRST.index(earlier["unwaived"]) if earlier else self.had_passed(result)
        )


@once_each
def approval_of(upgrade: Upgrade) -> Optional[Approval]:
    """Return None without a baseline, or if it is inside an earlier release's snapshot, which kept too little."""
    try:
        return Approval(upgrade.snapshot["baseline"])
    except (LookupError, TypeError):
        return None

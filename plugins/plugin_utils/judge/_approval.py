# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a baseline approves: the waivers that it had, the losses that it listed, and what it checked."""

import json
from typing import Any, Dict, FrozenSet, Iterable, List, Mapping, Optional, Sequence, Tuple

from ..basics._finding import PASS, WORST_FIRST
from ..basics._memo import once_each
from ..model._upgrade import Upgrade
from ..snapshot._settings import structured, words
from ._gaps import NARROWING, SELECTION, Gap
from ._results import Result

Row = Mapping[str, Any]


def terms_of(entry: Row) -> str:
    """What a waiver covers, as one text to compare. Its reason and its approver may be reworded freely."""
    scope = {key: sorted(words("waivers: " + key, entry.get(key))) for key in ("check", "hosts", "items", "expires")}
    return json.dumps({key: value for key, value in scope.items() if value}, sort_keys=True)


def record(settings: Row, report: Row) -> Dict[str, Any]:
    """The part of a baseline that Approval reads, besides the findings."""
    hosts: Dict[str, List[Optional[str]]] = {}
    for row in [row for row in report["results"] if row["status"] == PASS]:
        hosts.setdefault(row["check"], []).append(row["host"])
    # Most checks pass on the same hosts, which are then listed once.
    checks: Dict[Tuple[Optional[str], ...], List[str]] = {}
    for check, names in hosts.items():
        checks.setdefault(tuple(names), []).append(check)
    waivers = structured(settings.get("waivers", []))
    narrowing = [gap for gap in report.get("gaps", ()) if gap["kind"] in NARROWING]
    return {
        "waivers": sorted({terms_of(entry) for entry in (waivers if isinstance(waivers, list) else [waivers])}),
        "passed": [{"checks": ids, "hosts": list(names)} for names, ids in checks.items()],
        "checks": sorted(report["checks"]),
        "left_out": sorted({host for gap in narrowing for host in gap["hosts"]}),
    }


class Approval:
    def __init__(self, baseline: Row) -> None:
        self._record = baseline["approval"]
        self._waivers = frozenset(self._record["waivers"])
        self._findings = {(row["check"], row["host"]): row for row in baseline["findings"]}
        self._passed: Dict[str, FrozenSet[Optional[str]]] = {}
        for group in self._record["passed"]:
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

    def no_longer_covered(self, gaps: Sequence[Gap]) -> Tuple[List[str], List[str]]:
        """The hosts and the checks that the baseline covered, and that these gaps leave out."""
        hosts = {host for gap in gaps if gap.kind in NARROWING for host in gap.hosts}
        checks = {check for gap in gaps if gap.kind == SELECTION for check in gap.checks}
        return sorted(hosts.difference(self._record["left_out"])), sorted(checks.intersection(self._record["checks"]))


@once_each
def approval_of(upgrade: Upgrade) -> Optional[Approval]:
    """None without a baseline, and for the one inside an earlier release's snapshot, which kept too little."""
    try:
        return Approval(upgrade.snapshot["baseline"])
    except (LookupError, TypeError):
        return None

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What has changed since the baseline: the facts, and the findings."""

from typing import Any, List, Optional, Sequence

from ...basics._finding import PASS, SKIPPED, WORST_FIRST, Status
from ...basics._words import count
from .._details import Row
from .._tallies import tally_since_baseline
from ._markup import Markup, name, quiet, section, table, tag
from ._parts import STATUSES, Report, badge, check_link, grouped, moment, summaries, where

_KINDS = {
    "new": "New",
    "fixed": "Fixed",
    "waived": "Now waived",
    "unchanged": "Unchanged",
    "not_checked": "Not checked this time",
}
# These lists hold the earlier run's results, whose status must not read as today's.
_GONE = {"fixed": PASS, "not_checked": SKIPPED}


def comparison_in_brief(report: Report) -> str:
    if not report["diff"]:
        return ""
    facts = count(len(report["changes"]), "fact") + " changed. " if report["changes"] else ""
    return f"{facts}Checks with findings: {tally_since_baseline(report)}."


def comparison(report: Report) -> str:
    diff = report["diff"]
    if not diff:
        return ""
    lead = f"Compared with the run of {moment(diff['baseline_taken_at'])}. {comparison_in_brief(report)}"
    parts = [_facts(report["changes"])] if report["changes"] else []
    parts += [_findings(kind, diff[kind]) for kind in _KINDS if diff[kind]]
    return section("changes", "Since the baseline", quiet(lead), parts)


def _facts(changes: Sequence[Row]) -> Markup:
    lines = [
        [
            tag("strong", change["change"].capitalize()),
            [tag("span", change["kind"].capitalize() + " ", class_="quiet"), name(change["name"], "code")],
            where(change["hosts"]),
            _values(change),
        ]
        for change in changes
    ]
    return tag("div", tag("h3", "Facts"), table(["Change", "What", "Where", "Value"], lines), id="facts")


def _values(change: Row) -> Any:
    values: List[Optional[str]] = [change["before"], change["after"]]
    if values == [None, None]:
        return quiet("Not shown") if change["kind"] == "variable" else ""
    return " \u2192 ".join(value or '""' for value in values if value is not None)


def _findings(kind: str, entries: Sequence[Row]) -> Markup:
    entries = sorted(entries, key=lambda entry: WORST_FIRST.index(entry["status"]))
    lines = [
        [_status(kind, status, earlier), check_link(check), where(row["host"] for row in rows), summaries(rows)]
        for (check, status, earlier), rows in grouped(entries, "check", "status", "earlier_status").items()
    ]
    headings = ["Status", "Check", "Where", "Was" if kind in _GONE else "Finding"]
    return tag("div", tag("h3", _KINDS[kind]), table(headings, lines), id=kind)


def _status(kind: str, status: Status, earlier: Optional[Status]) -> List[Markup]:
    now = badge(status)
    if kind in _GONE:
        now, earlier = badge(_GONE[kind], "Fixed" if kind == "fixed" else "Not known"), status
    elif earlier == status:
        earlier = None
    return [now, quiet("earlier: " + STATUSES[earlier][1].lower())] if earlier else [now]

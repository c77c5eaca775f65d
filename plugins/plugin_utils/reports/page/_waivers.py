# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The findings that were waived, and the waivers that cover nothing."""

import collections
from typing import Any, List

from ...basics._finding import FAIL, UNKNOWN, WAIVED, WARN
from ...basics._words import count, listed
from ...judge._waivers import EXPIRED, NOT_CHECKED, UNNEEDED
from .._details import Row
from ._markup import Markup, name, quiet, section, table, tag
from ._parts import Report, badge, check_link, grouped, summaries, variants, where

_OTHERWISE = {FAIL: "would fail", UNKNOWN: "would be unknown", WARN: "would warn"}
_IDLE = {
    EXPIRED: ("Expired", ""),
    UNNEEDED: ("Unused", "no longer needed"),
    NOT_CHECKED: ("Unused", "may be needed in another run"),
}


def waived_findings(report: Report) -> List[Row]:
    return [row for row in report["results"] if row["status"] == WAIVED]


def waivers_in_brief(report: Report) -> str:
    waived = listed(row["check"] for row in waived_findings(report))
    idle = collections.Counter(_IDLE[each["state"]][0] for each in report["waivers"] if each["state"] in _IDLE)
    parts = ["They cover " + waived] if waived else []
    return "; ".join(parts + [f"{count(number, 'waiver')} {word.lower()}" for word, number in sorted(idle.items())])


def waivers(report: Report) -> str:
    terms = [dict(row, **row["waiver"]) for row in waived_findings(report)]  # With the status that each would have had.
    used = [
        [
            [badge(WAIVED), quiet(_OTHERWISE[rows[0]["status"]])],
            [check_link(rows[0]["check"]), summaries(rows), variants(rows, map(_items, rows))],
            where(row["host"] for row in rows),
            _terms(rows[0]),
        ]
        for rows in grouped(terms, "check", "status", "reason", "expires", "approved_by").values()
    ]
    idle = [
        [_state(each["state"]), name(each["check"], "code"), where(each["hosts"] or (), "Everywhere"), _terms(each)]
        for each in report["waivers"]
        if each["state"] in _IDLE
    ]
    parts = [table(["Status", "Finding", "Where", "Reason"], used)] if used else []
    if idle:
        parts += [tag("h3", "Waivers that cover nothing"), table(["Status", "Check", "Where", "Reason"], idle)]
    return section("waivers", "Waivers", parts) if parts else ""


def _items(row: Row) -> str:
    return "Accepted: " + ", ".join(row["items"]) if "items" in row else ""


def _state(state: str) -> List[Any]:
    word, why = _IDLE[state]
    return [badge(WARN, word)] if state == EXPIRED else [tag("strong", word), quiet(why)]


def _terms(waiver: Row) -> List[Markup]:
    approval = f"Approved by {waiver['approved_by']}. " if waiver.get("approved_by") else ""
    return [
        tag("p", waiver["reason"]),
        quiet(approval, "Until " + waiver["expires"] if waiver["expires"] else "No expiry"),
    ]

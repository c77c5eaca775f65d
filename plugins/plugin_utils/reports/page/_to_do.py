# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The to-do list: each finding once, with its hosts and its fix."""

from typing import Any, Dict, List, Sequence, Tuple

from ...basics._finding import BLOCKING, WARN
from ...basics._words import count, listed
from .._details import VERBATIM, Row, remedy_details
from .._repair_lines import PATCH, PLAYBOOK
from .._waiver_words import waivers_to_paste, why_not_waived
from ._markup import Markup, fields, folded, quiet, section, tag
from ._parts import Report, badge, block, check_link, grouped, in_the_grid, summaries, variants, where

MOST_FIXES_A_CHECK = 10
PERSON = "a person"

_KEY = ("check", "status", "text")  # What the results of one fix have in common.
_BY_SHELL = ("Inventory", "Commands")  # Where there are steps, these only repeat them.


def items(report: Report) -> List[Tuple[int, Sequence[Row]]]:
    """Each item's number and its fixes, which are several only for the rest of a check that has too many."""
    entries: List[Sequence[Row]] = []
    for alike in grouped(report["fixes"], "check", "status").values():
        entries += [[fix] for fix in alike[:MOST_FIXES_A_CHECK]]
        entries += filter(None, [alike[MOST_FIXES_A_CHECK:]])
    return list(enumerate(entries, 1))


def tasks_of(fixes: Sequence[Row]) -> Dict[str, List[str]]:
    """What the playbook and the patch do about these fixes, and why they need a person."""
    tasks: Dict[str, List[str]] = {PLAYBOOK: [], PATCH: [], PERSON: []}
    for fix in fixes:
        for step in fix["steps"]:
            tasks[PATCH if step["where"] == "inventory" else PLAYBOOK].append(step["text"])
        if fix["by_hand"] or not fix["steps"]:
            tasks[PERSON].append(fix["by_hand"] or fix["text"])
    return {who: list(dict.fromkeys(texts)) for who, texts in tasks.items() if texts}


def to_do(report: Report) -> str:
    if not report["fixes"]:
        return section("to-do", "To do", tag("p", "Nothing in the checks that ran."))
    problems = (row for row in report["results"] if row["status"] in BLOCKING + (WARN,))
    results = grouped((dict(row, text=(row["remedy"] or {}).get("text", "")) for row in problems), *_KEY)
    entries = []
    for number, fixes in items(report):
        fix = fixes[0]
        rows = results.get(tuple(fix[key] for key in _KEY), [])
        content = _the_rest(fixes) if fixes[1:] else _finding(fix, rows, bool(report["repair"]))
        kind = tag("p", badge(fix["status"]), check_link(fix["check"]), class_="kind")
        entries.append(tag("li", kind, content, class_=fix["status"], id=f"item-{number}"))
    blocking = sum(fix["status"] in BLOCKING for fix in report["fixes"])
    lead = quiet(f"Worst first: {count(blocking, 'blocking item')}, {len(report['fixes']) - blocking} advisory.")
    return section("to-do", "To do", lead, tag("ol", entries))


def _finding(fix: Row, rows: Sequence[Row], has_repair: bool) -> List[Markup]:
    differing = any(row["summary"] != fix["summary"] for row in rows)
    shown: List[Tuple[str, Any]] = [
        ("Where", where(fix["hosts"])),
        ("By host", differing and summaries(rows)),
        ("Found", variants(rows, (row["evidence"].get("found") for row in rows))),
        ("Set in", variants(rows, ("; ".join(row["evidence"].get("set_in", ())) for row in rows))),
        ("Breaks", variants(rows, (row["breaks"] for row in rows))),
        ("Waiver", variants(rows, map(why_not_waived, rows))),
    ]
    remedy = [(label, _styled(label, text)) for label, text in remedy_details(fix)]
    offered = waivers_to_paste(rows)
    remedy += [("Waive", folded("Entries for preflight_waivers", block("\n".join(offered))))] if offered else []
    if not (has_repair and fix["steps"]):
        return [tag("h3", fix["summary"]), fields(shown + remedy + [("By hand", fix["by_hand"])])]
    by_shell = [] if fix["by_hand"] else [pair for pair in remedy if pair[0] in _BY_SHELL]
    mended_by = [tag("a", listed(tasks_of([fix])), href="#repair"), by_shell and folded("Or by hand", fields(by_shell))]
    shown += [pair for pair in remedy if pair not in by_shell] + [("Mended by", mended_by)]
    return [tag("h3", fix["summary"]), fields(shown)]


def _styled(label: str, text: str) -> Markup:
    return block(text) if label in VERBATIM else tag("strong" if label == "Disrupts" else "p", text)


def _the_rest(fixes: Sequence[Row]) -> List[Markup]:
    link = in_the_grid(f"And {len(fixes)} more of this check", check=fixes[0]["check"], status=fixes[0]["status"])
    hosts = where(host for fix in fixes for host in fix["hosts"])
    return [tag("h3", link, ", each with its own fix."), fields([("Where", hosts)])]

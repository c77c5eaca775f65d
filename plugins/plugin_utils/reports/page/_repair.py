# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What repair.yml fixes, what inventory.patch changes, and what is left for a person."""

from typing import Any, Dict, List, Sequence

from ...basics._finding import WARN
from ...basics._words import count
from .._details import Row
from .._repair_lines import DISRUPTIVE, PATCH, PLAYBOOK, repair_commands, repair_summary
from ._markup import Markup, fields, folded, quiet, section, table, tag
from ._parts import Report, badge, block, where
from ._to_do import PERSON, items, tasks_of

_HEADINGS = {
    PLAYBOOK: ("What repair.yml does", "Steps"),
    PATCH: ("What inventory.patch changes", "Edits"),
    PERSON: ("Left for a person", "Why"),
}
_MOST_STEPS = 5


def repair_in_brief(report: Report) -> str:
    counts = report["repair"]
    if not counts:
        return ""
    if not counts["blocking"]:
        return "Mends only warnings"
    return f"Mends {counts['fixed']} of {count(counts['blocking'], 'blocking finding')}"


def repair(report: Report) -> str:
    if not report["repair"]:
        return ""
    lines: Dict[str, List[Sequence[Any]]] = {who: [] for who in _HEADINGS}
    for number, fixes in items(report):
        item = tag("a", f"{number}. ", tag("code", fixes[0]["check"]), href=f"#item-{number}")
        hosts = where(host for fix in fixes for host in fix["hosts"])
        for who, texts in tasks_of(fixes).items():
            conditions = _conditions(fixes) if who == PLAYBOOK else []
            lines[who].append([badge(fixes[0]["status"]), item, hosts, [_steps(texts), conditions]])
    parts = [
        [tag("h3", heading), table(["Status", "To do", "Where", last], lines[who])]
        for who, (heading, last) in _HEADINGS.items()
        if lines[who]
    ]
    commands = fields((purpose, block(command)) for purpose, command in repair_commands(report["repair"]))
    lead = tag("p", repair_summary(report["repair"]), " Nothing is changed until you run these, in this page's folder.")
    return section("repair", "Repair", lead, commands, parts)


def _steps(texts: Sequence[str]) -> List[Markup]:
    lines = [tag("p", text) for text in texts]
    rest = lines[_MOST_STEPS:]
    return lines[:_MOST_STEPS] + ([folded(f"And {len(rest)} more", rest)] if rest else [])


def _conditions(fixes: Sequence[Row]) -> List[Markup]:
    flags = ["--tags warnings"] * (fixes[0]["status"] == WARN)
    flags += [f"-e {DISRUPTIVE}=true"] * any(fix["disrupts"] for fix in fixes)
    return [quiet("Only with ", tag("code", " ".join(flags)))] if flags else []

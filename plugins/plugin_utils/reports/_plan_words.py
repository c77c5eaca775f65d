# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The wording that the plan's terminal output and its page share."""

from typing import Any, Dict, Iterable, List, Mapping, Sequence, Tuple

from ..basics._finding import BLOCKING
from ..basics._words import count
from ..releases._releases import RELEASES
from ..releases._versions import numbers

Row = Mapping[str, Any]


def end_of_the_line(plan: Row) -> str:
    """Return the sentence that a plan to the last release ends with, and for any other plan an empty text."""
    if numbers(plan["target"]) < max(RELEASES):
        return ""
    return f"No later release than {plan['target']} is reached in place: OpenShift 4 takes a new cluster."


def route(plan: Row) -> str:
    hops = plan["hops"]
    return hops[0]["name"].partition(" ")[0] + " -> " + hops[-1]["name"].rpartition(" ")[2]


def hop_title(hop: Row) -> str:
    way = f", by way of {hop['by_way_of']}" if hop["by_way_of"] else ""
    return str(hop["name"]) + way + (", the nodes only" if hop["phases"] == ["nodes"] else "")


def grouped(rows: Iterable[Row]) -> List[List[Row]]:
    """Group the results that differ at most in their hosts, in what was found, and in the check that reports it."""
    groups: Dict[Tuple[Any, ...], List[Row]] = {}
    for row in rows:
        key = (row["status"], row["summary"], row["since"], (row["remedy"] or {}).get("text"))
        groups.setdefault(key, []).append(row)
    return list(groups.values())


def new_findings(hop: Row, statuses: Sequence[str] = BLOCKING) -> List[List[Row]]:
    return grouped(row for row in hop["results"] if row["status"] in statuses and not row["since"])


def tally(plan: Row) -> str:
    blockers = sum(len(new_findings(hop)) for hop in plan["hops"])
    return count(blockers, "blocker") if blockers else "no blocker known"


def at_target(plan: Row) -> str:
    hint = end_of_the_line(plan) or "For a later release, set preflight_target." * bool(plan["assumptions"])
    partial = f" ({'; '.join(plan['left_out'])})" if plan["left_out"] else ""
    return f"{plan['cluster']} already runs {plan['target']}{partial}: there is nothing to plan. {hint}".rstrip()

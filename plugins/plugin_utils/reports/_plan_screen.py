# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The plan on one screen, however many hosts and findings it has."""

from typing import Any, List, Mapping

from ..basics._finding import BLOCKING, WARN
from ..basics._words import count, hosts_in_brief, listed
from ..releases._versions import numbers
from ._plan_words import at_target, end_of_the_line, hop_title, new_findings, route, tally
from ._terminal import printable, shortened, where

Row = Mapping[str, Any]

_MOST_LINES = 24
_LONGEST_LINE = 240


def render(plan: Row, page: str) -> List[str]:
    hops = plan["hops"]
    if not hops:
        return [printable("UPGRADE PLAN  " + at_target(plan))]
    facts = [route(plan), count(len(hops), "hop"), f"{count(plan['host_count'], 'host')} of {plan['cluster']}"]
    partial = f" ({'; '.join(plan['left_out'])})" if plan["left_out"] else ""
    opening = [f"UPGRADE PLAN  {', '.join(facts)}: {tally(plan)}{partial}", ""]
    closing = [
        "",
        "Judged on today's cluster, as each hop will find it. Only its gate can pass a hop.",
        *filter(None, [end_of_the_line(plan)]),
        f"Plan: {page}, and plan.html beside it",
    ]
    details = [[shortened(line, _LONGEST_LINE, "plan") for line in _details(hop)] for hop in hops]
    room = _MOST_LINES - len(opening) - len(closing) - len(hops)
    # The hop with the most lines is shortened first.
    shares = [len(lines) for lines in details]
    while sum(shares) > room:
        shares[shares.index(max(shares))] -= 1
    body = [line for hop, lines, share in zip(hops, details, shares) for line in [_title(hop), *_fitted(lines, share)]]
    return [printable(line) for line in opening + body + closing]


def _title(hop: Row) -> str:
    open_checks = {check for entry in hop["not_known"] for check in entry["checks"]}
    warnings = new_findings(hop, [WARN])
    parts = [f"openshift-ansible {hop['installer']}", f"Ansible {hop['ansible']}"]
    parts += [count(len(warnings), "warning")] * bool(warnings)
    parts += [count(len(open_checks), "check") + " not known yet"] * bool(open_checks)
    return f"{hop_title(hop)}  {', '.join(parts)}"


def _details(hop: Row) -> List[str]:
    lines = [
        f"  {rows[0]['status'].upper():<8}{rows[0]['check']}  {where(rows)}  {rows[0]['summary']}"
        for rows in new_findings(hop)
    ]
    first = [step["title"] for step in hop["steps"] if step["kind"] == "one_way"]
    lines += [f"  {'First':<8}{'. '.join(first)}. This cannot be undone."] * bool(first)
    lacking = [switch for switch in hop["repositories"]["switches"] if switch["lacking"]]
    if lacking:
        repos = listed(repo for switch in lacking for repo in switch["lacking"])
        lines.append(f"  {'Lacks':<8}{repos}  {hosts_in_brief(host for each in lacking for host in each['hosts'])}")
    still = [row["check"] for row in hop["results"] if row["since"] and row["status"] in BLOCKING]
    lines += [f"  {'Still':<8}{listed(still)}, unless fixed by then."] * bool(still)
    if hop["avoid"]:
        ranges = listed((f"{first} to before {beyond}" for first, beyond in _stretches(hop["avoid"])), most=3)
        lines.append(f"  {'Avoid':<8}openshift-ansible {ranges}")
    return lines


def _stretches(avoid: List[Row]) -> List[List[str]]:
    """Join the overlapping ranges. They must be in order."""
    joined: List[List[str]] = []
    for each in avoid:
        if joined and numbers(each["from"]) <= numbers(joined[-1][1]):
            joined[-1][1] = max(joined[-1][1], each["before"], key=numbers)
        else:
            joined.append([each["from"], each["before"]])
    return joined


def _fitted(lines: List[str], room: int) -> List[str]:
    if len(lines) <= room:
        return lines
    return lines[: room - 1] + [f"{lines[room - 1]}  And {len(lines) - room} more in the plan."]

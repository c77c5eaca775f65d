# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A diagnosis as plain lines."""

from typing import Any, List, Mapping

from ..basics._finding import UNKNOWN, WARN
from ..basics._words import count, hosts_in_brief, listed
from ..diagnosis._confirming import faults, is_where_it_failed
from ._labelled import labelled
from ._terminal import printable

_HEADLINES = {
    "failed": "The run failed",
    "hang": "The log just ends: the run hung, was killed, or is still going",
    "interrupted": "The run was interrupted",
    "completed": "The run ended without a failure",
}
_MOST_LINES_QUOTED = 12
_LONGEST_LINE_QUOTED = 400
_MOST_OF_A_LIST = 4

Diagnosis = Mapping[str, Any]


def render(diagnosis: Diagnosis) -> List[str]:
    run = diagnosis["run"]
    which = [f"the last of {run['runs_in_log']} runs in the log"] * (run["runs_in_log"] > 1)
    which += [f"started {run['started']}"] * bool(run["started"])
    headline = f"DIAGNOSIS  {_HEADLINES[diagnosis['outcome']]}" + (f" ({', '.join(which)})" if which else "")
    return [printable(headline), "", *(_stop(diagnosis) if diagnosis["failed"] else []), *_the_rest(diagnosis), ""]


def confirmation(diagnosis: Diagnosis) -> List[str]:
    here = [row for row in faults(diagnosis) if is_where_it_failed(diagnosis, row)]
    unknown = [row for row in diagnosis["results"] if row["status"] == UNKNOWN]
    unanswered = {row["check"] for row in unknown if is_where_it_failed(diagnosis, row)}
    if here:
        word = "CONFIRMED" if diagnosis["cause"] and any(row["status"] != WARN for row in here) else "POSSIBLE CAUSE"
        return [f"{word}  {listed(diagnosis['confirmed'])} found a fault. The findings and their fixes are above."]
    if unanswered:
        return [f"NOT CONFIRMED  {listed(sorted(unanswered))} could not run. The reasons are above."]
    if faults(diagnosis):
        others = printable(hosts_in_brief(sorted({row["host"] for row in faults(diagnosis)})))
        return [f"NOT CONFIRMED  The checks find a fault only on {others}, where the run did not fail."]
    return ["NOT CONFIRMED  The checks do not find this fault now. It has gone, or is one that they cannot see."]


def _stop(diagnosis: Diagnosis) -> List[str]:
    play = f', in the play "{diagnosis["play"]}"' if diagnosis["play"] else ""
    suspects = [f"{each['cause']} ({', '.join(each['checks'])})" for each in diagnosis["suspects"][:_MOST_OF_A_LIST]]
    unknown = "Not known." + " Other failures of this task have had these causes:" * bool(suspects)
    no_check = ["No check finds this cause beforehand."] * bool(diagnosis["cause"])
    return [
        *labelled("Task", [f'"{diagnosis["task"]}"{play}' if diagnosis["task"] else "The log does not name it."]),
        *labelled("Hosts", [hosts_in_brief(diagnosis["hosts"])]),
        *labelled("Message", _quoted(diagnosis["message"]), wrap=False),
        *labelled("Cause", [diagnosis["cause"] or unknown, *suspects]),
        *labelled("Or", diagnosis["other_causes"][:_MOST_OF_A_LIST]),
        *labelled("Checks", [", ".join(diagnosis["checks"])] if diagnosis["checks"] else no_check),
        *labelled("Then", map(_in_brief, diagnosis["later_failures"][:_MOST_OF_A_LIST])),
    ]


def _the_rest(diagnosis: Diagnosis) -> List[str]:
    run, earlier, later = diagnosis["run"], diagnosis["earlier_failure"], diagnosis["later_error"]
    nothing = (
        "None of the upgrade's main steps is in the log." if run["has_plays"] else "Not known: give the whole log."
    )
    passed_over = count(run["errors_passed_over"], "error") + " that the playbooks ignored or rescued."
    return [
        *labelled("Done", [each[:_LONGEST_LINE_QUOTED] for each in diagnosis["already_done"]] or [nothing]),
        *labelled("Left", diagnosis["left_behind"]),
        *labelled("Again", diagnosis["run_again"]),
        *labelled("Skipped", [passed_over] * bool(run["errors_passed_over"])),
        *labelled("Before", ["An earlier run failed. " + _in_brief(earlier)] if earlier else []),
        *labelled("After", [f"A later command failed before any play: {_one_line(later)}"] if later else []),
    ]


def _quoted(message: str) -> List[str]:
    rows = [row.expandtabs(4) for row in message.split("\n") if row.strip()]
    rows = [row if len(row) <= _LONGEST_LINE_QUOTED else row[:_LONGEST_LINE_QUOTED] + "..." for row in rows]
    half = _MOST_LINES_QUOTED // 2
    return rows if len(rows) <= _MOST_LINES_QUOTED else [*rows[:half], "...", *rows[-half:]]


def _in_brief(failure: Diagnosis) -> str:
    where = " on " + hosts_in_brief(failure["hosts"]) if failure["hosts"] else ""
    task = f'"{failure["task"]}"' if failure["task"] else "Ansible"
    return f"{task}{where}: {failure['cause'] or _one_line(failure['message'])}"


def _one_line(message: str) -> str:
    return " ".join(message.split())[:_LONGEST_LINE_QUOTED]

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The verdict as plain lines, with equal findings grouped, and bounded in length however large the cluster."""

import re
from typing import Any, Dict, List, Mapping, Optional, Sequence, Tuple

from .._finding import FAIL, PASS, SKIPPED, UNKNOWN, WAIVED, WARN, WORST_FIRST
from .._words import count, hosts_in_brief

_MOST_LINES = 100
_MOST_BLOCKS_A_CHECK = 3
_LONGEST_LINE = 600
# Control characters, and those that reorder or hide text.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")

Row = Mapping[str, Any]


def printable(text: str) -> str:
    return _UNSAFE.sub(lambda match: match.group().encode("unicode_escape").decode("ascii"), text)


def headline(report: Mapping[str, Any]) -> str:
    word = "BLOCKED" if report["verdict"] == "blocked" else "PASSED" if report["complete"] else "PASSED IN PART"
    parts = [
        report["phase"].replace("_", " "),
        "{} -> {}".format(report["source"] or "?", report["target"]),
        "openshift-ansible " + (report["installer_version"] or "of unknown build"),
        count(report["host_count"], "host"),
    ]
    partial = " ({})".format("; ".join(report["left_out"])) if report["left_out"] else ""
    return printable("PRE-FLIGHT {}  {}{}".format(word, ", ".join(parts), partial))


def tally(report: Mapping[str, Any]) -> str:
    counts = report["counts"]
    waived = ", {} waived".format(counts[WAIVED]) if counts[WAIVED] else ""
    return "{} failed, {} unknown, {}{}, {} passed.".format(
        counts[FAIL], counts[UNKNOWN], count(counts[WARN], "warning"), waived, counts[PASS]
    )


def render(report: Mapping[str, Any], report_path: Optional[str] = None) -> List[str]:
    lines = ["Assumed  " + assumption for assumption in report["assumptions"]] + [""]
    rest: List[List[Row]] = []
    for blocks in _blocks_by_check(report["results"]):
        shown = blocks[:_MOST_BLOCKS_A_CHECK] if len(lines) < _MOST_LINES * 0.7 else []
        for rows in shown:
            lines += _block(rows) + [""]
        if len(shown) < len(blocks):
            rest.append([row for rows in blocks[len(shown) :] for row in rows])
    room = max(1, _MOST_LINES - len(lines))
    lines += [_title(rows) + "  (see the report)" for rows in rest[:room]]
    if rest[room:]:
        lines.append("... and {} in the report.".format(count(len(rest[room:]), "more check")))
    lines += [""] * bool(rest) + [tally(report) + ("  Report: " + report_path if report_path else "")]
    return [headline(report)] + [printable(line) for line in lines]


def _blocks_by_check(results: Sequence[Row]) -> List[List[List[Row]]]:
    """For each status and check, worst first, the sets of results that read the same."""
    checks: Dict[Tuple[str, str], Dict[Any, List[Row]]] = {}
    for row in results:
        if row["status"] not in (PASS, SKIPPED):
            wording = (row["summary"], row["evidence"].get("found"), row["breaks"], (row["remedy"] or {}).get("text"))
            checks.setdefault((row["status"], row["check"]), {}).setdefault(wording, []).append(row)
    return [list(checks[key].values()) for key in sorted(checks, key=lambda key: WORST_FIRST.index(key[0]))]


def _title(rows: Sequence[Row]) -> str:
    hosts = hosts_in_brief(row["host"] for row in rows if row["host"]) or "the cluster"
    return "{} {}  {}".format(rows[0]["status"].upper(), rows[0]["check"], hosts)


def _block(rows: Sequence[Row]) -> List[str]:
    row = rows[0]
    remedy = row["remedy"] or {}
    fields = [("Found", row["evidence"].get("found")), ("Breaks", row["breaks"]), ("Fix", remedy.get("text"))]
    lines = [_title(rows), "  " + row["summary"]] + ["  {:<8}{}".format(label, text) for label, text in fields if text]
    return [line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "..." for line in lines]

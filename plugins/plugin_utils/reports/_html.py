# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""report.html: one file that needs no network, and no script for anything but the grid and the copy buttons."""

import base64
import collections
import hashlib
import html
import json
import string
from pathlib import Path
from typing import Any, Dict, Iterable, List, Mapping, Optional, Sequence, Tuple

from ..basics._finding import BLOCKING, FAIL, PASS, SKIPPED, UNKNOWN, WAIVED, WARN, WORST_FIRST, Status
from ..basics._words import count, host_ranges, hosts_in_brief, listed
from ..judge._waivers import EXPIRED, NOT_CHECKED, UNNEEDED
from ._details import VERBATIM, Row, printable_lines, remedy_details, why_not_waived
from ._grid import packed
from ._terminal import headline

_PAGE = Path(__file__).parent / "page"
# Each status has a sign and a word, so that none is told by its colour alone.
_STATUSES = {
    FAIL: ("\u2715", "Failed"),
    UNKNOWN: ("?", "Unknown"),
    WARN: ("!", "Warning"),
    WAIVED: ("W", "Waived"),
    PASS: ("\u2713", "Passed"),
    SKIPPED: ("\u2013", "Skipped"),
}
_CHANGES = {"new": "New", "fixed": "Fixed", "unchanged": "Unchanged", "not_checked": "Not checked again"}
_IDLE_WAIVERS = {EXPIRED: "Expired", UNNEEDED: "No longer needed", NOT_CHECKED: "Not checked"}
# What is past these bounds is counted on the page, and can be read in the grid.
MOST_FIXES_A_CHECK = 10
_MOST_VARIANTS = 5
_MOST_RANGES = 20
_LONGEST_PRINTED_BLOCK = 1500

Report = Mapping[str, Any]


class _Markup(str):
    """Text that is HTML already. _tag escapes everything else."""


def render(report: Report) -> str:
    style, script = _asset("report.css"), _asset("report.js")
    problems = [row for row in report["results"] if row["status"] not in (PASS, SKIPPED)]
    waived = [row for row in problems if row["status"] == WAIVED]
    data = json.dumps(dict(packed(report), statuses=_STATUSES, verbatim=VERBATIM), separators=(",", ":"))
    return string.Template(_asset("report.html")).substitute(
        title=html.escape(headline(report)),
        verdict=_verdict(report, len(waived)),
        to_do=_to_do(report["fixes"], problems),
        changes=_changes(report["diff"]),
        waivers=_waivers(waived, report["waivers"]),
        legend=_tag("p", [_badge(status) for status in WORST_FIRST], class_="legend"),
        checks=_checks(report),
        data=data.replace("<", "\\u003c"),  # Or a host's text could close the element that holds it.
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
    )


def _asset(name: str) -> str:
    return (_PAGE / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode("utf-8")).digest()).decode("ascii")


def _verdict(report: Report, waived: int) -> _Markup:
    counts = report["counts"]
    if report["verdict"] == "blocked":
        tone, word = FAIL, "Blocked"
        causes = [(counts[FAIL], "failed"), (counts[UNKNOWN], "could not run")]
        meaning = listed(f"{count(number, 'check')} {what}" for number, what in causes if number) + "."
    elif report["complete"]:
        tone, word = PASS, "Passed"
        meaning = "No check blocks{0}.".format(f", with {count(waived, 'finding')} waived" if waived else "")
    else:
        tone, word, meaning = WARN, "Passed in part", "What was left out may still block."
    facts = [
        ("Phase", report["phase"].replace("_", " ").capitalize()),
        ("Release", f"{report['source'] or '?'} \u2192 {report['target']}"),
        ("openshift-ansible", report["installer_version"] or "Build not known"),
        ("Hosts", str(report["host_count"])),
        ("Probed", _moment(report["taken_at"])),
    ]
    notes: List[Tuple[str, Any]] = [("Partial run", "; ".join(report["left_out"]))] if report["left_out"] else []
    notes += [("Assumed", [_tag("p", each) for each in report["assumptions"]])] if report["assumptions"] else []
    tally = [_badge(status, str(counts[status])) for status in WORST_FIRST if counts[status]]
    notes.append(("Checks", _tag("p", tally, class_="legend")))
    if waived:
        notes.append(("Waivers", _tag("a", count(waived, "finding") + " waived", href="#waivers")))
    if report["diff"]:
        notes.append(("Changes", _tag("a", _changes_in_brief(report["diff"]), href="#changes")))
    return _tag(
        "header",
        _tag("p", "OpenShift upgrade checks", class_="product"),
        _tag("div", _tag("h1", word), _tag("p", meaning), class_="verdict " + tone),
        _fields(facts, "facts"),
        _fields(notes),
    )


def _to_do(fixes: Sequence[Row], problems: Sequence[Row]) -> _Markup:
    if not fixes:
        return _section("to-do", "To do", _tag("p", "Nothing in the checks that ran."))
    mended = [dict(row, text=(row["remedy"] or {}).get("text", "")) for row in problems]
    results = _grouped(mended, "check", "status", "text")
    items = []
    for (check, status), alike in _grouped(fixes, "check", "status").items():
        items += [_fix(fix, results.get((check, status, fix["text"]), [])) for fix in alike[:MOST_FIXES_A_CHECK]]
        rest = alike[MOST_FIXES_A_CHECK:]
        if rest:
            summary = f"And {len(rest)} more of this check, each with its own fix."
            hosts = [host for fix in rest for host in fix["hosts"]]
            text = "Open these hosts under Results by host, or read report.json."
            items.append(_fix({"check": check, "status": status, "summary": summary, "hosts": hosts, "text": text}, []))
    blocking = sum(fix["status"] in BLOCKING for fix in fixes)
    lead = f"Worst first: {blocking} blocking, {len(fixes) - blocking} advisory."
    return _section("to-do", "To do", _tag("p", lead, class_="quiet"), _tag("ol", items))


def _fix(fix: Row, rows: Sequence[Row]) -> _Markup:
    differing = any(row["summary"] != fix["summary"] for row in rows)
    fields: List[Tuple[str, Any]] = [
        ("Where", _where(fix["hosts"])),
        ("By host", differing and _variants([(row["summary"], row["host"]) for row in rows])),
        ("Found", _variants([(row["evidence"].get("found"), row["host"]) for row in rows])),
        ("Breaks", _variants([(row["breaks"], row["host"]) for row in rows])),
        ("Waiver", _variants([(why_not_waived(row), row["host"]) for row in rows])),
    ]
    for label, text in remedy_details(fix):
        shown = _block(text) if label in VERBATIM else _tag("strong" if label == "Disrupts" else "p", text)
        fields.append((label, shown))
    return _tag(
        "li",
        _tag("p", _badge(fix["status"]), _tag("code", fix["check"]), class_="kind"),
        _tag("h3", fix["summary"]),
        _fields([(label, value) for label, value in fields if value]),
        class_=fix["status"],
    )


def _variants(said: Sequence[Tuple[Optional[str], Optional[str]]]) -> List[_Markup]:
    """One text if all the hosts agree, or else each text with its hosts."""
    hosts: Dict[str, List[str]] = {}
    for text, host in said:
        hosts.setdefault(str(text or ""), []).append(host or "the cluster")
    texts = [text for text in hosts if text]
    if len(hosts) == 1:
        return [_tag("p", text) for text in texts]
    lines = [
        _tag("p", text, " ", _tag("span", "on " + hosts_in_brief(hosts[text]), class_="quiet"))
        for text in texts[:_MOST_VARIANTS]
    ]
    return lines + _more(len(texts) - _MOST_VARIANTS)


def _block(text: str) -> _Markup:
    long = len(text) > _LONGEST_PRINTED_BLOCK
    return _tag("div", _tag("pre", _tag("code", text), tabindex="0"), class_="block long" if long else "block")


def _changes(diff: Optional[Row]) -> str:
    if not diff:
        return ""
    lead = f"Compared with the run of {_moment(diff['baseline_taken_at'])}: {_changes_in_brief(diff)}."
    parts = []
    for kind in filter(diff.get, _CHANGES):
        lines = []
        for (check, status), rows in _grouped(diff[kind], "check", "status").items():
            summaries = _variants([(row["summary"], row["host"]) for row in rows])
            lines.append([_badge(status), _tag("code", check), _where(row["host"] for row in rows), summaries])
        headings = ["Status" if kind in ("new", "unchanged") else "Was", "Check", "Where", "Finding"]
        parts.append(_tag("div", _tag("h3", _CHANGES[kind]), _table(headings, lines), id=kind))
    return _section("changes", "What changed", _tag("p", lead, class_="quiet"), parts)


def _changes_in_brief(diff: Row) -> str:
    kinds = [kind for kind in _CHANGES if kind != "not_checked" or diff[kind]]
    return ", ".join(f"{len(diff[kind])} {_CHANGES[kind].lower()}" for kind in kinds)


def _waivers(waived: Sequence[Row], waivers: Sequence[Row]) -> str:
    terms = [dict(row, **row["waiver"]) for row in waived]  # With the status that each would have had.
    lines = [
        [
            _badge(status),
            [_tag("code", check), _variants([(row["summary"], row["host"]) for row in rows])],
            _where(row["host"] for row in rows),
            _reason(reason, expires),
        ]
        for (check, status, reason, expires), rows in _grouped(terms, "check", "status", "reason", "expires").items()
    ]
    idle = [
        [
            _tag("strong", _IDLE_WAIVERS[waiver["state"]]),
            _tag("code", waiver["check"]),
            _where(waiver["hosts"]) if waiver["hosts"] else "Everywhere",
            _reason(waiver["reason"], waiver["expires"]),
        ]
        for waiver in waivers
        if waiver["state"] in _IDLE_WAIVERS
    ]
    parts = [_table(["Would be", "Finding", "Where", "Reason"], lines)] if lines else []
    if idle:
        parts += [_tag("h3", "Waivers that cover nothing"), _table(["State", "Check", "Where", "Reason"], idle)]
    return _section("waivers", "Waivers", parts) if parts else ""


def _reason(reason: str, expires: Optional[str]) -> List[_Markup]:
    return [_tag("p", reason), _tag("p", "Until " + expires if expires else "No expiry", class_="quiet")]


def _checks(report: Report) -> _Markup:
    tallies: Dict[str, Dict[str, int]] = {}
    for (check, status), number in collections.Counter((r["check"], r["status"]) for r in report["results"]).items():
        tallies.setdefault(check, {})[status] = number
    lines = []
    for check, tally in sorted(tallies.items(), key=lambda pair: min(map(WORST_FIRST.index, pair[1]))):
        statuses = [status for status in WORST_FIRST if status in tally]
        results = ", ".join(f"{tally[status]} {_STATUSES[status][1].lower()}" for status in statuses)
        lines.append([_badge(statuses[0]), _tag("code", check), results, report["checks"].get(check, "")])
    return _section("checks", "What was checked", _table(["Worst", "Check", "Results", "Passes when"], lines))


def _grouped(rows: Iterable[Row], *keys: str) -> Dict[Tuple[Any, ...], List[Row]]:
    groups: Dict[Tuple[Any, ...], List[Row]] = {}
    for row in rows:
        groups.setdefault(tuple(row[key] for key in keys), []).append(row)
    return groups


def _where(hosts: Iterable[Optional[str]]) -> List[_Markup]:
    names = {host for host in hosts if host}
    ranges = host_ranges(names)
    total = f"{count(len(names), 'host')}: " if len(names) > 1 else ""
    line = _tag("p", total, ", ".join(ranges[:_MOST_RANGES]) or "The whole cluster")
    return [line] + _more(len(ranges) - _MOST_RANGES)


def _more(number: int) -> List[_Markup]:
    return [_tag("p", f"And {number} more, under Results by host.", class_="quiet")] if number > 0 else []


def _moment(stamp: str) -> str:
    return stamp.replace("T", " ").replace("Z", " UTC")


def _badge(status: Status, number: str = "") -> _Markup:
    sign, word = _STATUSES[status]
    label = f"{number} {word.lower()}" if number else word
    label += "s" if status == WARN and number not in ("", "1") else ""
    return _tag("span", _tag("span", sign, class_="sign", aria_hidden="true"), label, class_="badge " + status)


def _fields(fields: Iterable[Tuple[str, Any]], kind: str = "fields") -> _Markup:
    return _tag("dl", [_tag("div", _tag("dt", label), _tag("dd", value)) for label, value in fields], class_=kind)


def _table(headings: Sequence[str], lines: Iterable[Sequence[Any]]) -> _Markup:
    head = _tag("thead", _tag("tr", [_tag("th", heading, scope="col") for heading in headings]))
    body = _tag("tbody", [_tag("tr", [_tag("td", cell) for cell in line]) for line in lines])
    return _tag("table", head, body, class_="list")


def _section(name: str, heading: str, *content: Any) -> _Markup:
    return _tag("section", _tag("h2", heading), list(content), id=name)


def _tag(name: str, *content: Any, **attributes: str) -> _Markup:
    """Content is text, markup, or lists of them. Keywords such as class_ and aria_hidden name attributes."""
    pairs = "".join(
        ' {0}="{1}"'.format(key.rstrip("_").replace("_", "-"), html.escape(value)) for key, value in attributes.items()
    )
    return _Markup(f"<{name}{pairs}>{_escaped(list(content))}</{name}>")


def _escaped(content: Any) -> str:
    if isinstance(content, list):
        return "".join(map(_escaped, content))
    return content if isinstance(content, _Markup) else html.escape(printable_lines(content))

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The plan as Markdown, to paste into a change request."""

import re
from typing import Any, Dict, Iterable, Iterator, List, Mapping, Sequence

from ..basics._finding import BLOCKING, WAIVED, WARN
from ..basics._words import count, host_ranges, hosts_in_brief, listed
from ._plan_words import at_target, end_of_the_line, grouped, hop_title, new_findings, route, tally, where
from ._terminal import printable

Row = Mapping[str, Any]
Blocks = Iterator[str]

# An underscore inside a word, and a bracket that opens no link, mean nothing to Markdown.
_MARKUP = re.compile(r"[\\`*<|~&#@$]|(?<!\w)_|_(?!\w)|\](?=[(\[:])|(?<=:)/(?=/)")
_MOST_VALUES = 3
_CODE = re.compile(r"`([^`|]+)`")
_NO_RETURN = (
    "> **Point of no return.** Up to here, the cluster runs as before. Once the next step's playbook has started, only "
    "the way back undoes it, which takes the whole cluster offline."
)


def render(plan: Row) -> str:
    return "\n\n".join(filter(None, _plan(plan))) + "\n"


def _plan(plan: Row) -> Blocks:
    if not plan["hops"]:
        yield _text(at_target(plan))
        return
    yield "# " + _text(f"Upgrade plan for {plan['cluster']}: {route(plan)}")
    yield _text(
        f"{count(plan['host_count'], 'host')}, {plan['deployment_type']}, read at {plan['taken_at']}: {tally(plan)}. "
        "Each hop is judged on today's cluster as that hop will find it. Only its own gate can pass it."
    )
    yield _text(end_of_the_line(plan))
    yield _items([f"Incomplete: {each}." for each in plan["left_out"]] + plan["assumptions"])
    yield _table(["Hop", "openshift-ansible", "Ansible", "Blockers", "One-way steps"], map(_overview, plan["hops"]))
    for hop in plan["hops"]:
        yield "## " + _text(hop_title(hop))
        for section in (_tools, _blockers, _warnings, _steps, _way_back, _mirror, _limits):
            yield from section(hop)


def _overview(hop: Row) -> List[str]:
    one_way = "; ".join(step["title"] for step in hop["steps"] if step["kind"] == "one_way")
    blockers = listed(rows[0]["check"] for rows in new_findings(hop))
    return [hop_title(hop), hop["installer"], hop["ansible"], blockers or "none known", one_way or "none"]


def _tools(hop: Row) -> Blocks:
    accepted = "from {from} to before {before}".format(**hop["ansible_range"])
    use = f"Use openshift-ansible {hop['installer']} with Ansible {hop['ansible']}. It accepts Ansible {accepted}."
    yield _text(" ".join([use, *hop["notes"]]))
    if hop["avoid"]:
        yield "Avoid these builds on this cluster:"
        yield _table(["From", "Before", "Check", "Hosts", "Why"], map(_avoided, hop["avoid"]))


def _avoided(entry: Row) -> List[str]:
    why = " ".join(filter(None, [entry["summary"], entry["breaks"]]))
    return [entry["from"], entry["before"], entry["check"], hosts_in_brief(entry["hosts"]) or "the cluster", why]


def _blockers(hop: Row) -> Blocks:
    yield "### What will block it"
    groups = new_findings(hop)
    fixes = {(fix["check"], fix["status"], fix["text"], fix["phase"]): fix for fix in hop["fixes"]}
    steps = {step.get("mends"): step["title"] for step in hop["steps"] if step["kind"] == "one_way"}
    for rows in groups:
        row, text = rows[0], (rows[0]["remedy"] or {}).get("text")
        yield f"**{row['status'].upper()} {_text(row['check'])}** on {_text(where(rows))}: {_text(row['summary'])}"
        fix = f'the step "{steps[row["check"]]}" below.' if row["check"] in steps else text
        fields = {
            "Found": _found(rows),
            "Breaks": row["breaks"],
            "Fix": fix,
            "Repair": (row["remedy"] or {}).get("steps") and "This hop's check writes the steps for it.",
            "Note": (row["remedy"] or {}).get("disrupts"),
        }
        yield _items(f"{label}: {value}" for label, value in fields.items() if value)
        for phase in dict.fromkeys(each["phase"] for each in rows):
            yield _block("sh", fixes.pop((row["check"], row["status"], text, phase), {}).get("commands", []))
    still = grouped(row for row in hop["results"] if row["since"] and row["status"] in BLOCKING)
    if still:
        yield "These block an earlier hop, and this one too unless they have been mended:"
        yield _items(f"{rows[0]['check']} on {where(rows)}: see the hop to {rows[0]['since']}." for rows in still)
    if not (groups or still):
        yield "Nothing that can be seen today."


def _found(rows: Sequence[Row]) -> str:
    values = list(dict.fromkeys(filter(None, (row["evidence"].get("found") for row in rows))))
    return "; ".join(values[:_MOST_VALUES] + ["..."] * (len(values) > _MOST_VALUES))


def _warnings(hop: Row) -> Blocks:
    groups = new_findings(hop, [WARN, WAIVED])
    if groups:
        yield "### Warnings and waived findings"
        yield _table(["Check", "Hosts", "Finding", "What to do"], map(_warning, groups))


def _warning(rows: Sequence[Row]) -> List[str]:
    row = rows[0]
    found = _found(rows)
    advice = "Waived: " + row["waiver"]["reason"] if row["status"] == WAIVED else (row["remedy"] or {}).get("text", "")
    return [row["check"], where(rows), row["summary"] + (f" ({found})" if found else ""), advice]


def _steps(hop: Row) -> Blocks:
    yield "### Steps"
    for number, step in enumerate(hop["steps"], 1):
        if step.get("point_of_no_return"):
            yield _NO_RETURN
        yield _heading(number, step)
        if step["kind"] == "inventory":
            yield _items(_edit(edit) for edit in hop["inventory"])
            yield _block("ini", _ini_lines(hop["inventory"]))
        if step["kind"] == "upgrade":
            yield from _changes(hop["changes"][step["phase"]])
        yield _block("sh", step["commands"])


def _heading(number: int, step: Row) -> str:
    one_way = " (cannot be undone)" if step["kind"] == "one_way" else ""
    return f"**{number}. {_text(step['title'])}{one_way}.** {_text(step['text'])}".rstrip()


def _way_back(hop: Row) -> Blocks:
    yield "### The way back"
    yield (
        "Take these steps only to give the hop up. They need the backup from before its control plane phase, and lose "
        "all that was stored in etcd since. Go on only when a command has succeeded on every host."
    )
    for number, step in enumerate(hop["way_back"], 1):
        yield _heading(number, step)
        yield _block("sh", step["commands"])


def _edit(edit: Row) -> str:
    hosts = f" For {_all_of(edit['hosts'])}." if edit["hosts"] and not edit["check"] else ""
    return f"{edit['text']}{hosts} {edit['reason']}"


def _ini_lines(edits: Iterable[Row]) -> List[str]:
    sections: Dict[str, Dict[str, None]] = {}
    for edit in edits:
        for line in edit["lines"]:
            if line.startswith("["):
                section = sections.setdefault(line, {})
            section[line] = None
    return [line for section in sections.values() for line in section]


def _changes(summary: Any) -> Blocks:
    if not summary:
        return
    rows = [
        [
            _all_of(entry["hosts"]),
            f"{entry['from'] or '?'} -> {entry['to']}" if entry["to"] else "stays",
            ", ".join(entry["restarts"] + [f"perhaps {each}" for each in entry["may_restart"]]),
            ", ".join(["drained"] * entry["drained"] + ["rebooted"] * entry["reboots"]) or "no",
        ]
        for entry in summary["hosts"]
    ]
    yield _table(["Hosts", "Version", "Restarts", "Drained or rebooted"], rows) if rows else ""
    yield _text(" ".join(summary["notes"]))


def _mirror(hop: Row) -> Blocks:
    yield "### To mirror, without internet access"
    yield _text(
        f"These repositories: {', '.join(hop['mirror']['repositories'])}. Keep the earlier release's for the way back. "
        "The playbooks ask them for these rpms, and for what those depend on:"
    )
    yield _block("", hop["mirror"]["rpms"])
    yield "These images. `sh mirror-images.sh copy`, beside this plan, copies them with skopeo:"
    yield _block("", hop["images"])


def _limits(hop: Row) -> Blocks:
    yield "### What was projected"
    yield _items(hop["projected"])
    if hop["not_known"]:
        yield "### What cannot be known yet"
        yield _items(
            (f"{', '.join(entry['checks'])}: " if entry["checks"] else "") + entry["reason"]
            for entry in hop["not_known"]
        )


def _all_of(hosts: Iterable[str]) -> str:
    return ", ".join(host_ranges(hosts))


def _text(text: str) -> str:
    """One line in which nothing is markup, but for what is between backticks."""
    parts = _CODE.split(printable(text))
    return "".join(f"`{part}`" if place % 2 else _MARKUP.sub(r"\\\g<0>", part) for place, part in enumerate(parts))


def _items(texts: Iterable[str]) -> str:
    return "\n".join("- " + _text(text) for text in texts)


def _table(titles: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [list(titles), ["---"] * len(titles), *([_text(cell) for cell in row] for row in rows)]
    return "\n".join("| " + " | ".join(line) + " |" for line in lines)


def _block(language: str, lines: Sequence[str]) -> str:
    text = "\n".join(map(printable, lines))
    fence = "`" * max([3] + [len(run) + 1 for run in re.findall("`+", text)])
    return f"{fence}{language}\n{text}\n{fence}" if lines else ""

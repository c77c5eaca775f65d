# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Prints docs/upstream-map.md, from the map and from the counted tasks."""

import csv
from collections import Counter
from pathlib import Path
from typing import Dict, Iterable, List, Sequence

from plugins.plugin_utils.judge._catalogue import CHECKS
from plugins.plugin_utils.upstream._entry import Entry, Topic, Why
from plugins.plugin_utils.upstream._health_checks import HEALTH_CHECKS, HealthCheck
from plugins.plugin_utils.upstream._map import ABORTS, DAMAGE, task_names

Row = Dict[str, str]

_COUNTED = Path(__file__).resolve().parent.parent / "tests/upstream/aborts/counted"
_IN_FULL, _IN_PART = "A check for each known cause", "A check for some causes"
_MOST_NAMES = 2

_PAGE = """\
# What stops openshift-ansible, and the check that foresees it

<!-- Generated from plugins/plugin_utils/upstream/ by `make docs`. -->

Use this page to go from an error of openshift-ansible's to the check that reports its cause beforehand, and to see what
a pass does not rule out. The mapping is model-labelled, from upstream's source. [`diagnose`](diagnose.md) looks a log
up in it.

## Counts

Tasks on the path of `upgrade_control_plane.yml` and `upgrade_nodes.yml` that can stop the run:

{stops}

Tasks that can succeed and destroy something:

{destroys}

| Words | Mean |
|---|---|
| No check yet | The hosts, the API or the inventory show it beforehand, and nothing looks. |
| Cannot be seen | Only doing the step shows it. |
| Intended | What is lost is the installer's own, or the inventory asks for its removal. |
| Cannot happen | The task is on the path, but an upgrade skips it or always satisfies it. |
| Builds | openshift-ansible's, such as 3.10.36. "In 3.10" says only that the last build of 3.10 has such a task. |

Tasks do not weigh alike: one test of the inventory has many causes, and one full /tmp stops a hundred tasks.

{topics}

## openshift_health_checker

An upgrade runs only the first three. `openshift_disable_check` waives those marked "yes"; see [waivers](waivers.md).

{health_checks}

## How the tasks are counted

```
.tools/dev/bin/python -m tests.upstream.aborts ../openshift-ansible
```

The command reads a checkout, follows both playbooks through imports, includes, roles, their dependencies and notified
handlers, and writes `tests/upstream/aborts/counted/<build>.tsv`. The tests hold the map to those tables.

- A task counts once for its place in a file, however often it runs. A play's gathering of facts counts as a task.
- Every `when` is taken to hold, unless it tests a switch that the playbooks themselves pass. So the count includes
  optional components, and an include with a computed name stands for every file that it might be.
- Left out are tasks whose failure is ignored or rescued, and those that only print, `stat` or set constants. A `when`
  or a loop that names an undefined variable can stop any task, and is not counted.
- A task destroys something if it overwrites, edits or removes a file outside a temporary folder, removes a package, or
  applies, replaces or deletes an object.
- Tasks of one name in one file share their entries. One with several causes and no check counts under its gravest gap.
- Earlier builds are not counted. The map has those of their aborts that a check was written for.
"""


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| {} |".format(" | ".join(str(cell).replace("|", r"\|") for cell in row)) for row in [head, *rows]]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def _counted() -> Dict[str, List[Row]]:
    paths = sorted(_COUNTED.glob("*.tsv"), key=lambda path: [int(part) for part in path.stem.split(".")])
    return {path.stem: list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t")) for path in paths}


def _names(entry: Entry, row: Row) -> bool:
    return row["task"] in entry.tasks.get(row["file"], ())


def standing(entries: Sequence[Entry]) -> str:
    """How far the checks cover a task that has these entries."""
    gaps = {entry.reason.why for entry in entries if entry.reason}
    if any(entry.checks for entry in entries):
        return _IN_PART if gaps & {Why.NO_CHECK_YET, Why.CANNOT_BE_SEEN} else _IN_FULL
    return next(why.value for why in Why if why in gaps)


def _counts(counted: Dict[str, List[Row]], column: str, topics: Sequence[Topic]) -> str:
    entries = [entry for topic in topics for entry in topic.entries]
    tallies = [
        Counter(standing([entry for entry in entries if _names(entry, row)]) for row in rows if row[column])
        for rows in counted.values()
    ]
    labels = [_IN_FULL, _IN_PART, *(why.value for why in Why)]
    rows = [[label, *(each[label] for each in tallies)] for label in labels if any(each[label] for each in tallies)]
    return _table(["Tasks", *counted], [["Counted", *(sum(each.values()) for each in tallies)], *rows])


def _task_cell(entry: Entry) -> str:
    """A few names stand for the rest."""
    names = task_names(entry)
    shown = [f'"{name}"' for name in names[:_MOST_NAMES]]
    return ", ".join(shown) + (f" and {len(names) - len(shown)} more" if names[_MOST_NAMES:] else "")


def _builds_cell(entry: Entry, counted: Dict[str, List[Row]]) -> str:
    releases = [build.rpartition(".")[0] for build, rows in counted.items() if any(_names(entry, row) for row in rows)]
    return entry.builds or ("in " + ", ".join(releases) if releases else "")


def _code(names: Sequence[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _check_cell(entry: Entry) -> str:
    if not entry.reason:
        return _code(entry.checks)
    label = entry.reason.why.value
    if entry.checks:
        return f"{_code(entry.checks)}. **The rest: {label.lower()}.** {entry.reason.text}"
    return f"**{label}.** {entry.reason.text}"


def _section(topic: Topic, counted: Dict[str, List[Row]]) -> str:
    head = ["What happens" if topic is DAMAGE else "The upgrade stops when", "At", "Builds", "Check"]
    rows = [[each.cause, _task_cell(each), _builds_cell(each, counted), _check_cell(each)] for each in topic.entries]
    return f"## {topic.title}\n\n{_table(head, rows)}"


def _health_check(health: HealthCheck) -> List[str]:
    waived = any(set(health.names) & set(check.waived_by) for check in CHECKS)
    waiver = ("yes" if waived else "no") if health.checks else ""
    return [_code(health.names), _code(health.checks) or "none", waiver, health.note]


def page() -> str:
    counted = _counted()
    return _PAGE.format(
        stops=_counts(counted, "stops", ABORTS),
        destroys=_counts(counted, "destroys", [DAMAGE]),
        topics="\n\n".join(_section(topic, counted) for topic in [*ABORTS, DAMAGE]),
        health_checks=_table(
            ["Health check", "Check", "Waived by its name", "Note"], map(_health_check, HEALTH_CHECKS)
        ),
    )


if __name__ == "__main__":
    print(page(), end="")

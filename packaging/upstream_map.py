# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Prints docs/upstream-map.md, from the recorded causes and the counted tasks."""

from collections import Counter
from typing import Any, Iterable, List, Mapping, Sequence

from plugins.plugin_utils.basics._knowledge import Section, sections
from plugins.plugin_utils.judge._catalogue import CHECKS
from plugins.plugin_utils.upstream._causes import TOPICS, Cause, Why
from plugins.plugin_utils.upstream._map import ABORTS, CAUSES, DAMAGE, task_names
from tests.upstream.aborts.record import builds_with, recorded

Counted = Mapping[str, Sequence[Any]]  # The rows of the counted tasks, by build.

_IN_FULL, _IN_PART = "A check", "A check for a part"
_MOST_NAMES = 2

_PAGE = """\
# What stops openshift-ansible, and the check that foresees it

<!-- Generated from plugins/plugin_utils/knowledge/ by `make docs`. -->

Use this page to go from an error in openshift-ansible to the check that reports its cause beforehand, and to see what
a pass does not rule out. The mapping is model-labelled, from upstream's source. [`diagnose`](diagnose.md) looks a log
up in it.

## Counts

Each cause counts once, however many tasks it can stop. A build's column counts the causes that have a task in that
build's `upgrade_control_plane.yml` or `upgrade_nodes.yml`.

Causes that stop the run:

{stops}

Causes of damage, where the tasks succeed and destroy something:

{destroys}

| Words | Mean |
|---|---|
| A check for a part | A check foresees some forms of the cause. Its row below says what is left. |
| No check yet | The hosts, the API or the inventory show the cause beforehand, but no check looks for it. |
| Cannot be seen | The cause shows only when the task runs. |
| Intended | What is lost is the installer's own, or the inventory asks for its removal. |
| Cannot happen | The task is on the path, but an upgrade skips it or always satisfies it. |
| Builds | openshift-ansible's, such as 3.10.36. "In 3.10" says only that the last build of 3.10 has such a task. |

Causes are not equally broad or equally likely, so a share of these counts is not a share of failed upgrades.

{topics}

## openshift_health_checker

An upgrade runs only the first three. `openshift_disable_check` waives those marked "yes"; see [waivers](waivers.md).

{health_checks}

## How the tasks are counted

```
.tools/dev/bin/python -m tests.upstream.aborts ../openshift-ansible
```

The command reads a checkout, follows both playbooks through imports, includes, roles, their dependencies and notified
handlers, and writes `tests/upstream/aborts/counted/<build>.tsv`. A test fails if a counted task has no recorded cause.

- A task counts once for its place in a file, however often it runs. A play's gathering of facts counts as a task.
- Every `when` is taken to hold, unless it tests a switch that the playbooks themselves pass. So the count includes
  optional components, and an include with a computed name stands for every file that it might be.
- Left out are tasks whose failure is ignored or rescued, and those that only print, `stat` or set constants. A `when`
  or a loop that names an undefined variable can stop any task, and is not counted.
- A task destroys something if it overwrites, edits or removes a file outside a temporary folder, removes a package, or
  applies, replaces or deletes an object.
- Tasks of one name in one file share their causes.
- Earlier builds are not counted. Their aborts are recorded only where a check was written for them.
"""


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| {} |".format(" | ".join(str(cell).replace("|", r"\|") for cell in row)) for row in [head, *rows]]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def standing(cause: Cause) -> str:
    """How far the checks cover a cause."""
    if cause.reason and not cause.checks:
        return cause.reason.why.value
    return _IN_PART if cause.reason and cause.reason.why in (Why.NO_CHECK_YET, Why.CANNOT_BE_SEEN) else _IN_FULL


def counts(causes: Sequence[Cause], counted: Counted) -> str:
    by_build = [[cause for cause in causes if build in builds_with(cause.tasks, counted)] for build in counted]
    tallies = [Counter(map(standing, column)) for column in [causes, *by_build]]
    labels = [_IN_FULL, _IN_PART, *(why.value for why in Why)]
    rows = [[label, *(tally[label] for tally in tallies)] for label in labels if tallies[0][label]]
    return _table(["Causes", "Any build", *counted], [["Recorded", *(sum(each.values()) for each in tallies)], *rows])


def _task_cell(cause: Cause) -> str:
    """The first few names, and how many more there are."""
    names = task_names(cause)
    shown = [f'"{name}"' for name in names[:_MOST_NAMES]]
    return ", ".join(shown) + (f" and {len(names) - len(shown)} more" if names[_MOST_NAMES:] else "")


def _builds_cell(cause: Cause, counted: Counted) -> str:
    releases = [build.rpartition(".")[0] for build in builds_with(cause.tasks, counted)]
    return cause.builds or ("in " + ", ".join(releases) if releases else "")


def _code(names: Sequence[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _check_cell(cause: Cause) -> str:
    if not cause.reason:
        return _code(cause.checks)
    label = cause.reason.why.value
    if cause.checks:
        return f"{_code(cause.checks)}. **The rest: {label.lower()}.** {cause.reason.text}"
    return f"**{label}.** {cause.reason.text}"


def _section(topic: str, counted: Counted) -> str:
    head = ["What happens" if topic == "damage" else "The upgrade stops when", "At", "Builds", "Check"]
    causes = [cause for cause in CAUSES if cause.topic == topic]
    rows = [[each.text, _task_cell(each), _builds_cell(each, counted), _check_cell(each)] for each in causes]
    return f"## {TOPICS[topic]}\n\n{_table(head, rows)}"


def _health_check(section: Section) -> List[str]:
    names, checks = section.name.split(), section.text("checks").split()
    waived = any(set(names) & set(check.waived_by) for check in CHECKS)
    waiver = ("yes" if waived else "no") if checks else ""
    return [_code(names), _code(checks) or "none", waiver, section.text("note")]


def page() -> str:
    counted, health_checks = recorded(), sections("health_check").values()
    return _PAGE.format(
        stops=counts(ABORTS, counted),
        destroys=counts(DAMAGE, counted),
        topics="\n\n".join(_section(topic, counted) for topic in TOPICS),
        health_checks=_table(
            ["Health check", "Check", "Waived by its name", "Note"],
            map(_health_check, health_checks),
        ),
    )


if __name__ == "__main__":
    print(page(), end="")

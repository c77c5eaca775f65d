"""The counted tasks of each build, kept as a table so that the tests need no openshift-ansible."""

import csv
from pathlib import Path
from typing import NamedTuple

from . import kinds
from .walk import Walk

COUNTED = Path(__file__).parent / "counted"
_ENTRY_POINTS = ("upgrade_control_plane.yml", "upgrade_nodes.yml")


class Row(NamedTuple):
    file: str
    line: int
    stops: str  # Empty if the task cannot stop the run.
    destroys: str
    task: str


def build_of(tree: Path) -> str:
    return (tree / ".tito/packages/openshift-ansible").read_text().partition("-")[0]


def count(tree: Path) -> list:
    release = "_".join(build_of(tree).split(".")[:2])
    walk = Walk(tree)
    for name in _ENTRY_POINTS:
        walk.playbook(tree / f"playbooks/byo/openshift-cluster/upgrades/v{release}" / name)
    rows = [
        Row(task.file, task.body.line, kinds.stops(task) or "", kinds.destroys(task) or "", task.name)
        for task in walk.tasks.values()
    ]
    return sorted(row for row in rows if row.stops or row.destroys)


def save(path: Path, rows) -> None:
    with path.open("w", encoding="utf-8", newline="") as table:
        csv.writer(table, delimiter="\t", lineterminator="\n").writerows([Row._fields, *rows])


def load(path: Path) -> list:
    with path.open(encoding="utf-8", newline="") as table:
        return [Row(**{**row, "line": int(row["line"])}) for row in csv.DictReader(table, delimiter="\t")]


def recorded() -> dict:
    """The rows of each build, oldest first."""
    paths = sorted(COUNTED.glob("*.tsv"), key=lambda path: [int(part) for part in path.stem.split(".")])
    return {path.stem: load(path) for path in paths}


def builds_with(tasks, counted) -> list:
    """The counted builds that have one of a cause's tasks."""
    return [build for build, rows in counted.items() if any(row.task in tasks.get(row.file, ()) for row in rows)]

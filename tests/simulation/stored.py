"""Simulated runs that leave their files, and the operations that read those files."""

import json
from functools import cache
from pathlib import Path

import jsonschema

from plugins.plugin_utils.glue._playbooks import write_playbooks
from plugins.plugin_utils.use_cases._replay import replay
from plugins.plugin_utils.use_cases._verdict import judge_and_store, outcome
from tests.lab.paths import CHECKOUT
from tests.simulation.snapshot import simulate


def store(cluster, folder, taken_at=None, **settings):
    snapshot = simulate(cluster, **settings)
    write_playbooks(outcome(judge_and_store(snapshot | {"taken_at": taken_at or snapshot["taken_at"]}, str(folder))))
    return folder


def read(folder, name="report.json"):
    return json.loads(Path(folder, name).read_text())


def anywhere(report):
    """The report without the commands that name its own folder's repair.yml."""
    if isinstance(report, dict):
        return {key: anywhere(value) for key, value in report.items()}
    if isinstance(report, list):
        return [anywhere(item) for item in report if not (isinstance(item, str) and "/repair.yml" in item)]
    return report


def replayed(snapshot, folder, **settings):
    """The report of a replay into this folder."""
    locations = [str(each) for each in snapshot] if isinstance(snapshot, list) else str(snapshot)
    write_playbooks(replay({"snapshot": locations, "report_dir": str(folder), **settings}))
    return read(folder)


@cache
def schema(name):
    return jsonschema.Draft202012Validator(read(CHECKOUT / "docs/schemas", f"{name}.schema.json"))


def validate(folder):
    for name in ("report", "snapshot"):
        schema(name).validate(read(folder, f"{name}.json"))

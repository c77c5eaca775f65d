"""Simulated runs that leave their files, and the operations that read those files."""

import json
from functools import cache
from pathlib import Path

import jsonschema

from plugins.plugin_utils.glue._playbooks import playbook_text
from plugins.plugin_utils.use_cases._replay import replay
from plugins.plugin_utils.use_cases._verdict import judge_and_store
from tests.lab.paths import CHECKOUT
from tests.simulation.snapshot import simulate


def without_inventory(question):
    """The glue's answers where the inventory's files are not at hand."""
    if "playbook" in question:
        return {"text": playbook_text(question["playbook"])}
    return {"by_hand": ["The inventory is not here."] * len(question["findings"]), "set_in": None}


def store(cluster, folder, taken_at=None, **settings):
    snapshot = simulate(cluster, **settings)
    judge_and_store(snapshot | {"taken_at": taken_at or snapshot["taken_at"]}, str(folder), without_inventory)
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
    replay({"snapshot": locations, "report_dir": str(folder), **settings}, ask_glue=without_inventory)
    return read(folder)


@cache
def schema(name):
    return jsonschema.Draft202012Validator(read(CHECKOUT / "docs/schemas", f"{name}.schema.json"))


def validate(folder):
    for name in ("report", "snapshot"):
        schema(name).validate(read(folder, f"{name}.json"))

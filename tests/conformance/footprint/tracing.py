"""Runs the installer on a healthy cluster, and keeps what each task evaluated and what differs afterwards."""

import json

from tests.conformance.equipment import equipped
from tests.conformance.footprint.states import differences, state_of
from tests.conformance.installer import LabFailure, run_installer
from tests.lab.live import running


def trace(case, tree, folder):
    """Write tasks.jsonl, differences.json and the log into the folder. They quote the installer, and stay there."""
    folder.mkdir(parents=True, exist_ok=True)
    with running(equipped(case.cluster())) as live:
        tasks = live.folder / "tasks.jsonl"
        before = state_of(live)
        tracing = {"ANSIBLE_STRATEGY": "tracing", "CONFORMANCE_TRACE": str(tasks)}
        result, _run = run_installer(live, tree, tree.playbook(case.phase), case.ansible, [], True, tracing)
        (folder / "log").write_text(result.output)
        if result.status:
            raise LabFailure(f"{case.id} did not go on: see {folder / 'log'}")
        (folder / tasks.name).write_text(tasks.read_text().replace(f"{tree.folder}/", ""))
        (folder / "differences.json").write_text(json.dumps(differences(before, state_of(live)), indent=1))

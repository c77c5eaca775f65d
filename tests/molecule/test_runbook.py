"""The manual's runbook from start to end, on a cluster with several faults."""

import json
from pathlib import Path

from tests.lab.healthy import healthy
from tests.simulation.manual import examples
from tests.simulation.stored import validate

SCENARIOS = Path(__file__).parent
STEPS = ("check", "check_again", "upgrade", "confirm")


def faulty_cluster():
    cluster = healthy("3.10", "3.11", nodes=2, control_plane_done=True)
    for node in ("node1", "node2"):
        cluster.host(node).repositories.remove(cluster.target.repository_id)
    cluster.host("master1").excludes = []
    cluster.host("node2").memory_gb = 4
    return cluster


def test_the_runbook(boot, tmp_path):
    live = boot(faulty_cluster())
    folder = live.inventory.parent
    commands = [text.strip() for text in examples("runbook.md") if text.startswith("ansible-playbook")]
    waivers, site = examples("runbook.md", "yaml")
    variables = {
        "case_folder": str(folder),
        "case_commands": dict(zip(STEPS, commands, strict=True)),
        "case_waivers": waivers,
        "case_site": site,
    }
    (tmp_path / "case.json").write_text(json.dumps(variables))
    env = {"MOLECULE_GLOB": f"{SCENARIOS}/*/molecule.yml", "CASE_VARIABLES": str(tmp_path / "case.json")}

    run = live.on_controller(["molecule", "test", "-s", "runbook"], env=env)

    assert run.status == 0, run.output
    for name in ("first", "approved", "window", "after"):
        validate(folder / "runs" / name)

"""Slices as AWX runs them: each a job of ansible-runner, and then a replay that joins them."""

import json

from tests.lab.healthy import healthy
from tests.lab.paths import PLAYBOOKS
from tests.simulation.stored import anywhere, read, validate
from tests.simulation.verdict import problems

SETTINGS = {"preflight_installer_version": "3.10.183", "preflight_checks": "topology,node_name"}


def job(live, name, playbook, variables, *arguments):
    """Returns the job's exit status, and what it hands to the next job of a workflow."""
    folder = live.folder / "jobs" / name
    (folder / "env").mkdir(parents=True)
    (folder / "env/extravars").write_text(json.dumps({"preflight_report_dir": str(folder / "report"), **variables}))
    run = live.on_controller(["ansible-runner", "run", folder, "--playbook", PLAYBOOKS / playbook, *arguments])
    events = [json.loads(path.read_text()) for path in folder.glob("artifacts/*/job_events/*.json")]
    artifacts = [each["event_data"]["artifact_data"] for each in events if each["event"] == "playbook_on_stats"]
    assert artifacts, run.output
    return run.status, artifacts[0]["preflight"]


def test_slices_give_the_verdict_of_one_whole_run(boot):
    cluster = healthy(nodes=2)
    cluster.host("node2").hostname = cluster.host("node1").hostname
    live = boot(cluster)

    status, first = job(live, "slice1", "before_upgrade.yml", SETTINGS, "--limit", "masters,node1.example.com")
    assert (status, first["verdict"], first["complete"]) == (0, "pass", False)
    every_slice = {"preflight_snapshot": f"{live.folder}/jobs/slice*/report/snapshot.json"}
    status, early = job(live, "early", "replay.yml", every_slice)
    assert status != 0
    assert ("unknown", "topology.reachable", "node2") in problems(read(early["report_dir"]))

    job(live, "slice2", "before_upgrade.yml", SETTINGS, "--limit", "node2.example.com")
    status, joined = job(live, "joined", "replay.yml", every_slice)
    report = read(joined["report_dir"])
    whole = live.playbook("ocp_upgrade.checks.before_upgrade", extra_vars=SETTINGS).report
    assert status != 0
    assert (joined["verdict"], joined["counts"]) == ("blocked", whole["counts"])
    assert ("fail", "node_name.unique", "node1") in problems(report)
    # A fix's commands carry the files that its run was given with -e.
    report = json.loads(json.dumps(report).replace(f" -e @{live.folder}/jobs/slice2/env/extravars", ""))
    assert anywhere([report["results"], report["fixes"]]) == anywhere([whole["results"], whole["fixes"]])
    validate(joined["report_dir"])

"""The controller's time and memory from 200 to 2,000 hosts, on generated inventories and answers."""

import json
import subprocess
import tempfile
import time
from pathlib import Path

from plugins.module_utils.runner._packing import pack
from tests.benchmarks.against_the_floor import FORKS, HERE, PASSING, cluster_of
from tests.benchmarks.measuring import heading, row, target
from tests.lab.controller import environment
from tests.lab.inventory import write_inventory
from tests.simulation.snapshot import simulate

SIZES = (200, 2000)
PROBING = "Probe the hosts"


def run():
    small, large = (_measure(hosts) for hosts in SIZES)
    heading("Generated clusters, ansible-core 2.16")
    row("", *(f"{hosts} hosts" for hosts in SIZES), "growth")
    for name in small:
        row(name, f"{small[name]:.1f}", f"{large[name]:.1f}", f"{large[name] / small[name]:.1f}")
    for name in (
        "in play: inventory, judging and reports (s)",
        "the probing task beyond that (s)",
        "in play: memory (MB)",
        "replay (s)",
        "replay: memory (MB)",
    ):
        target(f"growth of {name}", large[name] / small[name], 11)
    target("replay's memory at 2,000 hosts (MB)", large["replay: memory (MB)"], 500)


def _measure(hosts):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        env = _prepare(cluster_of(hosts), folder)
        variables = PASSING | {"preflight_report_dir": str(folder / "run"), "ansible_connection": "recorded"}
        _, memory, lines = _process(
            ["ansible-playbook", "ocp_upgrade.checks.before_upgrade", *FORKS, "-e", json.dumps(variables)], env
        )
        tasks = json.loads((folder / "times").read_text())
        _process(["ansible-playbook", HERE / "empty_task.yml", *FORKS], env)
        (empty,) = json.loads((folder / "times").read_text()).values()
        variables = {"preflight_snapshot": str(folder / "run"), "preflight_report_dir": str(folder / "replay")}
        replay, replay_memory, _ = _process(
            [
                "ansible-playbook",
                "-i",
                "localhost,",
                "-c",
                "local",
                "ocp_upgrade.checks.replay",
                "-e",
                json.dumps(variables),
            ],
            env,
        )
        verdict = lines[next(n for n, line in enumerate(lines) if line.startswith("PRE-FLIGHT")) :]
        return {
            "in play: inventory, judging and reports (s)": sum(tasks.values()) - tasks[PROBING],
            "in play: the probing task, without hosts (s)": tasks[PROBING],
            "Ansible alone: one empty task (s)": empty,
            "the probing task beyond that (s)": tasks[PROBING] - empty,
            "in play: memory (MB)": memory,
            "replay (s)": replay,
            "replay: memory (MB)": replay_memory,
            "snapshot.json (MB)": (folder / "run/snapshot.json").stat().st_size / 1e6,
            "lines of the verdict": 1 + next(n for n, line in enumerate(verdict) if "Report: " in line),
        }


def _prepare(cluster, folder):
    snapshot = simulate(cluster, installer_version=PASSING["preflight_installer_version"])
    delegated = {probe: answer for delegated in snapshot["cluster"].values() for probe, answer in delegated.items()}
    (folder / "answers").mkdir()
    for name, answers in (snapshot["hosts"] | {"delegated": delegated}).items():
        (folder / "answers" / name).write_text(json.dumps({"answers": pack(answers)}))
    write_inventory(cluster, folder / "inventory/hosts")
    (folder / "ansible.cfg").touch()
    return environment("2.16", folder, folder / "inventory/hosts", pipelining=True) | {
        "LC_ALL": "C.UTF-8",
        "ANSIBLE_CALLBACK_PLUGINS": str(HERE / "callback_plugins"),
        "ANSIBLE_CONNECTION_PLUGINS": str(HERE / "connection_plugins"),
        "RECORDED_ANSWERS": str(folder / "answers"),
        "TASK_TIMES": str(folder / "times"),
    }


def _process(command, env):
    """Seconds, the peak megabytes of its largest process, and its output. It has no network."""
    with tempfile.NamedTemporaryFile("r") as peak:
        started = time.perf_counter()
        measured = ["unshare", "--net", "time", "--quiet", "--format=%M", f"--output={peak.name}", *command]
        result = subprocess.run(measured, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        seconds = time.perf_counter() - started
        assert result.returncode in (0, 2), result.stdout[-4000:] + result.stderr
        return seconds, int(peak.read()) / 1024, result.stdout.splitlines()

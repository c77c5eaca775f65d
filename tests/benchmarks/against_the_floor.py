"""The whole catalogue on 50 hosts, against one task that asks the repositories."""

from functools import partial
from pathlib import Path
from statistics import median

from tests.benchmarks.measuring import heading, in_turns, row, target
from tests.lab.healthy import healthy
from tests.lab.live import running
from tests.lab.paths import PLAYBOOKS

HERE = Path(__file__).parent
FLOOR = "the floor"
FORKS = ("--forks", "20")
PASSING = {"preflight_installer_version": "3.10.183"}
BLOCKED = PASSING | {"openshift_pkg_version": "-3.10.999"}


def cluster_of(hosts):
    cluster = healthy("3.9", "3.10", masters=3, nodes=hosts - 3)
    cluster.shortcuts = False
    return cluster


def run():
    with running(cluster_of(50)) as live:
        preflight = partial(live.playbook, PLAYBOOKS / "before_upgrade.yml", *FORKS)
        floor = partial(live.playbook, HERE / "floor.yml", *FORKS)
        floor()  # Opens the ssh connections, and fills the hosts' own caches.
        runs = {
            FLOOR: (floor, 0),
            "every check, passing": (partial(preflight, extra_vars=PASSING), 0),
            "every check, blocked": (partial(preflight, extra_vars=BLOCKED), 2),
        }
        ratios = _table("50 hosts, 20 forks, pipelining, ansible-core 2.16", runs, rounds=5)
        for name in list(runs)[1:]:
            target(f"{name}, against the floor", ratios[name], 1.05)

        old = {name: (partial(run, controller="2.9"), status) for name, (run, status) in list(runs.items())[:2]}
        _table("The same with Ansible 2.9 on Python 2.7", old, rounds=3)

        others = {
            FLOOR: (floor, 0),
            "ping": (partial(live.adhoc, "all", "ping", "", *FORKS), 0),
            "plain tasks": (partial(live.playbook, HERE / "plain_tasks.yml", *FORKS), 0),
        }
        plain = _table("For comparison", others, rounds=1)["plain tasks"]
        target("plain tasks, against every check", plain / ratios["every check, passing"], 4, False)


def _table(title, runs, rounds):
    """Each run is held to the floor of its own round."""
    heading(f"{title} (median of {rounds})")
    times = in_turns(runs, rounds)
    ratios = {name: sorted(each[name] / each[FLOOR] for each in times) for name in runs}
    for name, each in ratios.items():
        seconds = median(of_round[name] for of_round in times)
        row(name, f"{seconds:.1f} s", f"{median(each):.2f}", f"{each[0]:.2f} to {each[-1]:.2f}")
    return {name: median(each) for name, each in ratios.items()}

"""The whole catalogue on 50 hosts, against one task that asks the repositories."""

from functools import partial
from pathlib import Path

from tests.benchmarks.measuring import heading, medians, row, target
from tests.lab.healthy import healthy
from tests.lab.live import running
from tests.lab.paths import PLAYBOOKS

HERE = Path(__file__).parent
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
            "ping": (partial(live.adhoc, "all", "ping", "", *FORKS), 0),
            "the floor": (floor, 0),
            "every check, passing": (partial(preflight, extra_vars=PASSING), 0),
            "every check, blocked": (partial(preflight, extra_vars=BLOCKED), 2),
            "plain tasks": (partial(live.playbook, HERE / "plain_tasks.yml", *FORKS), 0),
        }
        times = _table("50 hosts, 20 forks, pipelining, ansible-core 2.16 (median of 3)", runs)
        target("every check, against the floor", times["every check, passing"] / times["the floor"], 1.2)
        target("a blocked run, against the floor", times["every check, blocked"] / times["the floor"], 1.2)
        target("plain tasks, against every check", times["plain tasks"] / times["every check, passing"], 4, False)

        old = {
            "the floor": (partial(floor, controller="2.9"), 0),
            "every check, passing": (partial(preflight, extra_vars=PASSING, controller="2.9"), 0),
        }
        _table("The same with Ansible 2.9 on Python 2.7", old)


def _table(title, runs):
    heading(title)
    times = medians(runs)
    for name, seconds in times.items():
        row(name, f"{seconds:.1f} s", f"{seconds / times['the floor']:.2f}")
    return times

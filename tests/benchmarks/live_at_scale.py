"""Real hosts in numbers, and a repository of RHEL's size."""

from functools import partial

from tests.benchmarks.against_the_floor import FORKS, HERE, PASSING, cluster_of
from tests.benchmarks.measuring import heading, row, seconds_of
from tests.lab.live import running

PLAYBOOK = "ocp_upgrade.checks.before_upgrade"


def run():
    heading("Live hosts, 20 forks, first connection included")
    row("", "time", "API requests")
    for hosts in (50, 200):
        with running(cluster_of(hosts)) as live:
            seconds = seconds_of(partial(live.playbook, PLAYBOOK, *FORKS, extra_vars=PASSING))
            row(f"{hosts} hosts", f"{seconds:.1f} s", len(live.api_requests()))

    heading("4 hosts, 3 repositories, one of them with 30,000 packages")
    row("", "time", "repomd.xml", "other files")
    cluster = cluster_of(4)
    cluster.repositories["rhel-7-server-rpms"].large = True
    with running(cluster) as live:
        _downloads(live, "the hosts' caches are cold")
        live.playbook(HERE / "floor.yml").checked()
        _downloads(live, "the hosts' caches are warm")


def _downloads(live, label):
    earlier = len(live.mirror.requests)
    seconds = seconds_of(partial(live.playbook, PLAYBOOK, extra_vars=PASSING))
    small = ["repomd.xml" in str(request) for request in live.mirror.requests[earlier:]]
    row(label, f"{seconds:.1f} s", small.count(True), small.count(False))

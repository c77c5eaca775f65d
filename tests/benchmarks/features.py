"""Each feature through its own playbook or action, on live hosts that all differ, against one ping."""

from functools import partial

from tests.benchmarks.against_the_floor import FORKS, PASSING, cluster_of
from tests.benchmarks.measuring import heading, row, seconds_of, target
from tests.lab.contents import File
from tests.lab.installation import FACT_FILE
from tests.lab.live import running
from tests.lab.paths import PLAYBOOKS

SIZES = (5, 50)
REPAIR = "repair.yml, three faults a node"


def run():
    small, large = (_measure(hosts) for hosts in SIZES)
    heading("Each feature once, ansible-core 2.16 (s)")
    row("", *(f"{hosts} hosts" for hosts in SIZES), "against ping")
    for name in small:
        row(name, f"{small[name]:.1f}", f"{large[name]:.1f}", f"{large[name] / large['ping']:.1f}")
    target("the repair on 50 hosts, against ping", large[REPAIR] / large["ping"], 5)


def _measure(hosts):
    cluster = cluster_of(hosts)
    for host in cluster.hosts[3:]:
        host.files[f"/etc/dnsmasq.d/{host.id}.conf"] = "cache-size=150\n"
        host.files[FACT_FILE] = File(host.files[FACT_FILE], 0o700)
        host.repositories.remove(cluster.target.repository_id)
    with running(cluster) as live:
        folder = live.folder / "gate"

        def playbook(name, **settings):
            variables = PASSING | {f"preflight_{name}": value for name, value in settings.items()}
            return partial(live.playbook, PLAYBOOKS / f"{name}.yml", *FORKS, extra_vars=variables)

        ping = partial(live.adhoc, "all", "ping", "", *FORKS)
        ping()  # This opens the ssh connections.
        runs = {
            "ping": (ping, 0),
            "the gate, which writes the repair": (playbook("before_upgrade", report_dir=folder), 2),
            "ad hoc, node_name": (partial(live.adhoc, "all", "ocp_upgrade.checks.node_name", "target=3.10", *FORKS), 0),
            REPAIR: (partial(live.playbook, folder / "repair.yml", *FORKS), 0),
            "undo.yml": (partial(live.playbook, folder / "undo.yml", *FORKS), 0),
            "health": (playbook("health"), 0),
            "plan, two hops": (playbook("plan", target="3.11", installer_version=None), 0),
            "backup": (playbook("backup"), 0),
            "after_nodes, on nodes that were not upgraded": (playbook("after_nodes", baseline=folder), 2),
        }
        return {name: seconds_of(*each) for name, each in runs.items()}

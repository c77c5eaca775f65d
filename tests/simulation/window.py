"""A simulated phase of an upgrade, from the run before it to the run after it."""

from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.use_cases._baseline import digest
from tests.lab.healthy import upgrade
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import problems

BASELINE_CHECKS = "node_name,excluders,topology,cluster.recorded,certificates.expiry"


class Phase:
    """Takes the baseline, and then upgrades these hosts. The baseline's run has the checks in `recorded` too."""

    def __init__(
        self, cluster, phase="nodes", hosts=("node1", "node2"), before=None, recorded="cluster.api", **settings
    ):
        self.cluster, self.settings = cluster, {"phase": f"after_{phase}", **settings}
        earlier = simulate(cluster, **{"phase": before or phase, **settings, "checks": f"{BASELINE_CHECKS},{recorded}"})
        self.baseline = digest(earlier, judge(earlier), f"after_{phase}")
        for host in hosts:
            upgrade(cluster, cluster.host(host))

    def snapshot(self):
        return simulate(self.cluster, **self.settings) | {"baseline": self.baseline}

    def report(self):
        return judge(self.snapshot())

    def problems(self):
        return problems(self.report())

"""The checks of etcd and of the cluster that have steps are broken, repaired and passed."""

import json

import pytest

from tests.integration.repairing import Operator
from tests.lab import cluster_faults
from tests.lab.system_tools import STOPPED


class ClusterOperator(Operator):
    def let_the_kubelets_report(self):
        """The lab has no kubelet and no API of a master's own, so this does what each would, if it was started."""
        hosts = self.case.cluster.hosts
        unregistered, silent = [host for host in hosts if not host.node], [host for host in hosts if host.api_down]
        self.case.follow()
        for host in unregistered + silent:
            assert self.live.on_host(host.id, ["ls", STOPPED]).checked().split() == []
        for host in unregistered:
            path = self.live.folder / "node.json"
            path.write_text(json.dumps(host.node.manifest()))
            self.live.oc("create", "--validate=false", "-f", path).checked()
        for host in silent:
            self.live.serve_api(host.id)


@pytest.mark.parametrize("case", cluster_faults.BEFORE_AN_UPGRADE, ids=lambda case: case.__name__)
def test_the_repair_mends_the_cluster(boot, case):
    case = case()
    ClusterOperator(boot(case.cluster), case).mend()

"""The login that a scale-up copies to the new nodes."""

import pytest

from tests.conformance.case import LAST_3_11, case
from tests.lab.healthy import add_host, healthy
from tests.lab.openshift.layout import MASTER
from tests.simulation.verdict import judged, result


@case(scaleup=[LAST_3_11], check="certificates.bootstrap")
def bootstrap_kubeconfig_lost(cluster):
    cluster.host("master1").files[f"{MASTER}/bootstrap.kubeconfig"] = None


@pytest.mark.parametrize(("release", "status"), [("3.9", "skipped"), ("3.10", "fail")])
def test_the_file_is_needed_from_3_10(release, status):
    cluster = healthy(release, release, control_plane_done=True)
    add_host(cluster, "node9", ["new_nodes"])
    bootstrap_kubeconfig_lost(cluster)
    assert result(judged(cluster, phase="scaleup"), "certificates.bootstrap", "master1")["status"] == status

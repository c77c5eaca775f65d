import pytest

from tests.lab.openshift.layout import MASTER
from tests.simulation.steps import cluster_for
from tests.simulation.verdict import judged, result


@pytest.mark.parametrize(
    ("build", "gone", "server", "status"),
    [
        ("3.11.93", "openshift-master.key", "https://api.example.com:8443", "fail"),
        ("3.11.92", "openshift-master.key", "https://api.example.com:8443", "pass"),
        ("3.11.93", "openshift-master.key", None, "pass"),
        ("3.10.183", "ca.key", None, "fail"),
        ("3.9.103", "ca.key", None, "pass"),
        ("3.9.5", "ca.serial.txt", None, "fail"),
        ("3.9.4", "ca.serial.txt", None, "pass"),
        ("3.7.129", "ca.serial.txt", None, "pass"),  # The front proxy's CA is made, and the serial file with it.
    ],
)
def test_a_file_that_only_the_upgrade_needs(build, gone, server, status):
    cluster = cluster_for(build)
    files = cluster.host("master1").files
    files[f"{MASTER}/{gone}"] = None
    if server:
        files[f"{MASTER}/openshift-master.kubeconfig"].server = server
    report = judged(cluster, checks="certificates.readable", installer_version=build)
    assert result(report, "certificates.readable", "master1")["status"] == status

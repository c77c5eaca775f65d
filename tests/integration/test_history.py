"""The real probes, on hosts that have been through five upgrades."""

from tests.lab import recorded
from tests.lab.healthy import healthy
from tests.simulation.verdict import problems


def test_an_origin_cluster_from_1_4_may_go_to_3_11(boot):
    cluster = healthy("3.10", "3.11", "origin", python="2.7", installed="3.4")
    for host in cluster.hosts:
        host.files["/usr/bin/docker"] = recorded.docker(images=host.images)
        host.files["/usr/bin/systemctl"] = recorded.systemctl()

    run = boot(cluster).preflight(installer_version="3.11.1159", ansible_version="2.9.27")

    assert problems(run.report) == set()
    assert (run.status, run.report["complete"]) == (0, True)

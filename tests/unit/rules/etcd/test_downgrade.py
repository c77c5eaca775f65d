import pytest

from tests.lab.healthy import healthy
from tests.lab.rpms import Rpm
from tests.simulation.verdict import judged, result


@pytest.mark.parametrize(
    ("rpm", "variables", "etcd", "status"),
    [
        ("3.3.11", {}, "colocated", "fail"),
        ("3.2.28", {}, "colocated", "pass"),
        ("3.3.11", {"etcd_image": "mirror:5000/etcd:v3.3.11"}, "colocated", "pass"),
        ("3.3.11", {"etcd_image": "mirror:5000/etcd:latest"}, "colocated", "pass"),
        ("3.3.11", {}, "containerized", "skipped"),
    ],
)
def test_the_pod_cannot_open_the_data_of_a_newer_rpm(rpm, variables, etcd, status):
    cluster = healthy("3.9", "3.10", etcd=etcd)
    cluster.vars |= variables
    cluster.host("master1").install(Rpm("etcd", rpm))
    assert result(judged(cluster, checks="etcd.not_downgraded"), "etcd.not_downgraded", "master1")["status"] == status

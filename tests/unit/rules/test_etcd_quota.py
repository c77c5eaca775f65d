import pytest

from tests.lab.openshift import units
from tests.lab.openshift.layout import ETCD_CONFIG
from tests.lab.releases import etcd
from tests.simulation.steps import cluster_for
from tests.simulation.verdict import judged, result

GIB = 2**30


def status(cluster, build, gib, host="etcd1"):
    cluster.host(host).files[ETCD_CONFIG] += f"ETCD_QUOTA_BACKEND_BYTES={gib * GIB}\n"
    return result(judged(cluster, checks="etcd.quota", installer_version=build), "etcd.quota", host)["status"]


@pytest.mark.parametrize(
    ("build", "installed", "gib", "variables", "expected"),
    [
        ("3.6.173.0.45", "3.0.15", 8, {}, "skipped"),
        ("3.6.173.0.47", "3.0.15", 8, {}, "warn"),
        ("3.9.103", "3.1.9", 4, {}, "pass"),
        ("3.9.103", "3.2.22", 8, {}, "skipped"),
        ("3.9.103", "3.1.9", 8, {"etcd_quota_backend_bytes": 8 * GIB}, "pass"),
        ("3.9.103", "3.1.9", 8, {"openshift_etcd_upgrade": False}, "skipped"),
        ("3.11.94", "3.1.9", 8, {}, "warn"),
        ("3.11.95", "3.1.9", 8, {}, "pass"),
    ],
)
def test_an_rpm(build, installed, gib, variables, expected):
    cluster = cluster_for(build, etcd="separate", nodes=0)
    cluster.vars |= variables
    cluster.host("etcd1").install(etcd(installed))
    assert status(cluster, build, gib) == expected


@pytest.mark.parametrize(("running", "expected"), [("3.1.3", "warn"), ("3.2.7", "skipped")])
def test_a_container(running, expected):
    cluster = cluster_for("3.9", install="containerized", etcd="separate", nodes=0)
    image = f"registry.access.redhat.com/rhel7/etcd:{running}"
    cluster.host("etcd1").files |= units.container_unit("etcd_container", image)
    assert status(cluster, "3.9.103", 8) == expected


def test_a_static_pod_is_left_to_the_check_of_its_settings():
    cluster = cluster_for("3.10", nodes=0)
    cluster.host("master1").install(etcd("3.1.9"))
    assert status(cluster, "3.10.183", 8, "master1") == "skipped"

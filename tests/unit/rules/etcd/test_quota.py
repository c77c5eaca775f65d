import pytest

from tests.conformance.case import LAST_3_9, case
from tests.lab.openshift import units
from tests.lab.openshift.layout import ETCD_CONFIG
from tests.lab.releases import etcd
from tests.simulation.builds import cluster_for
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


def _quota_is_lowered(live):
    lowered = live.on_host("master1", ["grep", "-qx", "ETCD_QUOTA_BACKEND_BYTES=4294967296", ETCD_CONFIG]).status == 0
    return "etcd's quota has gone from 8 GiB to 4" if lowered else None


@case(control_plane=[LAST_3_9], check="etcd.quota", harm=_quota_is_lowered)
def quota_raised_by_hand(cluster):
    member = cluster.host("master1")
    member.install(etcd("3.1.9"))
    lines = [line for line in member.files[ETCD_CONFIG].splitlines() if "QUOTA" not in line]
    member.files[ETCD_CONFIG] = "\n".join([*lines, "ETCD_QUOTA_BACKEND_BYTES=8589934592\n"])


@case(control_plane=[LAST_3_9], harm=_quota_is_lowered)
def quota_raised_in_the_inventory_too(cluster):
    quota_raised_by_hand(cluster)
    cluster.vars["etcd_quota_backend_bytes"] = 8589934592

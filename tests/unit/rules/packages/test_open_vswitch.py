import pytest

from tests.lab.rpms import Rpm
from tests.simulation.builds import cluster_for
from tests.simulation.verdict import judged, result

CHECK = "packages.open_vswitch"


def without_an_offer(build, installed="2.5.0", **description):
    cluster = cluster_for(build, **description)
    cluster.host("node1").install(Rpm("openvswitch", installed))
    for repository in cluster.repositories.values():
        repository.remove("openvswitch")
    return cluster


def status(cluster, build, phase="upgrade"):
    return result(judged(cluster, checks=CHECK, installer_version=build, phase=phase), CHECK, "node1")["status"]


@pytest.mark.parametrize(
    ("build", "installed", "expected"),
    [
        ("3.4.173", "2.5.0", "skipped"),
        ("3.5.4", "2.5.0", "warn"),
        ("3.5.4", "2.6.1", "pass"),
        ("3.9.103", "2.5.0", "warn"),
        ("3.10.0", "2.5.0", "skipped"),
    ],
)
def test_what_is_installed(build, installed, expected):
    assert status(without_an_offer(build, installed), build) == expected


@pytest.mark.parametrize(("offered", "expected"), [("2.5.1", "warn"), ("2.6.1", "pass")])
def test_what_is_offered(offered, expected):
    cluster = without_an_offer("3.5")
    cluster.target_repository.rpms.append(Rpm("openvswitch", offered))
    assert status(cluster, "3.5.199") == expected


def test_hosts_that_do_not_need_it():
    assert status(without_an_offer("3.5"), "3.5.199", "control_plane") == "skipped"
    assert status(without_an_offer("3.5", install="containerized"), "3.5.199") == "skipped"
    other_network, other_name = without_an_offer("3.5"), without_an_offer("3.5")
    other_network.vars["openshift_use_openshift_sdn"] = False
    other_name.host("node1").remove("openvswitch")
    assert [status(cluster, "3.5.199") for cluster in (other_network, other_name)] == ["skipped"] * 2

import pytest

from plugins.plugin_utils.judge._report import judge
from tests.lab.openshift.layout import MASTER, MASTER_CONFIG
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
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


def readable(cluster, build, host="master1", **settings):
    report = judged(cluster, checks="certificates.readable", installer_version=build, **settings)
    return result(report, "certificates.readable", host)


@pytest.mark.parametrize(("phase", "asked"), [("upgrade", ["master1.example.com"]), ("nodes", [])])
def test_keys_are_looked_for_only_on_masters_that_the_phase_upgrades(phase, asked):
    cluster = cluster_for("3.10.183", control_plane_done=phase == "nodes")
    hosts = simulate(cluster, checks="certificates.readable", installer_version="3.10.183", phase=phase)["hosts"]
    assert [name for name, answers in hosts.items() if "master_config" in answers] == asked


def test_no_keys_are_demanded_for_a_loopback_context_that_is_not_known():
    cluster = cluster_for("3.11.93")
    files = cluster.host("master1").files
    files[f"{MASTER}/openshift-master.key"] = None
    login = files[f"{MASTER}/openshift-master.kubeconfig"] = files[f"{MASTER}/openshift-master.kubeconfig"].document()
    del login["current-context"]
    assert readable(cluster, "3.11.93")["status"] == "pass"


def test_no_keys_are_demanded_where_the_clouds_metadata_names_the_master():
    cluster = cluster_for("3.11.93")
    cluster.vars["openshift_cloudprovider_kind"] = "gce"
    files = cluster.host("master1").files
    files[f"{MASTER}/openshift-master.key"] = None
    files[f"{MASTER}/openshift-master.kubeconfig"].server = "https://api.example.com:8443"
    snapshot = simulate(cluster, checks="certificates.readable", installer_version="3.11.93")
    snapshot["hosts"]["master1.example.com"]["node_identity"]["dmi"]["bios_vendor"] = "Google"
    assert result(judge(snapshot), "certificates.readable", "master1")["status"] == "pass"


@pytest.mark.parametrize(
    ("gone", "status"),
    [
        ({"master1": ["front-proxy-ca.key"]}, "pass"),
        ({"master1": ["front-proxy-ca.key"], "master2": ["front-proxy-ca.crt"]}, "fail"),
        ({"master1": ["ca.serial.txt"], "master2": ["front-proxy-ca.crt"]}, "pass"),
        ({"master1": ["aggregator-front-proxy.key"]}, "pass"),
        ({"master1": ["aggregator-front-proxy.key"], "master2": ["aggregator-front-proxy.kubeconfig"]}, "fail"),
        ({"master2": ["front-proxy-ca.key", "aggregator-front-proxy.kubeconfig"]}, "pass"),
    ],
)
def test_the_first_master_needs_the_front_proxys_keys_to_supply_another(gone, status):
    cluster = cluster_for("3.9.103", masters=2)
    for master in cluster.group("masters"):
        master.files[MASTER_CONFIG].pop("authConfig", None)
        for name in ("front-proxy-ca.crt", "front-proxy-ca.key", "aggregator-front-proxy.kubeconfig"):
            master.files[f"{MASTER}/{name}"] = "present"
        master.files[MASTER_CONFIG].pop("aggregatorConfig", None)
        master.files |= {f"{MASTER}/aggregator-front-proxy.{part}": "present" for part in ("crt", "key")}
        master.files |= {f"{MASTER}/{name}": None for name in gone.get(master.id, [])}
    assert [readable(cluster, "3.9.103", host)["status"] for host in ("master1", "master2")] == [status, "pass"]

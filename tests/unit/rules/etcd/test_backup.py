"""The etcdctl that takes the upgrade's backup, and the folder that it writes to."""

import pytest

from plugins.plugin_utils.judge._report import judge
from tests.conformance.case import LAST_3_9, case
from tests.lab import releases
from tests.lab.rpms import Rpm
from tests.lab.selinux import ETCD_DATA, Labelled
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import result

TOOL, LABEL = "etcd.backup_tool", "etcd.backup_label"
EXTRAS = "rhel-7-server-extras-rpms"


def with_rpms(build, installed=None, offered=None, **description):
    cluster = cluster_for(build, nodes=0, **description)
    master = cluster.host("master1")
    master.rpms.pop("etcd", None)
    master.install(*([releases.etcd(installed)] if installed else []))
    cluster.repositories[EXTRAS].rpms = [releases.etcd(offered)] if offered else []
    return cluster


def verdict(check, cluster, build, **data):
    """`data` replaces parts of what the probe says of etcd's data."""
    snapshot = simulate(cluster, checks=check, installer_version=build)
    snapshot["hosts"]["master1.example.com"]["etcd_backup"] |= data
    return result(judge(snapshot), check, "master1")


@pytest.mark.parametrize("install", ["rpm", "containerized"])
@pytest.mark.parametrize(
    ("offered", "v3_store", "said"),
    [
        ("3.0.15", True, "can take the backup"),
        ("2.3.7", False, "can take the backup"),
        ("2.3.7", True, "etcd 2 cannot read"),
        (None, True, "the upgrade will get none"),
    ],
)
def test_embedded_etcd_is_backed_up_with_the_rpm_on_offer(install, offered, v3_store, said):
    cluster = with_rpms("3.5", offered=offered, etcd="embedded", install=install)
    row = verdict(TOOL, cluster, "3.5.48", has_v3_store=v3_store)
    assert (row["status"], said in row["summary"]) == ("pass" if "can take" in said else "fail", True)


@pytest.mark.parametrize("installed", [None, "2.3.7"])
def test_an_atomic_master_gets_no_rpm_for_its_embedded_etcd(installed):
    cluster = with_rpms("3.5", installed, "3.1.9", etcd="embedded", install="atomic")
    cluster.host("master1").repositories.append(EXTRAS)
    row = verdict(TOOL, cluster, "3.5.48", has_v3_store=True)
    assert (row["status"], row["remedy"]["steps"], "root's PATH" in row["remedy"]["text"]) == ("fail", [], True)


@pytest.mark.parametrize(
    ("install", "installed", "offered"),
    [("atomic", None, None), ("rpm", "2.3.7", "2.3.7"), ("containerized", None, "3.1.9")],
)
def test_a_build_that_prefers_the_hosts_etcdctl_finds_one_that_fits(install, installed, offered):
    assert verdict(TOOL, with_rpms("3.4", installed, offered, install=install), "3.4.34")["status"] == "pass"


def test_an_installed_etcd3_rpm_is_kept_and_needs_no_repository():
    cluster = with_rpms("3.4", install="containerized")
    cluster.host("master1").install(Rpm("etcd3", "3.0.3"))
    snapshot = simulate(cluster, checks=TOOL, installer_version="3.4.34")
    answers = snapshot["hosts"]["master1.example.com"]
    answers["etcd_backup"]["has_etcdctl"] = True
    answers["packages"] = {"error": {"kind": "timeout", "message": "timed out"}}
    assert result(judge(snapshot), TOOL, "master1")["status"] == "pass"


@pytest.mark.parametrize(("offered", "steps"), [("3.0.15", [("etcd", True)]), ("2.3.7", [])])
def test_an_old_etcdctl_is_updated_only_where_etcd_3_is_on_offer(offered, steps):
    row = verdict(TOOL, with_rpms("3.4", "2.3.7", offered, install="containerized"), "3.4.34")
    assert [(step["details"]["name"], step["details"]["latest"]) for step in row["remedy"]["steps"]] == steps


@pytest.mark.parametrize(("backup", "status"), [(True, "fail"), (False, "waived")])
def test_an_rpm_that_has_lost_its_etcdctl(backup, status):
    cluster = cluster_for("3.9", nodes=0)
    cluster.vars["openshift_etcd_backup"] = backup
    assert verdict(TOOL, cluster, "3.9.103", has_etcdctl=False)["status"] == status


def test_a_system_container_has_its_own_etcdctl_and_no_unit_of_dockers():
    cluster = with_rpms("3.7", install="atomic")
    del cluster.host("master1").files["/etc/systemd/system/etcd_container.service"]
    assert verdict(TOOL, cluster, "3.7.129")["status"] == "pass"


def test_only_a_master_is_searched_for_etcds_pod():
    snapshot = simulate(cluster_for("3.11", nodes=0, etcd="separate"), checks=TOOL, installer_version="3.11.170")
    unreadable = {"error": {"kind": "malformed", "message": "not YAML"}}
    snapshot["hosts"]["etcd1.example.com"]["platform"]["image_tags"] = unreadable
    assert result(judge(snapshot), TOOL, "etcd1")["status"] == "pass"


def test_a_data_folder_that_is_gone_is_not_taken_for_an_external_etcd():
    cluster = cluster_for("3.9", nodes=0)
    files = cluster.host("master1").files
    files["/etc/etcd/etcd.conf"] = files["/etc/etcd/etcd.conf"].replace(ETCD_DATA, "/srv/gone")
    row = verdict("etcd.backup_space", cluster, "3.9.103")
    assert (row["status"], "/srv/gone" in row["summary"]) == ("unknown", True)


@pytest.mark.parametrize(("label", "permissive"), [(None, False), ("var_lib_t", True)])
def test_selinux_that_is_off_or_permissive_confines_no_container(label, permissive):
    cluster = cluster_for("3.5", nodes=0, install="containerized")
    cluster.host("master1").files[ETCD_DATA] = Labelled(type=label)
    assert verdict(LABEL, cluster, "3.5.95", selinux_permissive=permissive)["status"] == "pass"


def test_the_folder_gets_the_label_that_every_rhel_7_knows():
    cluster = cluster_for("3.5", nodes=0, install="containerized")
    (step,) = verdict(LABEL, cluster, "3.5.95", selinux_type="var_lib_t")["remedy"]["steps"]
    assert step["details"] == {"path": ETCD_DATA, "type": "svirt_sandbox_file_t"}


@case(control_plane=[LAST_3_9], check="etcd.backup_tool", etcd="separate")
def etcdctl_lost(cluster):
    cluster.host("etcd1").remove("etcd")

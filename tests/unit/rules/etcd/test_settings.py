import json

import pytest

from plugins.plugin_utils.judge._report import judge
from tests.conformance.case import LAST_3_9, LAST_3_10, case
from tests.lab.openshift.layout import ETCD_CONFIG
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, result

GIB = 2**30


def tuned(build, line, **variables):
    cluster = cluster_for(build)
    cluster.host("master1").files[ETCD_CONFIG] += line + "\n"
    cluster.vars |= variables
    return cluster


def settings(cluster, build, host="master1"):
    return result(judged(cluster, checks="etcd.settings", installer_version=build), "etcd.settings", host)


@pytest.mark.parametrize(
    ("line", "variables", "status"),
    [
        ("ETCD_HEARTBEAT_INTERVAL=500\nETCD_ELECTION_TIMEOUT=2500\nETCD_DEBUG=False", {}, "pass"),
        ("ETCD_CA_FILE=/etc/etcd/ca.crt", {}, "pass"),
        ("#ETCD_SNAPSHOT_COUNT=10000\nETCD_WAL_DIR=", {}, "pass"),
        ("ETCD_SNAPSHOT_COUNT=5000", {}, "warn"),
        ('ETCD_ELECTION_TIMEOUT="5000"', {}, "warn"),
        ("ETCD_CIPHER_SUITES=a", {}, "warn"),
        ("ETCD_CIPHER_SUITES=a", {"etcd_cipher_suites": "a"}, "pass"),
        ("ETCD_WAL_DIR=/fast/wal", {}, "fail"),
    ],
)
def test_a_setting_made_by_hand(line, variables, status):
    assert settings(tuned("3.10.183", line, **variables), "3.10.183")["status"] == status


@pytest.mark.parametrize(
    ("build", "variables", "status"),
    [
        ("3.9.103", {}, "skipped"),
        ("3.11.94", {}, "warn"),
        ("3.11.94", {"etcd_quota_backend_bytes": 8 * GIB}, "pass"),
        ("3.11.95", {}, "pass"),
        ("3.11.95", {"etcd_quota_backend_bytes": str(2 * GIB)}, "warn"),
        ("3.11.95", {"etcd_quota_backend_bytes": "2GB"}, "pass"),
    ],
)
def test_a_quota_of_8_gib(build, variables, status):
    assert settings(tuned(build, f"ETCD_QUOTA_BACKEND_BYTES={8 * GIB}", **variables), build)["status"] == status


def test_a_member_that_is_no_master_keeps_its_file():
    cluster = cluster_for("3.11", etcd="separate")
    member = cluster.group("etcd")[0]
    member.files[ETCD_CONFIG] += "ETCD_SNAPSHOT_COUNT=5000\n"
    assert settings(cluster, "3.11.1159", member.name.partition(".")[0])["status"] == "skipped"


def test_a_lost_setting_is_named_without_its_value():
    snapshot = simulate(tuned("3.11", "ETCD_DISCOVERY=https://discovery.example.com/hunter2"), checks="etcd.settings")
    assert result(judge(snapshot), "etcd.settings", "master1")["evidence"]["found"] == "ETCD_DISCOVERY"
    assert "hunter2" not in json.dumps(snapshot)


@pytest.mark.parametrize(
    ("build", "backup", "status"),
    [("3.9.103", True, "fail"), ("3.9.103", False, "skipped"), ("3.10.183", False, "fail")],
)
def test_a_log_folder_stops_the_backup_of_every_release(build, backup, status):
    assert settings(tuned(build, "ETCD_WAL_DIR=/fast", openshift_etcd_backup=backup), build)["status"] == status


def test_a_member_without_a_quota_has_none_to_lose():
    assert settings(tuned("3.11.94", "ETCD_QUOTA_BACKEND_BYTES="), "3.11.94")["status"] == "pass"


def test_a_long_list_of_lost_settings_is_cut():
    cluster = tuned("3.10", "\n".join(f"ETCD_SITE_{number}=1" for number in range(10)))
    assert settings(cluster, "3.10.183")["evidence"]["found"].endswith("ETCD_SITE_7 and 2 more")


@case(control_plane=[LAST_3_9, LAST_3_10], check="etcd.settings")
def etcds_log_on_another_disk(cluster):
    cluster.host("master1").files[ETCD_CONFIG] += "ETCD_WAL_DIR=/fast\n"

"""The site's own backups of etcd and /etc/origin."""

import os
import time
from fractions import Fraction

import pytest

from plugins.module_utils.host._context import Context
from plugins.module_utils.probes import _file_ages
from plugins.plugin_utils.basics._errors import BadInput
from tests.lab.contents import File
from tests.lab.healthy import healthy
from tests.simulation.verdict import judged, problems, result

DAY = 24 * 3600
PATHS = {"etcd_backup_path": "/backup/etcd", "config_backup_path": "/backup/origin-*.tgz"}


@pytest.fixture
def cluster():
    cluster = healthy(masters=3, etcd="separate")
    cluster.host("etcd2").files["/backup/etcd/monday/snapshot.db"] = File("data", hours_old=5)
    for master in cluster.group("masters"):
        master.files["/backup/origin-monday.tgz"] = File("data", hours_old=5)
    return cluster


def test_one_backup_of_etcd_and_one_for_each_master_suffice(cluster):
    report = judged(cluster, **PATHS)
    assert problems(report) == set()
    assert (
        "etcd2.example.com:/backup/etcd/monday/snapshot.db, 5 hours old"
        in result(report, "etcd.recent_backup", "etcd1")["summary"]
    )


def test_old_backups_warn_once_for_etcd_and_for_each_master(cluster):
    found = [check for _status, check, _host in problems(judged(cluster, backup_max_age_hours=4, **PATHS))]
    assert sorted(found) == ["etcd.recent_backup"] + ["host.config_backup"] * 3


def test_an_empty_file_is_no_backup(cluster):
    cluster.host("master2").files |= {"/backup/origin-monday.tgz": None, "/backup/origin-today.tgz": ""}
    assert problems(judged(cluster, **PATHS)) == {("warn", "host.config_backup", "master2")}


@pytest.mark.parametrize(
    ("seconds", "status", "age"),
    [
        (-7200, "pass", "0 hours"),
        (3599, "pass", "0 hours"),
        (DAY, "pass", "24 hours"),
        (DAY + 1, "warn", "24 hours"),
        (3 * DAY - 1, "warn", "71 hours"),
        (3 * DAY, "warn", "3 days"),
    ],
)
def test_a_backup_is_recent_for_a_day(seconds, status, age):
    cluster = healthy(nodes=0)
    cluster.host("master1").files["/backup/origin-monday.tgz"] = File("data", hours_old=Fraction(seconds, 3600))
    report = judged(cluster, checks="host.config_backup", installer_version="3.10.183", **PATHS)
    row = result(report, "host.config_backup", "master1")
    assert (row["status"], f", {age} old" in row["summary"] + row["evidence"].get("found", "")) == (status, True)


@pytest.mark.parametrize(("limit", "hedged"), [(None, False), (["master1"], True)])
def test_no_backup_of_etcd_is_claimed_only_of_the_hosts_that_were_probed(limit, hedged):
    cluster = healthy(nodes=0, etcd="separate")
    report = judged(cluster, limit=limit, checks="etcd.recent_backup", installer_version="3.10.183", **PATHS)
    row = result(report, "etcd.recent_backup")
    assert (row["status"], "that was probed" in row["summary"]) == ("warn", hedged)
    assert row["evidence"]["found"] == "no file with content at /backup/etcd"


@pytest.mark.parametrize(
    "setting",
    [
        {"etcd_backup_path": "backup"},
        {"etcd_backup_path": ["/backup"]},
        {"backup_max_age_hours": "1d"},
        {"backup_max_age_hours": "0"},
    ],
)
def test_a_mistake_is_refused(setting):
    with pytest.raises(BadInput, match=f"preflight_{next(iter(setting))} is"):
        judged(healthy(), **setting)


def test_the_probe_finds_the_newest_file_below_a_path_or_a_glob(tmp_path):
    for name, content, hours in (("a/old", "1", 9), ("a/deep/caf\xe9", "22", 3), ("b/failed", "", 1)):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
        os.utime(tmp_path / name, (time.time() - hours * 3600,) * 2)
    os.mkfifo(tmp_path / "a/pipe")
    (tmp_path / "broken").symlink_to("nowhere")

    everything, link = _file_ages.probe({"paths": [f"{tmp_path}/*", f"{tmp_path}/broken"]}, Context("", 0, {})).values()

    assert everything["newest"]["path"].endswith("b/failed")
    newest = everything["newest_with_content"]
    assert (newest["path"], newest["bytes"], newest["age_seconds"] // 3600) == (f"{tmp_path}/a/deep/caf\xe9", 2, 3)
    assert link == {"exists": False, "newest": None, "newest_with_content": None}

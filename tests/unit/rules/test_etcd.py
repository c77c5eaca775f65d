import pytest

from plugins.plugin_utils.reports._report import judge
from tests.lab import releases
from tests.lab.healthy import healthy
from tests.lab.installation import MASTER_CONFIG
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result

EMBEDDED_STORE = "/var/lib/origin/openshift.local.etcd/member/snap/db"


def found(cluster, **settings):
    return problems(judged(cluster, checks="etcd", **settings))


@pytest.mark.parametrize(
    ("step", "allowed", "expected"),
    [
        (("3.5", "3.6"), False, set()),
        (("3.6", "3.7"), False, {("fail", "etcd.external", None)}),
        (("3.6", "3.7"), True, {("waived", "etcd.external", None)}),
        (("3.7", "3.9"), True, {("fail", "etcd.external", None)}),
        (("3.9", "3.10"), False, {("fail", "etcd.external", "master1")}),
    ],
)
def test_embedded_etcd(step, allowed, expected):
    cluster = healthy(*step, etcd="embedded")
    cluster.vars["openshift_master_unsupported_embedded_etcd"] = allowed
    assert problems(judged(cluster, checks="etcd.external")) == expected


@pytest.mark.parametrize(
    ("step", "phase", "blocks"),
    [
        (("3.5", "3.6"), "upgrade", False),
        (("3.6", "3.7"), "upgrade", True),
        (("3.6", "3.7"), "nodes", False),
        (("3.7", "3.9"), "nodes", True),
    ],
)
def test_an_etcd2_backend(step, phase, blocks):
    cluster = healthy(*step)
    cluster.host("master1").files[MASTER_CONFIG]["kubernetesMasterConfig"]["apiServerArguments"] = {}
    assert found(cluster, phase=phase) == ({("fail", "etcd.storage_backend", "master1")} if blocks else set())


@pytest.mark.parametrize("down", [["etcd2"], ["etcd2", "etcd3"]])
def test_only_the_members_that_are_down_are_reported(down):
    cluster = healthy(masters=3, etcd="separate")
    for name in down:
        cluster.host(name).etcd_down = True
    assert found(cluster) == {("fail", "etcd.health", name) for name in down}
    assert found(cluster, phase="nodes") == set()


@pytest.mark.parametrize(("dead", "status"), [(False, "warn"), (True, "fail")])
def test_a_member_that_the_inventory_omits(dead, status):
    cluster = healthy(masters=3)
    cluster.host("master3").groups.remove("etcd")
    cluster.host("master3").etcd_down = dead
    assert found(cluster) == {(status, "etcd.members", None)}


def test_members_outside_the_limit_are_no_strangers():
    cluster = healthy(masters=3)
    cluster.host("master3").name = "an-alias"
    assert found(cluster, limit=["master1"]) == set()


def test_hosts_of_two_etcd_clusters():
    snapshot = simulate(healthy(masters=3), checks="etcd")
    for survey in snapshot["hosts"].values():
        member = survey.get("etcd_member", {"members": []})
        member["members"] = [each for each in member["members"] if each["url"] == member["url"]]
    assert problems(judge(snapshot)) == {("fail", "etcd.members", None)}


@pytest.mark.parametrize(
    ("step", "free", "backup", "status"),
    [
        (("3.9", "3.10"), 310, True, "pass"),
        (("3.9", "3.10"), 250, True, "warn"),
        (("3.9", "3.10"), 150, True, "fail"),
        (("3.9", "3.10"), 150, "false", "waived"),
        (("3.4", "3.5"), 150, True, "pass"),
        (("3.4", "3.5"), 50, True, "fail"),
    ],
)
def test_room_for_the_backup_of_100_bytes(step, free, backup, status):
    cluster = healthy(*step)
    cluster.vars["openshift_etcd_backup"] = backup
    snapshot = simulate(cluster, checks="etcd")
    snapshot["hosts"]["master1.example.com"]["etcd_backup"] |= {"data_bytes": 100, "free_bytes": free}
    assert result(judge(snapshot), "etcd.backup_space", "master1")["status"] == status


def test_an_etcd_that_runs_on_the_host_needs_etcdctl_there():
    cluster = healthy(etcd="separate")
    cluster.host("etcd1").remove("etcd")
    assert found(cluster) == {("fail", "etcd.backup_tool", "etcd1")}


def test_embedded_data_needs_an_etcdctl_of_version_3():
    cluster = healthy("3.3.0.35", "3.3.1.3", etcd="embedded")
    cluster.host("master1").files[EMBEDDED_STORE] = ""
    assert found(cluster) == set()
    cluster.repositories["rhel-7-server-extras-rpms"].rpms = [releases.etcd("2.3.7")]
    assert found(cluster) == {("fail", "etcd.backup_tool", "master1")}

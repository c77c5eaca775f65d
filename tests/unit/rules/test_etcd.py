import pytest

from plugins.plugin_utils.judge._report import judge
from tests.lab import releases
from tests.lab.healthy import healthy
from tests.lab.installation import ETCD_CONFIG, MASTER_CONFIG
from tests.lab.selinux import ETCD_DATA, Labelled
from tests.simulation.snapshot import simulate
from tests.simulation.steps import cluster_for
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
    assert found(cluster, phase="nodes") == found(cluster)


@pytest.mark.parametrize(("dead", "status"), [(False, "warn"), (True, "fail")])
def test_a_member_that_the_inventory_omits(dead, status):
    cluster = healthy(masters=3)
    cluster.host("master3").groups.remove("etcd")
    cluster.host("master3").etcd_down = dead
    assert found(cluster) == {(status, "etcd.members", None)}


@pytest.mark.parametrize(("installed", "status"), [("3.1.9", "fail"), ("3.2.22", "warn")])
def test_before_3_10_only_a_step_to_a_newer_etcd_meets_a_dead_member(installed, status):
    cluster = healthy("3.7", "3.9", masters=3)
    cluster.host("master3").groups.remove("etcd")
    cluster.host("master3").etcd_down = True
    cluster.host("master2").install(releases.etcd(installed))
    assert found(cluster) == {(status, "etcd.members", None)}


def test_members_outside_the_limit_are_no_strangers():
    cluster = healthy(masters=3)
    cluster.host("master3").name = "an-alias"
    assert found(cluster, limit=["master1"]) == set()


def test_hosts_of_two_etcd_clusters():
    snapshot = simulate(healthy(masters=3), checks="etcd")
    for answers in snapshot["hosts"].values():
        member = answers.get("etcd_member", {"members": []})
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


def test_the_switch_for_the_backup_must_reach_localhost():
    cluster = healthy()
    cluster.vars["openshift_etcd_backup"] = False
    assert found(cluster) == {("fail", "etcd.backup_switch", "master1")}
    cluster.inventory_files["group_vars/all.yml"] = {"openshift_etcd_backup": False}
    assert found(cluster) == set()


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


@pytest.mark.parametrize(
    ("build", "installed", "offered", "fails"),
    [
        ("3.4.34", "2.3.7", "3.1.9", True),
        ("3.4.35", "2.3.7", "3.1.9", False),
        ("3.4.35", "2.3.7", "2.3.7", True),
        ("3.5.1", "2.3.7", "2.3.7", False),
    ],
)
def test_a_containers_data_may_be_backed_up_with_the_hosts_old_etcdctl(build, installed, offered, fails):
    cluster = cluster_for(build, install="containerized", nodes=0)
    cluster.host("master1").install(releases.etcd(installed))
    cluster.repositories["rhel-7-server-extras-rpms"].rpms = [releases.etcd(offered)]
    assert found(cluster, installer_version=build) == ({("fail", "etcd.backup_tool", "master1")} if fails else set())


@pytest.mark.parametrize(
    ("build", "install", "label", "fails"),
    [
        ("3.5.95", "containerized", "var_lib_t", True),
        ("3.5.95", "containerized", "container_file_t", False),
        ("3.5.95", "rpm", "var_lib_t", False),
        ("3.5.96", "containerized", "var_lib_t", False),
        ("3.6.136", "rpm", None, False),
        ("3.6.137", "rpm", None, True),
    ],
)
def test_the_label_of_the_data_folder(build, install, label, fails):
    cluster = cluster_for(build, install=install, nodes=0)
    cluster.host("master1").files[ETCD_DATA] = Labelled(type=label)
    assert found(cluster, installer_version=build) == ({("fail", "etcd.backup_label", "master1")} if fails else set())


def test_a_data_folder_that_the_inventory_does_not_name():
    cluster = healthy(nodes=0)
    files = cluster.host("master1").files
    files[ETCD_CONFIG] = files[ETCD_CONFIG].replace(ETCD_DATA, "/srv/etcd")
    files["/srv/etcd"] = Labelled(type="var_lib_t")
    assert found(cluster) == {("fail", "etcd.data_folder", "master1")}
    cluster.vars["etcd_data_dir"] = "/srv/etcd/"
    assert found(cluster) == set()


@pytest.mark.parametrize(
    ("build", "layout", "authority", "status"),
    [
        ("3.7.44", "colocated", True, "skipped"),
        ("3.7.45", "colocated", True, "warn"),
        ("3.10.183", "colocated", True, "fail"),
        ("3.10.183", "containerized", True, "warn"),
        ("3.11.74", "colocated", True, "warn"),
        ("3.11.74", "separate", True, "fail"),
        ("3.11.75", "separate", True, "warn"),
        ("3.11.306", "colocated", False, "warn"),
        ("3.11.307", "colocated", False, "fail"),
    ],
)
def test_a_server_certificate_that_names_only_the_address(build, layout, authority, status):
    cluster = cluster_for(build, etcd=layout, nodes=0)
    (member,) = cluster.group("etcd")
    member.files["/etc/etcd/server.crt"].names = (member.address,)
    if not authority:
        member.files["/etc/etcd/ca/ca.key"] = None
    report = judged(cluster, checks="etcd.server_name", installer_version=build)
    assert result(report, "etcd.server_name", member.id)["status"] == status

"""The etcd checks, against real members over TLS."""

from tests.lab.healthy import healthy
from tests.lab.selinux import ETCD_DATA, Labelled
from tests.simulation.verdict import problems, result


def test_a_dead_member_that_the_inventory_omits_and_a_full_disk(boot):
    cluster = healthy("3.10", "3.11", masters=3, nodes=0)
    cluster.host("master3").etcd_down = True
    cluster.host("master3").groups.remove("etcd")
    cluster.host("master1").files[ETCD_DATA] = Labelled(type=None)
    live = boot(cluster)
    # Room for one copy of the data, and not for the two that the upgrade wants.
    live.on_host("master2", "fallocate -l 64M /var/lib/etcd/member/more").checked()
    live.resize_disk("master2", free_mb=100)

    report = live.preflight(checks="etcd").report

    assert problems(report) == {
        ("fail", "etcd.members", None),
        ("fail", "etcd.backup_label", "master1"),
        ("fail", "etcd.backup_space", "master2"),
    }
    assert result(report, "etcd.health", "master1")["status"] == "pass"


def test_members_without_a_quorum_point_to_those_that_are_down(boot):
    cluster = healthy(masters=3, nodes=0, python="2.7")
    for name in ("master2", "master3"):
        cluster.host(name).etcd_down = True

    report = boot(cluster).preflight(checks="etcd").report

    assert problems(report) == {("fail", "etcd.health", "master2"), ("fail", "etcd.health", "master3")}


def test_a_member_that_advertises_its_address_is_healthy_to_rhel_7s_python(boot):
    report = boot(healthy(nodes=0, python="2.7")).preflight(checks="etcd").report

    assert result(report, "etcd.health", "master1")["status"] == "pass"
    assert problems(report) == set()

"""The repository that an upgrade of origin writes by default."""

import pytest

from plugins.plugin_utils.judge._report import judge
from tests.conformance.case import LAST_3_10, case
from tests.lab.contents import Directory
from tests.lab.faults import Faults, lab_fault
from tests.lab.healthy import healthy
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result

CHECK, SWITCH = "packages.origin_repository", "openshift_enable_origin_repo"


def by_default(source="3.9", target="3.10", **options):
    cluster = healthy(source, target, "origin", **options)
    del cluster.vars[SWITCH]
    return cluster


@pytest.mark.parametrize(
    ("source", "target", "folder"), [("3.9", "3.10", "310"), ("3.4", "3.5", "15"), ("3.2", "3.3", "")]
)
def test_the_address_that_will_be_written_is_asked(source, target, folder):
    row = result(judged(by_default(source, target), checks=CHECK), CHECK, "node1")
    assert row["status"] == "fail"
    assert f"http://mirror.centos.org/centos/7/paas/x86_64/openshift-origin{folder}/repodata/repomd.xml" in str(row)


def test_a_site_that_serves_that_address_itself_passes():
    snapshot = simulate(by_default(), checks=CHECK)
    for answers in snapshot["hosts"].values():
        answers["endpoints"]["downloads"] = dict.fromkeys(answers["endpoints"]["downloads"], 200)
    assert not problems(judge(snapshot))


def test_only_the_hosts_whose_repositories_the_phase_sets_up_count():
    assert set(problems(judged(by_default(), phase="control_plane", checks=CHECK))) == {("fail", CHECK, "master1")}


@lab_fault
def origins_repository_left_on():
    return Faults(by_default(nodes=0), "3.10.183", {CHECK: "master1"}, {"checks": CHECK})


@case(nodes=[LAST_3_10], check=CHECK, deployment="origin")
def origins_own_repository_at_its_dead_address(cluster):
    del cluster.vars[SWITCH]
    for host in cluster.hosts:
        host.files["/etc/pki/rpm-gpg"] = Directory()

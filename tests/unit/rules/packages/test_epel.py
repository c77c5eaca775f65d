import json

import pytest

from plugins.plugin_utils.judge._report import judge
from tests.conformance.case import LAST_3_11, case
from tests.lab.healthy import healthy
from tests.lab.public_registries import EPEL_RELEASE, withdraw
from tests.lab.rpms import Rpm
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, result

VARIABLE = "openshift_epel_rpm_url"


def origin(source=None):
    cluster = healthy("3.10", "3.11", "origin")
    cluster.vars |= {VARIABLE: source} if source else {}
    return cluster


def status_of(cluster, build="3.11.1159"):
    return result(judged(cluster, checks="packages.epel", installer_version=build), "packages.epel", "node1")["status"]


@pytest.mark.parametrize(("build", "status"), [("3.11.217", "skipped"), ("3.11.218", "fail")])
def test_the_default_url_is_gone(build, status):
    cluster = origin()
    assert status_of(cluster, build) in ("pass", "skipped")
    withdraw(cluster, EPEL_RELEASE)
    assert status_of(cluster, build) == status


def test_enterprise_needs_none():
    cluster = healthy("3.10", "3.11")
    withdraw(cluster, EPEL_RELEASE)
    assert status_of(cluster) == "skipped"


@pytest.mark.parametrize("source", ["https://gone.example.com/epel.rpm", "/nonexistent/epel.rpm", "epel-release"])
def test_the_inventorys_source_is_not_there(source):
    assert status_of(origin(source)) == "fail"


def test_the_fix_works_where_a_repository_has_the_package():
    cluster = origin("epel-release")
    withdraw(cluster, EPEL_RELEASE)
    cluster.repositories["extras"].rpms.append(Rpm("epel-release", "7"))
    assert status_of(cluster) == "pass"


def test_a_proxy_that_does_not_answer_proves_less():
    cluster = origin()
    cluster.host("node1").files["/etc/yum.conf"] = "[main]\nproxy=http://proxy.example.com:3128\n"
    assert status_of(cluster) == "warn"


def test_a_login_in_the_url_is_not_stored():
    snapshot = simulate(origin(EPEL_RELEASE.replace("//", "//me:s3cr3t@")), checks="packages.epel")
    assert result(judge(snapshot), "packages.epel", "node1")["status"] == "pass"
    assert "s3cr3t" not in json.dumps(snapshot)


def row_of(snapshot, host="node1"):
    return result(judge(snapshot), "packages.epel", host)


def probed(cluster, phase="upgrade"):
    return simulate(cluster, checks="packages.epel", installer_version="3.11.1159", phase=phase)


@pytest.mark.parametrize("platform", [{"atomic": True}, {"distribution": "fedora"}])
def test_atomic_host_and_fedora_need_none(platform):
    snapshot = probed(origin())
    snapshot["hosts"]["node1.example.com"]["platform"] |= platform
    assert row_of(snapshot)["status"] == "skipped"


@pytest.mark.parametrize(("phase", "hosts"), [("control_plane", ["master1", "etcd1"]), ("nodes", ["master1", "node1"])])
def test_the_hosts_whose_repositories_a_phase_sets_up(phase, hosts):
    cluster = healthy("3.10", "3.11", "origin", etcd="separate")
    snapshot = simulate(cluster, checks="packages.epel", installer_version="3.11.397", phase=phase)
    assert [host.id for host in cluster.hosts if row_of(snapshot, host.id)["status"] == "pass"] == hosts


@pytest.mark.parametrize(("answer", "status", "words"), [(410, "fail", "not found"), (503, "warn", "HTTP 503")])
def test_only_a_file_that_is_gone_is_certain(answer, status, words):
    snapshot = probed(origin())
    snapshot["hosts"]["node1.example.com"]["epel"]["status"] = answer
    row = row_of(snapshot)
    assert (row["status"], row["evidence"]["found"]) == (status, f"{EPEL_RELEASE}: {words}")


@pytest.mark.parametrize(
    ("offered", "fault", "repaired"), [(True, None, True), (False, None, False), (True, 404, False)]
)
def test_the_repair_names_the_package_only_where_yum_finds_it(offered, fault, repaired):
    cluster = origin("/nonexistent/epel.rpm")
    cluster.repositories["extras"].rpms += [Rpm("epel-release", "7")] * offered
    cluster.repositories["base"].fault = fault
    row = row_of(probed(cluster))
    assert (row["status"], bool(row["remedy"]["steps"])) == ("fail", repaired)


def test_a_package_that_is_hidden():
    cluster = origin("epel-release")
    cluster.repositories["extras"].rpms.append(Rpm("epel-release", "7"))
    cluster.host("node1").excludes.append("epel*")
    assert "hidden by exclude=epel*" in row_of(probed(cluster))["summary"]


@case(nodes=[LAST_3_11], check="packages.epel", deployment="origin")
def epels_release_rpm_is_gone(cluster):
    withdraw(cluster, EPEL_RELEASE)

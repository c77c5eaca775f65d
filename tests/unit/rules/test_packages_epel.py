import json

import pytest

from plugins.plugin_utils.judge._report import judge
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

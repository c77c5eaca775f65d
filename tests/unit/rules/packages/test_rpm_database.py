import pytest

from plugins.plugin_utils.judge._report import judge
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import problems, result

CHECK = "packages.rpm_database"
CLOSED = "error: cannot open Packages database in /var/lib/rpm"


def when_rpm_says(line, cluster, **settings):
    snapshot = simulate(cluster, **settings)
    answers = snapshot["hosts"]["node1.example.com"]
    error = {"kind": "unreadable", "message": f"the rpm database cannot be read: {line}"}
    answers["platform"] = answers["platform"] | {"rpms": {"error": error}}
    return judge(snapshot)


def test_a_database_that_does_not_open_is_reported_once():
    assert problems(when_rpm_says(CLOSED, cluster_for("3.10"))) == {("fail", CHECK, "node1")}


def test_another_error_stays_unknown():
    report = when_rpm_says("error: rpmdbNextIterator: skipping h# 512", cluster_for("3.10"))
    assert {status for status, _, _ in problems(report)} == {"unknown"}


@pytest.mark.parametrize(("install", "phase"), [("containerized", "upgrade"), ("rpm", "control_plane")])
def test_a_host_that_gets_no_rpm_of_openshift(install, phase):
    report = when_rpm_says(CLOSED, cluster_for("3.7", install=install), phase=phase, checks=CHECK)
    assert result(report, CHECK, "node1")["status"] == "skipped"

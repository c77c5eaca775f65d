"""What the checks make of each way in which oc fails to reach the API."""

import pytest

from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.model._api import api_request
from plugins.plugin_utils.model._upgrade import upgrade_of
from tests.conformance.case import LAST_3_9, LAST_3_10, LAST_3_11, case
from tests.lab.installation import ADMIN_KUBECONFIG
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, result

BUILD, MASTER1 = "3.9.103", "master1.example.com"


def snapshot_for(check):
    return simulate(cluster_for(BUILD), checks=check, installer_version=BUILD)


def failure(kind):
    return {"error": {"kind": kind, "message": "oc failed"}}


@pytest.mark.parametrize(("kind", "status"), [("tls", "fail"), ("timeout", "unknown")])
def test_a_timeout_does_not_prove_that_the_api_is_down(kind, status):
    snapshot = snapshot_for("cluster.api")
    snapshot["cluster"]["api"]["api"] = failure(kind)
    assert result(judge(snapshot), "cluster.api")["status"] == status


def test_an_api_that_no_master_could_be_asked_about_is_left_to_the_hosts_finding():
    cluster = cluster_for(BUILD)
    cluster.host("master1").down = True
    assert result(judged(cluster, checks="cluster.api", installer_version=BUILD), "cluster.api")["status"] == "skipped"


@pytest.mark.parametrize(
    ("kind", "status", "summary", "advice"),
    [
        ("forbidden", "fail", "is not an administrator's", "use-context"),
        ("unauthorized", "fail", "does not get through", "use-context"),
        ("unreachable", "fail", "does not get through", "reaches the server"),
        ("timeout", "unknown", "does not get through", "reaches the server"),
    ],
)
def test_the_first_masters_access_is_explained_by_what_oc_met(kind, status, summary, advice):
    snapshot = snapshot_for("cluster.admin_kubeconfig")
    snapshot["hosts"][MASTER1]["master_access"]["admin"] = failure(kind)
    row = result(judge(snapshot), "cluster.admin_kubeconfig", "master1")
    assert row["status"] == status
    assert summary in row["summary"]
    assert advice in row["remedy"]["text"]


@pytest.mark.parametrize(("build", "status"), [("3.11.16", "fail"), ("3.11.43", "skipped")])
def test_early_builds_wait_for_the_apis_with_roots_kubeconfig(build, status):
    cluster, check = cluster_for(build), "cluster.default_kubeconfig"
    cluster.host("master1").files["/root/.kube/config"] = None
    report = judged(cluster, checks=check, installer_version=build, phase="control_plane")
    assert result(report, check, "master1")["status"] == status


def test_a_broken_admin_kubeconfig_is_never_copied_to_roots():
    cluster, check = cluster_for("3.5.48"), "cluster.default_kubeconfig"
    cluster.host("master1").files |= {ADMIN_KUBECONFIG: None, "/root/.kube/config": None}
    assert result(judged(cluster, checks=check, installer_version="3.5.48"), check, "master1")["status"] == "skipped"


@pytest.mark.parametrize(
    ("listen", "bind_address", "status"),
    [
        ("https://0.0.0.0:8443", "0.0.0.0:443", "pass"),
        ("https://0.0.0.0:443", "0.0.0.0:8443", "warn"),
        (None, "0.0.0.0:8443", "pass"),
        (None, None, "skipped"),
    ],
)
def test_the_services_listen_option_outranks_the_configured_port(listen, bind_address, status):
    snapshot = snapshot_for("cluster.master_api")
    config = snapshot["hosts"][MASTER1]["master_config"]
    config["api"]["listen"], config["bind_address"] = listen, bind_address
    assert result(judge(snapshot), "cluster.master_api", "master1")["status"] == status


def test_the_api_is_asked_through_three_masters_at_most_and_those_that_answered_come_first():
    cluster = cluster_for(BUILD, masters=6, domain="")
    cluster.host("master2").down = True
    limit = ["master2", "master4", "master5"]
    upgrade = upgrade_of(simulate(cluster, limit, checks="cluster.api", installer_version=BUILD))
    assert api_request(upgrade).hosts == ["master4", "master5", "master1"]


@case(nodes=[LAST_3_9], check="cluster.api")
def api_down(cluster):
    cluster.api_down = True


@case(nodes=[LAST_3_10], check="cluster.api")
def admin_kubeconfig_lost(cluster):
    cluster.host("master1").files[ADMIN_KUBECONFIG] = None


@case(nodes=[LAST_3_11], check="cluster.default_kubeconfig")
@case(nodes=["3.6.121"], check="cluster.default_kubeconfig", ansible="2.3")
def roots_kubeconfig_lost(cluster):
    cluster.host("master1").files["/root/.kube/config"] = None


@case(control_plane=[LAST_3_9], check="cluster.admin_kubeconfig", masters=2)
def second_masters_kubeconfig_lost(cluster):
    cluster.host("master2").files[ADMIN_KUBECONFIG] = None


@case(nodes=[LAST_3_10], check="cluster.admin_kubeconfig", masters=2)
def first_masters_kubeconfig_lost(cluster):
    admin_kubeconfig_lost(cluster)

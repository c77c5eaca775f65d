import json

import pytest

from plugins.plugin_utils.reports._report import judge
from tests.lab.healthy import healthy
from tests.lab.installation import ADMIN_KUBECONFIG, MASTER_CONFIG
from tests.lab.pki import Certificate
from tests.lab.workloads import router_certificate
from tests.simulation.files import entry_of
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result

SERVER = "/etc/origin/master/master.server.crt"
KUBELET = "/etc/origin/node/certificates/kubelet-client-current.pem"
DAYS, FATAL = "openshift_certificate_expiry_warning_days", "openshift_certificate_expiry_fail_on_warn"


def found(cluster, **settings):
    return problems(judged(cluster, checks="certificates", **settings))


@pytest.mark.parametrize(
    ("build", "days", "variables", "status"),
    [
        ("3.11.170", 300, {}, "fail"),
        ("3.11.176", 300, {}, "pass"),
        ("3.11.176", 180, {}, "fail"),
        ("3.11.176", 180, {DAYS: "90"}, "pass"),
        ("3.11.176", 180, {DAYS: "", FATAL: ""}, "fail"),
        ("3.11.176", 180, {FATAL: "false"}, "waived"),
        ("3.11.176", -1, {FATAL: "false"}, "fail"),
        ("3.10.183", 180, {}, "pass"),
        ("3.10.183", 20, {}, "warn"),
        ("3.10.183", -1, {}, "fail"),
    ],
)
def test_the_window_of_each_build(build, days, variables, status):
    cluster = healthy("3.10", build[:4])
    cluster.vars |= variables
    cluster.host("master1").files[SERVER].days = days
    row = result(judged(cluster, checks="certificates", installer_version=build), "certificates.expiry", "master1")
    assert row["status"] == status
    assert (FATAL in row["summary"]) == (status == "waived")


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("master1", "/etc/origin/master/ca.crt"),
        ("master1", "/etc/origin/master/master.etcd-client.crt"),
        ("master1", "/etc/origin/master/openshift-master.kubeconfig"),
        ("etcd1", "/etc/etcd/peer.crt"),
        ("node1", "/etc/origin/node/server.crt"),
        ("node1", "/etc/origin/node/system:node:node1.example.com.kubeconfig"),
    ],
)
def test_an_expired_certificate_is_one_finding_that_names_its_file(name, path):
    cluster = healthy(etcd="separate")
    entry = cluster.host(name).files[path]
    getattr(entry, "certificate", entry).days = -1
    report = judged(cluster)
    assert problems(report) == {("fail", "certificates.expiry", name)}
    assert path in json.dumps(result(report, "certificates.expiry", name))


@pytest.mark.parametrize(("days", "expected"), [(20, set()), (-1, {("fail", "certificates.expiry", "node1")})])
def test_a_certificate_that_the_kubelet_renews_counts_only_once_expired(days, expected):
    cluster = healthy("3.10", "3.11")
    entry_of(cluster.host("node1"), KUBELET).days = days
    assert found(cluster) == expected


def test_a_nodes_window_only_warns_before_the_control_plane_phase():
    cluster = healthy("3.10", "3.11")
    cluster.host("node1").files["/etc/origin/node/client-ca.crt"].days = 100
    assert found(cluster, phase="control_plane") == {("warn", "certificates.expiry", "node1")}


def test_a_replay_judges_by_the_snapshots_time():
    snapshot = simulate(healthy(), checks="certificates")
    snapshot["taken_at"] = f"{int(snapshot['taken_at'][:4]) + 3}-01-01T00:00:00Z"
    assert ("fail", "certificates.expiry", "master1") in problems(judge(snapshot))


@pytest.mark.parametrize(("step", "status"), [(("3.9", "3.10"), "warn"), (("3.10", "3.11"), "fail")])
def test_a_named_certificate_that_is_gone(step, status):
    cluster = healthy(*step)
    cluster.host("master1").files[MASTER_CONFIG]["servingInfo"]["namedCertificates"] = [{"certFile": "named/a.crt"}]
    assert found(cluster) == {(status, "certificates.readable", "master1")}


def test_a_token_user_that_oc_login_put_first_crashes_upstreams_check():
    cluster = healthy("3.10", "3.11")
    files = cluster.host("master1").files
    files[ADMIN_KUBECONFIG] = files[ADMIN_KUBECONFIG].document()
    files[ADMIN_KUBECONFIG]["users"].insert(0, {"name": "alice", "user": {"token": "s3cr3t"}})
    snapshot = simulate(cluster, checks="certificates.readable")
    assert problems(judge(snapshot)) == {("fail", "certificates.readable", "master1")}
    assert "s3cr3t" not in json.dumps(snapshot)


@pytest.mark.parametrize(
    ("step", "days", "blocks"),
    [(("3.10", "3.11"), 90, True), (("3.10", "3.11"), 700, False), (("3.9", "3.10"), 90, False)],
)
def test_the_routers_certificate(step, days, blocks):
    cluster = healthy(*step)
    cluster.api_objects.append(router_certificate(Certificate("router", days=days)))
    assert found(cluster) == ({("fail", "certificates.hosted", None)} if blocks else set())


@pytest.mark.parametrize(("build", "refused"), [("3.11.143", False), ("3.11.144", True)])
def test_a_chain_in_ca_crt(build, refused):
    cluster = healthy("3.10", "3.11")
    assert found(cluster, installer_version=build) == set()
    files = cluster.host("master1").files
    files["/etc/origin/master/ca.crt"] = files["/etc/origin/master/ca.crt"].pem() + files[SERVER].pem()
    expected = {("fail", "certificates.single_authority", "master1")} if refused else set()
    assert found(cluster, installer_version=build) == expected

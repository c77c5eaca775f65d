"""What a certificate that cannot be read breaks: the upgrade's expiry check, a restart, or nothing yet."""

import pytest

from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.model._etcd import EXPIRED_CERTIFICATE
from plugins.plugin_utils.model._upgrade import upgrade_of
from plugins.plugin_utils.rules.certificates._expiry import readable
from tests.lab.installation import ADMIN_KUBECONFIG
from tests.lab.openshift.layout import MASTER
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result

CHECK = "certificates.readable"
CRASH, NO_START, LATER = "crashes", "does not start again", "The restart of a service"
DAMAGED, GONE = "damaged", None
TOKEN_LOGIN = {"users": [{"name": "node", "user": {"token": "abc"}}]}
FAILURE = {"error": {"kind": "crash", "message": "it broke"}}


@pytest.mark.parametrize(
    ("build", "phase", "host", "path", "content", "status", "breaks"),
    [
        ("3.11.217", "upgrade", "master1", f"{MASTER}/master.server.crt", GONE, "fail", CRASH),
        ("3.11.217", "upgrade", "master1", f"{MASTER}/master.server.key", GONE, "fail", NO_START),
        ("3.11.217", "upgrade", "master1", f"{MASTER}/openshift-router.kubeconfig", TOKEN_LOGIN, "fail", CRASH),
        ("3.11.217", "upgrade", "master1", "/etc/etcd/server.crt", DAMAGED, "fail", CRASH),
        ("3.11.217", "upgrade", "master1", "/etc/etcd/server.crt", GONE, "fail", NO_START),
        ("3.11.217", "upgrade", "node1", "/etc/origin/node/node.kubeconfig", TOKEN_LOGIN, "warn", LATER),
        ("3.11.217", "upgrade", "node1", "/etc/origin/node/client-ca.crt", DAMAGED, "fail", CRASH),
        ("3.11.217", "control_plane", "node1", "/etc/origin/node/client-ca.crt", DAMAGED, "warn", LATER),
        ("3.9.103", "upgrade", "master1", ADMIN_KUBECONFIG, TOKEN_LOGIN, "warn", LATER),
        ("3.9.103", "upgrade", "master1", f"{MASTER}/service-signer.crt", DAMAGED, "fail", NO_START),
        ("3.9.103", "upgrade", "master1", f"{MASTER}/service-signer.crt", GONE, "warn", "makes them anew"),
        ("3.9.103", "nodes", "master1", f"{MASTER}/service-signer.crt", GONE, "warn", LATER),
    ],
)
def test_what_an_unreadable_file_breaks(build, phase, host, path, content, status, breaks):
    cluster = cluster_for(build, control_plane_done=phase == "nodes")
    cluster.host(host).files[path] = content
    row = result(judged(cluster, checks=CHECK, installer_version=build, phase=phase), CHECK, host)
    assert row["status"] == status
    assert breaks in row["breaks"]


def with_access(cluster):
    return simulate(cluster, checks=f"{CHECK},cluster.admin_kubeconfig", installer_version="3.10.183")


def test_an_admin_kubeconfig_that_oc_refuses_too_is_reported_with_the_api_and_hides_no_other_file():
    cluster = cluster_for("3.10.183", masters=2)
    cluster.host("master2").files[ADMIN_KUBECONFIG] = TOKEN_LOGIN
    assert problems(judge(with_access(cluster))) == {("fail", "cluster.admin_kubeconfig", "master2")}
    cluster.host("master2").files[f"{MASTER}/master.server.key"] = GONE
    found = result(judge(with_access(cluster)), CHECK, "master2")["evidence"]["found"]
    assert found == f"{MASTER}/master.server.key does not exist"


@pytest.mark.parametrize("was_tried", [True, False])
def test_an_admin_kubeconfig_that_oc_has_not_refused_is_reported_here(was_tried):
    snapshot = with_access(cluster_for("3.10.183"))
    answers = snapshot["hosts"]["master1.example.com"]
    answers["certificates"][ADMIN_KUBECONFIG]["expires"] = FAILURE
    if not was_tried:
        answers["master_access"] = FAILURE
    assert result(judge(snapshot), CHECK, "master1")["status"] == "warn"


@pytest.mark.parametrize(("of_etcd", "explains"), [(["/etc/etcd/peer.crt"], True), ([], False)])
def test_only_etcds_own_files_explain_a_member_that_cannot_be_asked(of_etcd, explains):
    cluster = cluster_for("3.10.183")
    cluster.host("master1").files |= dict.fromkeys([f"{MASTER}/master.server.key", *of_etcd], GONE)
    upgrade = upgrade_of(simulate(cluster, checks=CHECK, installer_version="3.10.183"))
    assert (readable.rule(upgrade.first_master).cause == EXPIRED_CERTIFICATE) == explains

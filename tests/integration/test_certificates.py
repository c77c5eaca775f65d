"""The certificate checks, on real files."""

from tests.lab.healthy import healthy
from tests.simulation.verdict import problems


def test_an_expired_etcd_certificate_is_reported_as_that_and_no_key_leaves(boot):
    cluster = healthy("3.10", "3.11", etcd="separate", python="2.7")
    cluster.host("master1").files["/etc/origin/master/master.server.crt"].days = 100
    cluster.host("node1").files["/etc/origin/node/client-ca.crt"] = "damaged"
    live = boot(cluster)
    cluster.host("etcd1").files["/etc/etcd/peer.crt"].days = -1
    live.refresh()

    run = live.preflight(checks="certificates,etcd", ansible_version="2.6.20")

    assert problems(run.report) == {
        ("fail", "certificates.expiry", "master1"),
        ("fail", "certificates.expiry", "etcd1"),
        ("fail", "certificates.readable", "node1"),
    }
    assert not any(mark in str(run.snapshot) for mark in ("BEGIN", "LS0tLS1"))

"""The checks of what the step to 3.10 rewrites, on real files and links, a real API and Python 2.7."""

from tests.lab.contents import Symlink
from tests.lab.healthy import healthy
from tests.lab.installation import MASTER_CONFIG, NODE_CONFIG
from tests.simulation.verdict import problems


def test_what_the_conversion_would_lose_is_found_and_stays_on_the_hosts(boot):
    cluster = healthy("3.9", "3.10", python="2.7")
    master, node = cluster.host("master1"), cluster.host("node1")
    htpasswd = {"kind": "HTPasswdPasswordIdentityProvider", "file": "htpasswd"}
    header = {"kind": "RequestHeaderIdentityProvider", "clientCA": "/etc/origin/proxy/ca.crt"}
    config = master.files[MASTER_CONFIG]
    config["oauthConfig"]["identityProviders"] = [
        {"name": "local", "provider": htpasswd},
        {"name": "prüfer", "provider": header},
    ]
    config["servingInfo"]["namedCertificates"] = [{"certFile": "api.crt"}]
    master.files |= {
        "/etc/origin/master/htpasswd": "jürgen-s3cr3t:$apr1$s3cr3t$s3cr3t\n",
        "/etc/origin/master/api.crt": Symlink("/etc/origin/proxy/ca.crt"),
        "/etc/origin/proxy/ca.crt": "a CA",
        "/etc/origin/master/scheduler.json": "{,}",
    }
    master.files["/etc/sysconfig/atomic-openshift-master-controllers"] += "AWS_SECRET_ACCESS_KEY=s3cr3t\n"
    node.files[NODE_CONFIG]["kubeletArguments"]["manifest-url-header"] = ["s3cr3t"]
    node.vars["oreg_auth_user"] = "puller"
    cluster.vars["openshift_master_identity_providers"] = [{"name": "local", "kind": htpasswd["kind"]}]

    run = boot(cluster).preflight(checks="host", installer_version="3.10.183")

    assert problems(run.report) == {
        ("fail", "host.htpasswd", "master1"),
        ("fail", "host.identity_providers", "master1"),
        ("fail", "host.master_links", "master1"),
        ("fail", "host.master_starts", "master1"),
        ("fail", "host.scheduler", "master1"),
        ("fail", "host.master_environment", "master1"),
        ("fail", "host.node_settings", "node1"),
        ("fail", "host.registry_login", "node1"),
    }, run.output
    assert "s3cr3t" not in str(run.snapshot)

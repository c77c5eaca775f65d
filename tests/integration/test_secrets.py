"""No secret leaves a host or the inventory, and a host's text stays text."""

import stat
from base64 import b64encode

import pytest

from tests.lab.healthy import healthy
from tests.lab.installation import FACT_FILE, MASTER_CONFIG, NODE_CONFIG

SECRET = "hunter2"
HOSTILE = "{{ 6 * 7 }}{% raw %}<script>alert(1)</script>\x1b[2J$(touch /tmp/x)"


def cluster_with_secrets():
    cluster = healthy("3.7", "3.9", masters=3)
    dead = f"http://user:{SECRET}-added@127.0.0.1:9/repo?token={SECRET}-query"
    cluster.vars |= {
        "oreg_auth_user": "puller",
        "oreg_auth_password": f"{SECRET}-registry",
        "rhsub_pass": f"{SECRET}-rhsm",
        "openshift_http_proxy": f"http://user:{SECRET}-proxy@127.0.0.1:9",
        "openshift_master_api_env_vars": {"KEY": f"{SECRET}-env"},
        "openshift_master_identity_providers": [{"name": "ldap", "kind": "LDAP", "bindPassword": f"{SECRET}-ldap"}],
        "openshift_master_session_auth_secrets": [f"{SECRET}-session".ljust(32, "0")],
        "openshift_additional_repos": [{"id": "added", "name": "added", "baseurl": dead, "enabled": 1}],
    }
    first, second, node = (cluster.host(name) for name in ("master1", "master2", "node1"))
    stored = b64encode(f"puller:{SECRET}-docker".encode()).decode()
    node.files["/root/.docker/config.json"] = {"auths": {f"https://u:{SECRET}@quay.io/v1/": {"auth": stored}}}
    node.files["/etc/sysconfig/docker"] += f"HTTPS_PROXY=http://u:{SECRET}-daemon@127.0.0.1:9\n"
    first.files[FACT_FILE]["master"] |= {"api_url": f"https://u:{SECRET}-url@x", "htpasswd_users": {"a": SECRET}}
    first.files[FACT_FILE]["hosted"] = {"registry": {"secretkey": f"{SECRET}-s3", "edits": "{{ undefined_thing }}"}}
    first.files[MASTER_CONFIG]["oauthConfig"]["identityProviders"] = [{"provider": {"clientSecret": f"/{SECRET}"}}]
    second.files[MASTER_CONFIG] = f'oauthConfig:\n  bindPassword: "{SECRET}-yaml\n\tbroken: ['
    second.files[FACT_FILE] = f'{{"master": {{"session_auth_secrets": ["{SECRET}-cut'
    node.files["/etc/yum.repos.d/private.repo"] = f"[private]\nname=p\nbaseurl=http://u:{SECRET}-repo@127.0.0.1:9/\n"
    node.files[NODE_CONFIG]["nodeName"] = HOSTILE
    node.files[FACT_FILE]["common"]["deployment_type"] = HOSTILE
    return cluster


@pytest.mark.parametrize("controller", ["2.16", "latest"])
def test_nothing_secret_is_shown_or_written_and_text_stays_text(boot, controller):
    live = boot(cluster_with_secrets())
    variables = {"preflight_installer_version": "3.9.103"}

    run = live.playbook("ocp_upgrade.checks.before_upgrade", "-vvv", extra_vars=variables, controller=controller)
    ad_hoc = live.adhoc("all", "ocp_upgrade.checks.check", "installer_version=3.9.103", "-vvv", controller=controller)

    assert run.report["verdict"] == "blocked"
    written = {path.name: path.read_text() for path in run.report_dir.iterdir()}
    assert sorted(written) == ["junit.xml", "repair.yml", "report.html", "report.json", "snapshot.json", "undo.yml"]
    for name, text in {"the playbook": run.output, "ad hoc": ad_hoc.output, **written}.items():
        assert SECRET not in text, name
        assert "PRIVATE KEY" not in text, name
        assert "\x1b" not in text, name
    for text in (run.output, ad_hoc.output, written["report.json"]):
        assert "{{ 6 * 7 }}{% raw %}" in text
    assert "<script>alert" not in written["report.html"] + written["junit.xml"]
    assert "atomic-openshift-sdn-ovs" not in run.output  # Which every host's answers hold.
    assert stat.S_IMODE(run.report_dir.stat().st_mode) == 0o700
    assert {stat.S_IMODE(path.stat().st_mode) for path in run.report_dir.iterdir()} == {0o600}

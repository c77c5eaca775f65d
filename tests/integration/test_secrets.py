"""No secret leaves a host, the inventory or a log, and a host's text stays text."""

import json
import re
import stat
from base64 import b64decode, b64encode

from tests.lab.healthy import healthy
from tests.lab.installation import ETCD_CONFIG, FACT_FILE, MASTER_CONFIG, NODE_CONFIG
from tests.unit.diagnosis.support import fatal, play, recap, task

SECRET = "hunter2"  # Each one that is planted goes on to say where.
HOSTILE = "{{ 6 * 7 }}{% raw %}<script>alert(1)</script>\x1b[2J$(touch /tmp/x)"
SETTINGS = {"preflight_installer_version": "3.9.47", "preflight_target": "3.9", "rhsub_ak": f"{SECRET}-extra-variable"}
SAID = f"""No package matching 'atomic-openshift-excluder-3.9*' found available, with rhsub_ak={SECRET}-log-variable
and heketi_admin_key={SECRET}-log-key at https://mirror/repo?sig={SECRET}-log-query
bindPassword:
  value: {SECRET}-log-nested"""
LOG = play() + task("Install", fatal("node2.example.com", msg=SAID, item=f"{SECRET}-log-item")) + recap(node2=1)


def plant_in_the_inventory(cluster):
    dead = f"http://user:{SECRET}-added@127.0.0.1:9/repo?token={SECRET}-query"
    cluster.vars |= {
        "oreg_auth_user": "puller",
        "oreg_auth_password": f"{SECRET}-registry",
        "openshift_release": cluster.vars.pop("openshift_release").replace("9", "7"),  # The patch fixes this line.
        "rhsub_pass": f"{SECRET}-rhsm",
        "openshift_http_proxy": f"http://user:{SECRET}-proxy@127.0.0.1:9",
        "openshift_master_api_env_vars": {"KEY": f"{SECRET}-env"},
        "openshift_master_identity_providers": [{"name": "ldap", "kind": "LDAP", "bindPassword": f"{SECRET}-ldap"}],
        "openshift_master_session_auth_secrets": [f"{SECRET}-session".ljust(32, "0")],
    }
    added = [{"id": "added", "name": "added", "baseurl": dead, "enabled": 1}]
    cluster.inventory_files["host_vars/node1.example.com.yml"] = {"openshift_additional_repos": added}
    # The patch would fix a variable beside each of these.
    cluster.host("master1").vars |= {"ipmi": f"{SECRET}-host-line", "openshift_master_console_port": 443}
    cluster.host("node2").groups.append("new_nodes")
    cluster.host("node2").vars["bmc"] = f"{SECRET}-moved-host-line"
    cluster.inventory_files["group_vars/OSEv3.yml"] = (
        f"ldap: {SECRET}-group-vars\nopenshift_pkg_version: '-3.7.72'\nsite:\n  key: {SECRET}-nested-group-vars\n"
    )
    cluster.inventory_files["secrets.yml"] = {"openshift_cloudprovider_aws_secret_key": f"{SECRET}-extra-file"}


def plant_on_the_hosts(cluster):
    first, second, node, other = cluster.hosts
    stored = b64encode(f"puller:{SECRET}-docker".encode()).decode()
    node.files["/root/.docker/config.json"] = {"auths": {f"https://u:{SECRET}@quay.io/v1/": {"auth": stored}}}
    node.files["/etc/sysconfig/docker"] += f"HTTPS_PROXY=http://u:{SECRET}-daemon@127.0.0.1:9\n"
    node.files["/etc/yum.repos.d/private.repo"] = f"[private]\nname=p\nbaseurl=http://u:{SECRET}-repo@127.0.0.1:9/\n"
    node.files[NODE_CONFIG]["nodeName"] = HOSTILE
    node.files[FACT_FILE]["common"]["deployment_type"] = HOSTILE
    first.files[FACT_FILE]["master"] |= {"api_url": f"https://u:{SECRET}-url@x", "htpasswd_users": {"a": SECRET}}
    first.files[FACT_FILE]["hosted"] = {"registry": {"secretkey": f"{SECRET}-s3", "edits": "{{ undefined_thing }}"}}
    first.files[MASTER_CONFIG]["oauthConfig"]["identityProviders"] = [{"provider": {"clientSecret": f"/{SECRET}"}}]
    first.files[ETCD_CONFIG] += f"BACKUP_PASSWORD={SECRET}-etcd\n"
    first.files["/etc/sysconfig/atomic-openshift-master-api"] += f"AWS_SECRET_ACCESS_KEY={SECRET}-sysconfig\n"
    admin = first.files["/etc/origin/master/admin.kubeconfig"].document()
    admin["users"].append({"name": "robot", "user": {"token": f"{SECRET}-kubeconfig"}})
    first.files["/etc/origin/master/admin.kubeconfig"] = admin
    second.files[MASTER_CONFIG] = f'oauthConfig:\n  bindPassword: "{SECRET}-yaml\n\tbroken: ['
    second.files[FACT_FILE] = f'{{"master": {{"session_auth_secrets": ["{SECRET}-cut'

    # repair.yml changes a line beside each of these.
    first.files[FACT_FILE]["master"]["controllers_port"] = "9444"
    cluster.target_repository.options |= {"username": "u", "password": f"{SECRET}-repository"}
    other.repositories.remove(cluster.target.repository_id)
    first.remove("dnsmasq")
    first.excludes += ["dnsmasq", f"\nproxy_password={SECRET}-yum-conf"]
    other.files["/etc/dnsmasq.d/site.conf"] = f"txt-record=key,{SECRET}-dnsmasq\ncache-size=150\n"


def cluster_with_secrets():
    cluster = healthy("3.7", "3.9", masters=2, nodes=2)
    plant_in_the_inventory(cluster)
    plant_on_the_hosts(cluster)
    return cluster


def leaks(text):
    """Return what must not be in an output, even as base64."""
    runs = re.findall(r"[A-Za-z0-9+/]{16,}", text)
    decoded = [b64decode(run[: len(run) // 4 * 4]).decode("latin-1") for run in runs]
    return re.findall(rf"{SECRET}[\w-]*|PRIVATE KEY-----\W+n?[\w+/]{{8}}", "\n".join([text, *decoded])) + re.findall(
        "\x1b", text
    )


def outputs_of(name, run):
    files = [path for path in run.report_dir.rglob("*") if path.is_file()]
    assert stat.S_IMODE(run.report_dir.stat().st_mode) == 0o700
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}
    return {name: run.output} | {f"{name}: {path.name}": path.read_bytes().decode("latin-1") for path in files}


def checked(live, controller):
    """Return the blocked run, and its outputs with those of an ad-hoc run."""
    arguments = "-vvv", "-e", "@secrets.yml"
    run = live.playbook("ocp_upgrade.checks.before_upgrade", *arguments, extra_vars=SETTINGS, controller=controller)
    options = "installer_version=3.9.47 target=3.9"
    ad_hoc = live.adhoc("all", "ocp_upgrade.checks.check", options, *arguments, controller=controller)

    assert run.report["verdict"] == "blocked"
    outputs = outputs_of("check", run) | {"ad hoc": ad_hoc.output}
    for name in ("check", "ad hoc", "check: report.json"):
        assert "{{ 6 * 7 }}{% raw %}" in outputs[name]
    assert "<script>alert" not in outputs["check: report.html"] + outputs["check: junit.xml"]
    assert "atomic-openshift-sdn-ovs" not in run.output  # Every host's answers hold this, and none is printed.
    return run, outputs


def leaking(outputs):
    return {name: sorted(set(leaks(text))) for name, text in outputs.items() if leaks(text)}


def test_no_secret_of_any_input_is_in_any_output(boot):
    live = boot(cluster_with_secrets())
    run, outputs = checked(live, "2.16")
    assert {"check: repair.yml", "check: undo.yml", "check: inventory.patch", "check: snapshot.json"} <= set(outputs)

    (live.folder / "upgrade.log").write_text(LOG)
    for name, variables in {"plan": {}, "diagnose": {"preflight_log": live.folder / "upgrade.log"}}.items():
        advice = live.playbook(f"ocp_upgrade.checks.{name}", "-vvv", extra_vars=SETTINGS | variables)
        assert advice.status == 0, advice.output
        outputs |= outputs_of(name, advice)
    assert "excluders.available" in json.loads(outputs["diagnose: diagnosis.json"])["confirmed"]

    tags = ["--tags", ",".join({fix["check"] for fix in run.report["fixes"]} | {"warnings"})]
    for name, *options in (("repair.yml", "--check"), ("repair.yml",), ("undo.yml",)):
        before = live.file_hashes("master1")[FACT_FILE]
        command = ["ansible-playbook", run.report_dir / name, "--diff", "-vvv", "-e", "@secrets.yml", *options]
        outputs[" ".join([name, *options])] = live.on_controller(command + tags * (name == "repair.yml")).checked()
        assert (live.file_hashes("master1")[FACT_FILE] == before) == bool(options)
    for changed in ("enabled", "exclude", "#cache-size"):
        assert f"\n+{changed}" in outputs["repair.yml --check"]

    assert leaking(outputs) == {}


def test_the_newest_ansible_shows_none_either(boot):
    _run, outputs = checked(boot(cluster_with_secrets()), "latest")
    assert leaking(outputs) == {}

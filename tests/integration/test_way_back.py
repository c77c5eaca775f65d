"""The way back, as plan.md prints it, on real etcd with three members."""

import json
import shlex

import pytest

from tests.lab.etcd_service import etcdctl, give_etcd_service
from tests.lab.journey import at_rest
from tests.lab.openshift.layout import MASTER_CONFIG
from tests.lab.printed_plan import paste, printed_steps

MEMBERS = ("master1", "master2", "master3")
RESTORE = "sh /var/lib/ocp-upgrade-backup/latest-{}/restore.sh".format


def backed_up(boot, release, target, with_v2):
    cluster = at_rest(release, masters=3, nodes=0)
    give_etcd_service(cluster)
    live = boot(cluster)
    for number, item in enumerate(cluster.api_objects):
        etcdctl(live, "master1", "put", f"/kubernetes.io/{item['kind']}/{number}", json.dumps(item))
    if with_v2:
        etcdctl(live, "master1", "set", "/openshift.io/users/alice", "{}", api=2)
        etcdctl(live, "master1", "set", "/openshift.io/leases/controllers", "master1", api=2)
    variables = {"preflight_target": target, "preflight_checks": "packages.openshift"}
    plan = live.playbook("ocp_upgrade.checks.plan", extra_vars=variables)
    steps = printed_steps(plan, "Steps")
    paste(live, steps["Back up"][0])
    return live, steps, printed_steps(plan, "The way back")


def state_of(live, name):
    files = "find /etc/origin /etc/etcd /etc/systemd /etc/ansible -type f -printf '%m ' -exec sha256sum {} ';' | sort"
    return etcdctl(live, name, "get", "/", "--prefix"), live.on_host(name, f"{files}; rpm -qa | sort").checked()


def do_harm(live):
    etcdctl(live, "master1", "put", "/kubernetes.io/later", "lost")
    live.on_host("master1", f"rm -r /var/lib/etcd/member {MASTER_CONFIG} /etc/origin/master/ca.key").checked()
    live.on_host("master2", "rm -r /var/lib/etcd/* /etc/etcd; echo new > /etc/origin/node/new.yaml").checked()


def run_directly(live, command):
    """Run an ad-hoc command's script on its hosts, for a fraction of Ansible's time."""
    _ansible, hosts, *_options, script = shlex.split(command)
    for name in hosts.split(","):
        live.on_host(name, script).checked()


@pytest.mark.parametrize(("release", "target", "with_v2"), [("3.10", "3.11", False), ("3.6", "3.7", True)])
def test_destroyed_data_and_configuration_come_back(boot, release, target, with_v2):
    """From 3.10 on, etcd is a static pod. A cluster of 3.6 has it from an rpm, with a v2 store."""
    live, steps, way_back = backed_up(boot, release, target, with_v2)
    before = {name: state_of(live, name) for name in MEMBERS}
    refused = live.on_host("master2", RESTORE(release) + " etcd")
    assert (refused.status, refused.output) == (1, "etcd is running. Take the step stop first.\n")
    if with_v2:
        run_directly(live, steps["Switch the repositories"][0])
        live.on_host("master3", "dnf -y --disableexcludes=all upgrade 'atomic-openshift*'").checked()
        assert state_of(live, "master3") != before["master3"]
    do_harm(live)

    del way_back["Reboot each host"], way_back["Check the cluster"]  # test_printed_plan.py runs such commands.
    for command in (command for commands in way_back.values() for command in commands):
        (paste if command.endswith((" etcd'", " join'")) and not with_v2 else run_directly)(live, command)

    assert {name: state_of(live, name) for name in MEMBERS} == before
    assert "docker-registry" in before["master1"][0]
    assert etcdctl(live, "master3", "member", "list").count(", started, ") == 3
    assert not with_v2 or etcdctl(live, "master3", "get", "/openshift.io/users/alice", api=2) == "{}\n"
    assert "atomic-openshift-node" in live.on_host("master2", "cat /var/log/started").checked()
    kept = live.on_host("master2", "tar -tf /var/lib/ocp-upgrade-backup/latest-*/replaced-*.tar.gz").checked()
    assert "etc/origin/node/new.yaml" in kept
    damaged = live.on_host(
        "master1", f"echo >> /var/lib/ocp-upgrade-backup/latest-{release}/rpms.txt; {RESTORE(release)} stop"
    )
    assert (damaged.status, "is damaged. Nothing was changed." in damaged.output) == (1, True)

"""It stops everything, it changes nothing, and it leaves nothing in the run."""

import json
import re

import pytest

from tests.integration.support import (
    BUILD,
    STAND_IN_UPGRADE,
    UPGRADE_TASKS,
    blocked_cluster,
    gated_upgrade,
    started_on,
    write_playbook,
)
from tests.lab.healthy import add_host, healthy
from tests.lab.live import running
from tests.simulation.verdict import problems, result

FAULT = {("fail", "node_name.agree", "node1")}
# Reading an rpm database in SQLite's format touches these, as `rpm -q` does. The rest is Ansible's and sshd's own.
NOT_OURS = re.compile(r"/var/lib/rpm/rpmdb\.sqlite-(shm|wal)|/root/\.ansible(/tmp)?|/var/log/(lastlog|wtmp)")


@pytest.fixture(scope="module")
def blocked():
    with running(blocked_cluster(nodes=2)) as live:
        yield live


def findings(run):
    return {each for each in problems(run.report) if each[1] != "inventory.ansible"}


@pytest.mark.parametrize(
    ("arguments", "env"),
    [
        (["--limit", "localhost,node1.example.com,node2.example.com"], {}),
        (["--tags", "upgrade"], {}),
        (["--check"], {}),
        ([], {"ANSIBLE_STRATEGY": "free"}),
    ],
    ids=["limit", "tags", "check", "free by default"],
)
def test_a_blocked_run_stops_every_host(blocked, arguments, env):
    run = blocked.playbook(gated_upgrade(blocked), *arguments, extra_vars=BUILD, env=env)
    assert findings(run) == FAULT
    assert run.status == 2
    assert started_on(blocked) == []


def test_the_role_stops_every_host_in_a_free_play(blocked):
    play = {"hosts": "all", "gather_facts": False, "strategy": "free", "roles": ["ocp_upgrade.checks.preflight"]}
    site = write_playbook(blocked, play | {"post_tasks": UPGRADE_TASKS}, *STAND_IN_UPGRADE)
    run = blocked.playbook(site, "--forks", "2", extra_vars=BUILD)
    assert findings(run) == FAULT
    assert run.output.count("PRE-FLIGHT BLOCKED") == 1
    assert run.status == 2
    assert started_on(blocked) == []


def test_a_limit_still_reads_the_api_and_does_not_read_as_a_full_pass(blocked):
    run = blocked.playbook(gated_upgrade(blocked), "--limit", "node2.example.com", extra_vars=BUILD)
    assert (run.status, run.report["complete"]) == (0, False), run.output
    assert re.search(r"PRE-FLIGHT PASSED IN PART .*2 of 3 hosts outside --limit", run.output)
    assert result(run.report, "node_name.agree", "node1")["status"] == "skipped"
    assert result(run.report, "node_name.registered", "node2")["status"] == "pass"
    assert run.snapshot["cluster"]["api"]["host"] == "master1.example.com"
    assert (findings(run), started_on(blocked)) == ({("warn", "topology.limit", None)}, [])


@pytest.mark.parametrize("down", [["master1"], ["master1", "master2", "master3", "node1"]], ids=["first", "all"])
def test_hosts_that_are_down_stop_the_others(boot, down):
    cluster = healthy(masters=3, etcd="separate")
    for name in down:
        cluster.host(name).down = True
    live = boot(cluster)
    run = live.playbook(gated_upgrade(live), "--forks", "10", extra_vars=BUILD)
    assert findings(run) == {("unknown", "topology.reachable", name) for name in down}
    assert run.status == 2
    assert started_on(live) == []


@pytest.mark.parametrize("python", ["3", "2.7"])
def test_a_full_run_changes_no_file_and_leaves_no_process(boot, python):
    live = boot(healthy(python=python))
    before = {host.id: live.file_hashes(host.id) for host in live.cluster.hosts}

    run = live.playbook("ocp_upgrade.checks.before_upgrade", extra_vars=BUILD)

    assert run.status == 0, run.output
    for host, files in before.items():
        after = live.file_hashes(host)
        changed = {path for path in files.keys() | after.keys() if files.get(path) != after.get(path)}
        assert [path for path in changed if not NOT_OURS.fullmatch(path)] == []
        assert [each for each in live.processes(host) if re.search("python|oc |rpm", each)] == []


def test_later_plays_find_the_run_as_if_nothing_had_come_before(boot):
    cluster = healthy("3.7", "3.9", nodes=2)
    cluster.host("node2").down = True  # The control plane phase does not need it.
    add_host(cluster, "bastion", ["unrelated"]).down = True
    live = boot(cluster)
    state = (
        "{{ {'hosts': ansible_play_hosts, 'groups': groups, 'names': hostvars[inventory_hostname] | list} | to_json }}"
    )
    record = {"copy": {"content": state, "dest": "{{ record }}"}, "delegate_to": "localhost", "run_once": True}
    facts = {"assert": {"that": "ansible_facts.nodename == inventory_hostname"}}
    later = [{"hosts": "all", "gather_facts": False, "tasks": [record]}, {"hosts": "masters", "tasks": [facts]}]

    def state_after(*plays):
        variables = {"preflight_installer_version": "3.9.103", "record": live.folder / "state.json"}
        run = live.playbook(
            write_playbook(live, *plays, *later), extra_vars=variables, env={"ANSIBLE_GATHERING": "smart"}
        )
        assert run.status == 0, run.output
        assert "TASK [Gathering Facts]" in run.output
        found = json.loads(variables["record"].read_text())
        return found | {"names": sorted(name for name in found["names"] if not name.startswith("preflight_"))}

    assert state_after({"import_playbook": "ocp_upgrade.checks.before_control_plane"}) == state_after()

"""Which failure of which run is the one, and what that run had done."""

import pytest
import yaml

from plugins.plugin_utils.diagnosis._reading import OWN_PLAY
from tests.lab.paths import PLAYBOOKS
from tests.unit.diagnosis.support import fatal, play, recap, recorded, task, under_log_path

UPGRADED = recorded("installer/3.11_nodes_upgraded")
FAILED = recorded("installer/3.10_short_hostname")
DRAIN = "TASK [Drain Node for Kubelet upgrade] ***\n"
RESCUED = play() + task("Try", fatal(msg="first")) + task("Go on", "ok: [node1]")
OURS = play("Pre-flight checks for the node upgrade") + task("Stop", fatal(msg="blocked")) + recap(node1=1)


@pytest.mark.parametrize(
    ("name", "stopped_at", "host", "check"),
    [
        ("3.9_small_disks", "Run health checks (upgrade)", "master1", "host.disk"),
        ("3.10_excluder_not_offered", "Fail when excluder package is not found", "node1", "excluders.available"),
        ("3.10_short_hostname", "Fail when nodeName is wrong", "node1", "node_name.agree"),
        ("3.11_certificate", "Fail when certs are near or already expired", "master1", "certificates.expiry"),
    ],
)
def test_the_real_installers_aborts(diagnosed, name, stopped_at, host, check):
    log = recorded(f"installer/{name}")
    for text in (log, log[log.index("Failure summary") :]):
        diagnosis = diagnosed(text)
        assert (diagnosis["task"], diagnosis["hosts"]) == (stopped_at, [f"{host}.example.com"])
        assert (diagnosis["checks"][0], diagnosis["already_done"]) == (check, [])


def test_a_finished_upgrade_has_no_failure_and_leaves_nothing_lifted(diagnosed):
    diagnosis = diagnosed(UPGRADED)
    assert (diagnosis["failed"], diagnosis["task"], diagnosis["cause"], diagnosis["checks"]) == (False, None, None, [])
    assert [each.partition(":")[0] for each in diagnosis["already_done"]] == [
        "Installed the target's excluders",
        "Drained the node",
        "Upgraded the node's rpms",
    ]


@pytest.mark.parametrize(
    ("end", "outcome"), [("", "hang"), ("^C [ERROR]: User interrupted execution\n", "interrupted")]
)
def test_a_log_that_ends_in_the_drain(diagnosed, end, outcome):
    diagnosis = diagnosed(UPGRADED[: UPGRADED.index(DRAIN)] + DRAIN + end)
    assert (diagnosis["failed"], diagnosis["outcome"]) == (True, outcome)
    assert (diagnosis["task"], diagnosis["hosts"]) == ("Drain Node for Kubelet upgrade", ["node1.example.com"])
    assert diagnosis["checks"][0] == "cluster.drain"
    assert diagnosis["already_done"] == [
        "Lifted the OpenShift excluder, and left it off: node1.example.com",
        "Installed the target's excluders: node1.example.com",
        "Cordoned the node, and left it unschedulable: node1.example.com",
    ]
    assert "Run no `yum update`" in diagnosis["shown"]
    assert ("Make sure that this run has ended." in diagnosis["run_again"]) == (outcome == "hang")


def test_a_hang_names_the_hosts_that_had_not_answered_and_no_cause_for_a_task_that_does_not_wait(diagnosed):
    diagnosis = diagnosed(play() + task("A", "ok: [a]", "ok: [b]") + task("Start and enable ntpd/chronyd", "ok: [a]"))
    assert (diagnosis["outcome"], diagnosis["hosts"], diagnosis["cause"]) == ("hang", ["b"], None)


@pytest.mark.parametrize("name", ["Drain Node for Kubelet upgrade", "Fail when nodeName is wrong"])
def test_a_last_task_that_was_over_is_no_cause(diagnosed, name):
    assert diagnosed(task(name, "skipping: [a]"))["cause"] is None


def test_masters_that_were_upgraded_are_named_and_skipped_ones_are_not(diagnosed):
    upgrade = task("openshift_master : Upgrade master packages - yum", "changed: [m1]", "skipping: [m2]", "ok: [m3]")
    diagnosis = diagnosed(play() + upgrade + task("Next", fatal("m1", msg="No")))
    assert diagnosis["already_done"] == ["Upgraded the master's rpms: m1"]
    assert "start no other phase first" in diagnosis["run_again"][-1]


@pytest.mark.parametrize("ending", [recap(node1=1), recap(True, node1=0)], ids=["to 2.7", "from 2.8"])
def test_a_rescued_task_is_no_failure(diagnosed, ending):
    summary = "\nFailure summary:\n  1. Hosts:    node1\n     Task:     Try\n     Message:  first\n"
    assert diagnosed(RESCUED + ending + summary)["failed"] is False


@pytest.mark.parametrize(
    "ending", [recap(True, node1=1), "\nNO MORE HOSTS LEFT ***" + recap(node1=1), "\tto retry, use: x" + recap(node1=1)]
)
def test_an_always_section_is_no_rescue(diagnosed, ending):
    assert diagnosed(RESCUED + ending)["task"] == "Try"


def test_a_rescue_that_only_fails_again_does_not_hide_the_first_error(diagnosed):
    assert diagnosed(play() + task("Try", fatal(msg="first")) + task("Report", fatal(msg="second")))["task"] == "Try"


def test_an_error_is_ignored_for_its_own_host_only(diagnosed):
    unreachable = 'fatal: [b]: UNREACHABLE! => {"msg": "timed out", "unreachable": true}'
    diagnosis = diagnosed(play() + task("Try", unreachable, fatal("a", msg="x"), "...ignoring"))
    assert (diagnosis["hosts"], diagnosis["checks"]) == (["b"], ["topology.reachable"])


def test_a_failed_item_stands_although_the_next_succeeds(diagnosed):
    items = 'failed: [a -> m] (item=x) => {"item": "x", "msg": "No"}', "ok: [a -> m] => (item=y)"
    diagnosis = diagnosed(play() + task("Loop", *items) + recap(a=1))
    assert (diagnosis["hosts"], diagnosis["message"]) == (["a"], "No")


def test_a_failure_that_another_tasks_output_quotes_is_none(diagnosed):
    quoted = task("Show", "ok: [a] => {}", "", "STDOUT:", "", "Some lines", fatal("elsewhere", msg="x"))
    assert diagnosed(play() + quoted + task("Real", fatal("a", msg="y")) + recap(a=1))["task"] == "Real"


def test_an_error_of_ansibles_own(diagnosed):
    diagnosis = diagnosed(FAILED + "\nFATAL: Current Ansible version (2.2.0.0) is not supported.\n")
    assert (diagnosis["task"], diagnosis["checks"]) == (None, ["inventory.ansible"])


def test_the_last_run_counts(diagnosed):
    assert diagnosed(UPGRADED + FAILED)["already_done"] == []
    diagnosis = diagnosed(FAILED + UPGRADED)
    assert (diagnosis["failed"], diagnosis["run"]["runs_in_log"]) == (False, 2)
    assert diagnosis["earlier_failure"]["checks"] == ["node_name.agree"]


@pytest.mark.parametrize("log", [UPGRADED, FAILED], ids=["green", "failed"])
def test_a_mistyped_command_afterwards_is_not_the_run(diagnosed, log):
    alone = diagnosed(under_log_path(log, 11))
    diagnosis = diagnosed(under_log_path(log, 11) + under_log_path("ERROR! Missing target hosts", 12))
    assert diagnosis["later_error"] == "ERROR! Missing target hosts"
    assert "After    A later command failed before any play: ERROR! Missing" in diagnosis["shown"]
    assert {key for key in alone if alone[key] != diagnosis[key]} == {"later_error", "shown"}


def test_what_would_stop_the_next_run_is_named_with_its_hosts(diagnosed):
    facts = task("openshift_master_facts : Set master facts", "changed: [m1]", "ok: [m2]")
    stopped = task("Stop node services", "changed: [n1]", "changed: [n2]") + task("Start services", "changed: [n1]")
    diagnosis = diagnosed(play() + facts + stopped + task("Next", fatal("m1", msg="No")))
    cached, down = diagnosis["left_behind"]
    assert cached.startswith("m1: The run saved the inventory's names")
    assert down.startswith("n2: The node's service is still stopped.")
    assert "Left     m1: " in diagnosis["shown"]
    assert diagnosis["already_done"] == ["Stopped the node's services: n2"]
    assert diagnosed(play() + facts + recap(m1=0))["left_behind"] == []


def test_log_path_tells_runs_apart_that_have_no_recap(diagnosed):
    killed = under_log_path(play() + task("Old", fatal(msg="old")), 11)
    assert diagnosed(killed + under_log_path(play() + task("New", fatal(msg="new")), 12))["task"] == "New"


def test_a_run_keeps_its_steps_when_another_writes_in_between(diagnosed):
    start, rest = play() + task("Mark node unschedulable", "changed: [a]"), task("Last", fatal("a", msg="x"))
    other = play("Look") + task("Ping", "ok: [a]") + recap(a=0)
    diagnosis = diagnosed(under_log_path(start, 11) + under_log_path(other, 12) + under_log_path(rest, 11))
    assert (diagnosis["task"], len(diagnosis["already_done"]), diagnosis["run"]["runs_in_log"]) == ("Last", 1, 2)


def test_our_own_runs_are_passed_over(diagnosed):
    alone = diagnosed(FAILED)
    assert diagnosed(FAILED + OURS + play("Diagnose a failed run") + task("Read the log", alone["shown"])) == alone


def test_every_play_of_ours_is_known_as_such():
    names = [each["name"] for path in PLAYBOOKS.glob("*.yml") for each in yaml.safe_load(path.read_text())]
    assert [name for name in names if not OWN_PLAY.match(name)] == []

"""From a message to its cause and its checks, and to none where the message shows none."""

import json

import pytest

from plugins.plugin_utils.use_cases._diagnose import confirm
from tests.unit.diagnosis.support import LOGS, SCHEMA, fatal, play, recap, task

NOT_FOUND = 'Error from server (NotFound): nodes "m001" not found'
UNDEFINED = "The task includes an option with an undefined variable. The error was: 'l_name' is undefined"


@pytest.mark.parametrize(
    ("message", "check"),
    [
        ("Could not find the requested service atomic-openshift-node: host", "topology.master_is_node"),
        ("No package matching 'atomic-openshift-docker-excluder-3.5.5.3*' found available", "excluders.available"),
        ("No package matching 'origin-node-3.11*' found available", "packages.openshift"),
        ("Package 'origin-3.8*' not found", "packages.transit"),
        ("OpenShift 1.2.0\n1.3.0 is available, but 1.3 or greater is required", "packages.too_new"),
        ("'dict object' has no attribute 'etcd_data_dir'", "fact_cache.complete"),
        (NOT_FOUND, "node_name.registered"),
        ("openshift_release is 3.6.1 which is not a valid\n   release for a 3.6 upgrade", "inventory.versions"),
        ("Cannot retrieve metalink for repository: epel/x86_64", "excluders.repositories"),
        ("No package matching 'cri-tools' found available, installed or updated", "packages.tools"),
        ("Unable to find image 'openshift/origin:v3.6' locally\nTrying\nmanifest unknown", "images.pulled"),
        ("template error while templating string: no filter named 'version_compare'", "inventory.ansible"),
        ("Error: image f26/etcd:3.2.7 not found", "images.pulled"),
        ("error: You must be logged in to the server", "cluster.api"),
        ("[Errno 28] No space left on device", "host.disk"),
        ("Cannot evict pod as it would violate the pod's disruption budget.", "cluster.drain"),
    ],
)
def test_a_message_tells_its_cause_at_any_task(diagnosed, message, check):
    diagnosis = diagnosed(task("fail", fatal(msg=message)))
    assert (diagnosis["checks"][0], diagnosis["other_causes"]) == (check, [])


@pytest.mark.parametrize(
    "result",
    [
        fatal(msg="non-zero return code", stderr=NOT_FOUND),
        fatal(msg={"results": [{"cmd": "oc get node", "stderr": NOT_FOUND}], "returncode": 1}),
        fatal(
            msg="All items completed",
            results=[{"item": 1, "msg": "fine"}, {"item": 2, "failed": True, "msg": NOT_FOUND}],
        ),
        fatal(msg="MODULE FAILURE", module_stdout=NOT_FOUND),
        "fatal: [node1]: FAILED! => changed=false \n"
        f"  msg:\n    results:\n    - cmd: oc\n      stderr: |-\n        {NOT_FOUND}",
        f"fatal: [node1]: FAILED! => {{}}\n\nMSG:\n\n{ {'results': [{'stderr': NOT_FOUND}]} }",
    ],
    ids=["stderr", "nested", "a loop", "a module's crash", "nested, yaml", "nested, debug"],
)
def test_wherever_the_message_is(diagnosed, result):
    diagnosis = diagnosed(task("fail", result))
    assert "node_name.agree" in diagnosis["checks"]
    assert NOT_FOUND in diagnosis["message"]
    assert "fine" not in diagnosis["message"]


def test_each_cause_of_one_message_is_named(diagnosed):
    checks = {"memory_availability": {"msg": "Too little"}, "docker_image_availability": {"msg": "None"}, "other": {}}
    diagnosis = diagnosed(task("Run health checks (upgrade)", fatal(checks=checks, msg="One or more checks failed")))
    assert {"host.memory", "images.available"} <= set(diagnosis["checks"])
    assert len(diagnosis["other_causes"]) == 1


@pytest.mark.parametrize(
    ("name", "message", "check"),
    [
        ("Generate etcd backup", "[Errno 2] No such file or directory", "etcd.backup_tool"),
        ("Wait for node to be ready", "", "cluster.node_ready"),
        ("Fail when nodeName is wrong", "Worded as no known build words it", "node_name.agree"),
    ],
)
def test_a_vague_message_counts_only_at_its_task(diagnosed, name, message, check):
    assert check in diagnosed(task(name, fatal(msg=message)))["checks"]
    assert diagnosed(task("Feed the cat", fatal(msg=message)))["checks"] == []


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Feed the cat", "The bowl is missing"),
        ("fail", "The bowl is missing"),
        ("Install docker excluder", "Segmentation fault"),
        ("Delete temp directory", "Permission denied"),
        ("Fail when nodeName is wrong", UNDEFINED),
        ("Wait for node to be ready", UNDEFINED),
    ],
)
def test_no_cause_is_invented(diagnosed, name, message):
    diagnosis = diagnosed(play() + task(f"some_role : {name}", fatal(msg=message)) + recap(node1=1))
    assert (diagnosis["task"], diagnosis["message"]) == (name, message)
    assert (diagnosis["failed"], diagnosis["cause"], diagnosis["checks"]) == (True, None, [])
    assert "Cause    Not known." in diagnosis["shown"]


@pytest.mark.parametrize(
    ("paste", "check"),
    [
        (
            "It stops at `TASK [openshift_certificate_expiry : Fail when certs are near or already expired]`",
            "certificates.expiry",
        ),
        ('I only get "FAILED - RETRYING: Set node schedulability" for a minute.', "node_name.registered"),
        ('fatal: [a]: FAILED! => {"cmd": ["etcdctl", "backup", "-x"], "stderr": "panic: runt', "etcd.backup_tool"),
    ],
)
def test_a_paste_with_little_but_the_task_or_the_command(diagnosed, paste, check):
    assert diagnosed(paste)["checks"][0] == check


def test_a_tasks_arguments_and_source_tell_no_cause(diagnosed):
    source = f"{UNDEFINED}\nThe offending line appears to be:\n- fail: msg=Console install failed"
    assert diagnosed(task("fail", fatal(msg=source, invocation={"msg": NOT_FOUND})))["cause"] is None


def test_the_run_that_follows_has_the_checks_the_phase_and_the_target_of_the_log(ask):
    retry = "\tto retry, use: --limit @/oa/playbooks/byo/openshift-cluster/upgrades/v3_10/upgrade_nodes.retry\n"
    log = task("fail", fatal(msg="Package origin-excluder not found")) + retry
    run = ask(log, has_cluster=True)["answer"]["checks"]
    assert (run["phase"], run["target"], "excluders.available" in run["checks"]) == ("nodes", "v3.10", True)
    run = ask(log, has_cluster=True, phase="upgrade", target="3.11")["answer"]["checks"]
    assert (run["phase"], run["target"]) == ("upgrade", "3.11")
    assert "checks" not in ask(log)["answer"]


def test_without_a_playbooks_name_the_phase_is_one_in_which_the_checks_run(ask):
    log = fatal(msg="Master running 3.9.1 must be upgraded to 3.10 before node upgrade can be run.")
    assert ask(log, has_cluster=True)["answer"]["checks"]["phase"] == "nodes"


def test_an_unknown_failure_runs_only_what_is_known_to_stop_its_task(ask):
    assert "checks" not in ask(task("Feed the cat", fatal(msg="No")), has_cluster=True)["answer"]
    answer = ask(task("Install docker excluder", fatal(msg="No")), has_cluster=True)["answer"]
    assert "excluders.available" in answer["checks"]["checks"]


@pytest.mark.parametrize(
    ("failed", "status", "host", "confirmed", "words"),
    [
        ("node2", "fail", "node2", True, "CONFIRMED  node_name.agree found"),
        ("node2", "fail", None, True, "CONFIRMED  node_name.agree found"),
        ("localhost", "fail", "node4", True, "CONFIRMED  node_name.agree found"),
        ("node2", "warn", "node2", True, "POSSIBLE CAUSE"),
        ("node2", "fail", "node4", False, "NOT CONFIRMED  The checks find a fault only on node4"),
        ("node2", "pass", "node2", False, "NOT CONFIRMED  The checks do not find"),
        ("node2", "unknown", "node2", False, "NOT CONFIRMED  node_name.agree could not run"),
        ("node2", "unknown", "node4", False, "NOT CONFIRMED  The checks do not find"),
    ],
)
def test_a_finding_confirms_it_only_where_the_run_failed(ask, tmp_path, failed, status, host, confirmed, words):
    ask(fatal(failed, msg=NOT_FOUND))
    rows = [{"check": "node_name.agree", "status": status, "host": host}]
    rows.append({"check": "topology.reachable", "status": "fail", "host": failed})
    (tmp_path / "report.json").write_text(json.dumps({"results": rows}))
    assert confirm(str(tmp_path))["lines"][0].startswith(words)
    assert json.loads((tmp_path / "diagnosis.json").read_text())["confirmed"] == ["node_name.agree"] * confirmed


def test_a_diagnosis_of_the_first_format_is_still_valid():
    SCHEMA.validate(json.loads((LOGS.parent / "released/diagnosis-1.json").read_text()))

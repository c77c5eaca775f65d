"""The usual errors of each tool that an upgrade runs, in the forms in which they are pasted."""

import json

import pytest

from plugins.plugin_utils.upstream._map import causes_shown
from tests.unit.diagnosis.support import fatal, play, recap, task

NO_STATUS = "failed. The error was: 'dict object' has no attribute 'status'"
REFUSED = "The connection to the server m1:8443 was refused"
NO_NODE = 'nodes "m001" not found'
KINDS = [
    ("'float' object has no attribute 'split'", "inventory.versions"),
    ("Unknown short_version 3.12", "inventory.installer"),
    ("tar: /oa/roles/openshift_examples/files/examples/v3.12: Cannot open", "inventory.installer"),
    ("Unknown short_version 0.0", "packages.openshift"),
    ("Cound not find csr for nodes: n1", "node_name.agree"),
    ("no matches for servicecatalog.k8s.io/, Kind=Broker", "cluster.aggregated_apis"),
    ("no test named 'version'", "inventory.ansible"),
    ("no filter named 'lib_utils_oo_collect'", "inventory.ansible"),
    ("identity provider missing a kind", "inventory.structured_values"),
    ("'dict object' has no attribute 'oo_first_master'", "topology.limit"),
    ("Host key verification failed.", "topology.reachable"),
    ("Invalid facts detected: too short", "fact_cache.well_formed"),
    ("openshift_facts received a different value for openshift.master.ha", "fact_cache.consistent"),
    ("This module requires dbus python bindings", "packages.tools"),
    ("There are no enabled repos.", "excluders.repositories"),
    ("No match for argument: origin-excluder-3.9*", "excluders.available"),
    ("No match for argument: origin-node-3.9*", "packages.openshift"),
    ("Available origin-excluder version 3.7.1 3.9.0 is higher than the upgrade target", "excluders.version"),
    ("Multiple minor versions of these packages are available", "packages.too_new"),
    ("Cannot upgrade Docker to >= 1.10", "packages.docker"),
    ("Failed to restart docker.service: Unit is masked.", "host.services"),
    ("Detected unsupported Docker storage driver 'vfs'", "host.docker_storage"),
    ("Get https://registry.example.com/v1/_ping: i/o timeout", "images.available"),
    ("The pod is in ImagePullBackOff", "images.components"),
    ("member 1a2b is unreachable: no answer", "etcd.health"),
    ("Error from server: etcdserver: request timed out", "etcd.health"),
    ("du: cannot access \u2018/var/lib/etcd/\u2019", "etcd.data_folder"),
    ("/bin/sh: etcdctl: command not found", "etcd.backup_tool"),
    ("found character '\\t' that cannot start any token", "host.yaml_tabs"),
    ("Could not find the requested service origin-master-api: host", "host.services"),
    ("error: openshift-infra is not a valid namespace", "cluster.default_kubeconfig"),
    ('the server doesn\'t have a resource type "nodes"', "cluster.admin_kubeconfig"),
    ("the server is currently unable to handle the request", "cluster.aggregated_apis"),
    ('error: unable to drain node "n1"', "cluster.drain"),
    (f"The conditional check 'node_output.results.returncode == 0' {NO_STATUS}", "cluster.node_ready"),
]
FORMS = {
    "with a task": lambda message: task("fail", fatal(msg=message)),
    "stderr": lambda message: fatal(msg="non-zero return code", stderr=message),
    "the summary": lambda message: f"  1. Hosts:    node1\n     Task:     fail\n     Message:  {message}\n",
    "one field": lambda message: f'    "msg": {json.dumps(message, ensure_ascii=False)}\n}}\n',
    "alone": lambda message: message,
}


@pytest.mark.parametrize(("message", "check"), KINDS)
def test_a_message_has_one_cause_in_every_form(diagnosed, message, check):
    for name, form in FORMS.items():
        diagnosis = diagnosed(form(message))
        assert (check in diagnosis["checks"], diagnosis["other_causes"]) == (True, []), name


@pytest.mark.parametrize(
    "message",
    [
        "Public key for a.rpm is not installed",
        "x509: certificate signed by unknown authority",
        'the server doesn\'t have a resource type "kittens"',
        "Failed to start feeder.service",
        "'dict object' has no attribute 'version'",
        "The conditional check 'node_output.results' failed. The error was: 'node_output' is undefined",
        "ERROR! no action detected in task.",
        "It failed, so I ran oc adm drain n1 and oc adm migrate storage myself.",
    ],
)
def test_a_near_miss_has_none(diagnosed, message):
    assert [name for name, form in FORMS.items() if diagnosed(form(message))["cause"]] == []


@pytest.mark.parametrize(
    ("command", "check"),
    [
        ("oc adm drain n1 --force", "cluster.drain"),
        ("oc adm --config=k migrate storage --confirm", "cluster.storage_migration"),
        ("etcdctl -C https://m1:2379 cluster-health", "etcd.health"),
        ("/usr/bin/oc get node n1 -o json -n default", "cluster.node_ready"),
        ("oc get replicationcontroller router-2", "cluster.hosted"),
        ("/usr/bin/oc get node --selector= -o json -n default", "cluster.nodes_synced"),
        ("/usr/bin/oc get pod master-api-m1 -o json -n kube-system", "cluster.master_api"),
    ],
)
def test_the_command_stands_for_a_task_that_is_not_named(diagnosed, command, check):
    result = fatal(cmd=command.split(), msg="non-zero return code")
    assert check in diagnosed(result)["checks"]
    assert diagnosed(task("Feed the cat", result))["checks"] == []
    assert diagnosed(fatal(cmd=command, stderr="Error: unknown flag: --cat"))["checks"] == []
    assert diagnosed(fatal(cmd=command, stderr=REFUSED))["checks"][0] == "cluster.api"


@pytest.mark.parametrize(
    ("name", "check"),
    [
        ("Wait for Node Registration", "node_name.registered"),
        ("Wait for API to become available", "cluster.master_api"),
        ("Wait for control plane pods to appear", "cluster.master_api"),
        ("Verify that the console is running", "cluster.component_nodes"),
        ("restart docker", "host.services"),
    ],
)
def test_a_paste_of_retries(diagnosed, name, check):
    assert check in diagnosed(f"FAILED - RETRYING: {name} (3 retries left).\n")["checks"]


def test_a_sentence_that_quotes_a_known_task(diagnosed):
    diagnosis = diagnosed("It fails at `etcd : Verify cluster is healthy`, every time.")
    assert (diagnosis["task"], diagnosis["checks"][0]) == ("Verify cluster is healthy", "etcd.health")
    assert diagnosed("It fails with 'cat : hungry'.")["task"] is None


RETRY = "FAILED - RETRYING: Feed the cat (1 retries left)."
CUT = task("Feed the cat", 'fatal: [node1]: FAILED! => {"changed": false, "api_token": "hunter2", "inv')
SUMMARY = "\n  1. Hosts:    node1\n     Task:     {}\n     Message:  hunter2 gives " + NO_NODE


@pytest.mark.parametrize(
    "paste",
    [
        f"{RETRY}\n\nAnd then: {NO_NODE}",
        f"{RETRY}Result was: {json.dumps({'stderr': NO_NODE}, indent=4)}",
        task("Feed the cat", RETRY, NO_NODE) + recap(node1=1),
        CUT + recap(node1=1) + SUMMARY.format("Feed the cat"),
        f"Failure summary: 1. Hosts: node1 Play: Upgrade Task: Feed the cat Message: {NO_NODE}",
        f"_1. Hosts:  node1\n  Task:  Feed the cat\n  Message:  {NO_NODE}_",
        f'NOTIFIED: [cat | Feed the cat] ***\nfailed: [node1] => {{"failed": true}}\nstdout: {NO_NODE}',
        task("Feed the cat", f"failed: [node1] => {{}}\nTraceback (most recent call last):\n  x\nOSError: {NO_NODE}"),
        task("Feed the cat", fatal(msg=repr({"stderr": json.dumps(NO_NODE)}))),
        task("Feed the cat", fatal(msg="Failed to install some", failures=[NO_NODE])),
        task("Feed the cat", "nodes \u201cm001\u201d not found"),
    ],
    ids=[
        *("after the retries", "a retry's result", "before the recap", "whole only in the summary", "joined"),
        *("in italics", "Ansible 1's handler", "Ansible 1's crash", "escaped", "dnf's list", "from a blog"),
    ],
)
def test_wherever_a_paste_has_the_message(diagnosed, paste):
    diagnosis = diagnosed(paste)
    assert (diagnosis["task"], diagnosis["checks"][:1]) == ("Feed the cat", ["node_name.registered"])
    assert "hunter2" not in json.dumps(diagnosis)


@pytest.mark.parametrize(
    "paste",
    [
        CUT + recap(node1=1) + SUMMARY.format("Another task"),
        task("debug", f"ok: [node1] => {{\n    'msg': '{NO_NODE}'\n}}"),
        task("Feed the cat", f"{RETRY}Result was: {json.dumps({'stderr': NO_NODE})}", "ok: [node1]"),
    ],
    ids=["another task's summary", "a task's output", "a retry that succeeded"],
)
def test_a_message_that_is_not_the_failures_tells_no_cause(diagnosed, paste):
    assert diagnosed(paste)["cause"] is None


def test_a_recap_that_counts_a_failure_is_no_success(diagnosed):
    diagnosis = diagnosed(play() + task("Wait for node to be ready", "ok: [node2]") + recap(node1=1, node2=0))
    assert [diagnosis[key] for key in ("outcome", "hosts", "task", "cause")] == ["failed", ["node1"], None, None]
    assert diagnosed(recap(node1=0).replace("unreachable=0", "unreachable=1"))["checks"] == ["topology.reachable"]


@pytest.mark.parametrize(
    "piece", ["\\", "a", "cmd: oc adm ", "conditional check curr_docker_version ", "Trying to pull repository x "]
)
def test_a_long_message_is_matched_only_at_its_ends(piece):
    assert causes_shown(None, "", piece * 20000 + f" {NO_NODE} " + piece * 20000) == []
    assert causes_shown(None, "", piece * 20000 + f" {NO_NODE}")

"""Whether each node's drain will finish. tests/unit/test_objects_on_origin.py holds the rule to real drains."""

import json
import re
from datetime import timedelta

import pytest

from plugins.plugin_utils.judge._report import judge
from tests.conformance.case import LAST_3_11, case
from tests.lab.healthy import healthy
from tests.lab.openshift_apis import manifest
from tests.lab.workloads import budgeted_pod, pod
from tests.simulation.builds import cluster_for
from tests.simulation.clock import now
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, judged_with, problems, result

CHECK = "cluster.drain"


def minutes_ago(minutes):
    return (now() - timedelta(minutes=minutes)).strftime("%Y-%m-%dT%H:%M:%SZ")


def budget(name="db", allowed=0, desired=1, expected=2, **spec):
    item = manifest("PodDisruptionBudget", name, "shop", spec=spec or {"minAvailable": desired})
    item["spec"]["selector"] = {"matchLabels": {"app": "db"}}
    return item | {"status": {"disruptionsAllowed": allowed, "desiredHealthy": desired, "expectedPods": expected}}


def db(cluster, name, node="node1", metadata=None, **options):
    item = pod(name, cluster.host(node), {"app": "db"}, **options)
    item["metadata"] |= metadata or {}
    cluster.api_objects.append(item)


def statuses(report):
    return {host: status for status, _check, host in problems(report)}


def row_of(cluster, **settings):
    return result(judged(cluster, checks=CHECK, **settings), CHECK, "node1")


@pytest.mark.parametrize(
    ("options", "variables", "expected"),
    [
        ({}, {}, {"node2": "fail"}),
        ({"allowed": 1}, {}, {}),
        ({}, {"openshift_upgrade_nodes_label": "kubernetes.io/hostname=node1.example.com"}, {}),
    ],
)
def test_a_budget_stalls_only_the_drain_of_its_pods_node(options, variables, expected):
    cluster = healthy(nodes=2)
    cluster.vars |= variables
    cluster.api_objects += budgeted_pod("db", cluster.host("node2"), **options)
    assert statuses(judged(cluster, checks=CHECK)) == expected


@pytest.mark.parametrize(("build", "status"), [("3.5.199", "skipped"), ("3.9.103", "fail"), ("3.10.183", "skipped")])
def test_pods_are_read_only_where_a_drain_honours_budgets(build, status):
    cluster = cluster_for(build)
    cluster.api_objects += budgeted_pod("db", cluster.host("master1"))
    snapshot = simulate(cluster, checks=CHECK, installer_version=build, phase="control_plane")
    assert result(judge(snapshot), CHECK, "master1")["status"] == status
    assert ("drain_obstacles" in snapshot["cluster"]["api"]["api"]) == (status == "fail")


@pytest.mark.parametrize(
    ("build", "timeout", "status"), [("3.7.48", 600, "fail"), ("3.7.49", 600, "warn"), ("3.7.49", 0, "fail")]
)
def test_a_timeout_ends_the_wait_in_builds_that_have_one(build, timeout, status):
    cluster = cluster_for(build)
    cluster.vars["openshift_upgrade_nodes_drain_timeout"] = timeout
    cluster.api_objects += budgeted_pod("db", cluster.host("node1"))
    assert row_of(cluster, installer_version=build)["status"] == status


def test_a_pod_that_has_ended_is_held_to_its_budget_too():
    cluster = healthy(nodes=2)
    cluster.api_objects.append(budget())
    db(cluster, "running", "node2")
    db(cluster, "ended", phase="Succeeded", ready=False)
    row = row_of(cluster)
    assert (row["status"], row["summary"]) == ("fail", "A disruption budget allows no eviction of pods on this node.")


@pytest.mark.parametrize(
    ("times", "status", "words"),
    [
        ({"creationTimestamp": 9}, "warn", "until its new pods are ready"),
        ({"creationTimestamp": 11}, "fail", "long been unready"),
        ({"creationTimestamp": 600, "deletionTimestamp": 0}, "warn", "until its new pods are ready"),
    ],
)
def test_a_budget_that_waits_for_a_pod_blocks_once_that_is_overdue(times, status, words):
    cluster = healthy(nodes=2)
    cluster.api_objects.append(budget())
    db(cluster, "ready")
    db(cluster, "unready", "node2", {name: minutes_ago(each) for name, each in times.items()}, ready=False)
    row = row_of(cluster)
    assert row["status"] == status
    assert words in row["summary"]


def test_a_budget_of_replicas_cannot_count_a_jobs_pod():
    cluster = healthy()
    cluster.api_objects.append(budget(desired=0, expected=1, maxUnavailable=1))
    db(cluster, "work", owner="Job")
    assert "cannot count its replicas" in row_of(cluster)["summary"]


@pytest.mark.parametrize(
    ("owners", "serial", "expected"),
    [
        ((None, None), 1, {"node2": "fail"}),
        ((None, None), 2, {"node1": "fail", "node2": "fail"}),
        ((None, "ReplicaSet"), 1, {"node2": "fail"}),
        (("ReplicaSet", None), 1, {}),
        (("ReplicaSet", None), 2, {"node1": "warn", "node2": "warn"}),
    ],
)
def test_pods_that_nothing_replaces_use_up_a_budget_in_the_order_of_the_drains(owners, serial, expected):
    cluster = healthy(nodes=2)
    cluster.api_objects.append(budget(allowed=1))
    for node, owner in zip(("node1", "node2"), owners, strict=True):
        db(cluster, node, node, owner=owner)
    assert statuses(judged_with(cluster, {"openshift_upgrade_nodes_serial": serial}, checks=CHECK)) == expected


@pytest.mark.parametrize(("owner", "items"), [("ReplicaSet", ["shop/one"]), ("DaemonSet", None)])
def test_two_budgets_with_room_stop_the_eviction_of_their_pod(owner, items):
    cluster = healthy()
    cluster.api_objects += [budget(name, allowed=1, desired=0) for name in ("a", "b")]
    db(cluster, "one", owner=owner)
    assert row_of(cluster).get("items") == items


@pytest.mark.parametrize(
    ("finalizer", "deleted", "status"),
    [
        ("example.net/hold", None, "fail"),
        ("foregroundDeletion", None, "pass"),
        ("apps.openshift.io/hold", None, "warn"),
        ("apps.openshift.io/hold", 11, "fail"),
        (None, 11, "fail"),
        (None, 9, "pass"),
    ],
)
def test_the_drain_waits_until_a_pod_is_gone(finalizer, deleted, status):
    cluster = healthy()
    metadata = {"finalizers": finalizer and [finalizer], "deletionTimestamp": deleted and minutes_ago(deleted)}
    db(cluster, "one", metadata=metadata)
    assert row_of(cluster)["status"] == status


@pytest.mark.parametrize(
    ("step", "kind", "status"),
    [(("3.6", "3.7"), "Widget", "fail"), (("3.6", "3.7"), "Job", "pass"), (("3.7", "3.9"), "Widget", "pass")],
)
def test_an_early_drain_knows_only_kubernetes_own_controllers(step, kind, status):
    cluster = healthy(*step)
    created_by = json.dumps({"reference": {"kind": kind}})
    db(cluster, "one", metadata={"annotations": {"kubernetes.io/created-by": created_by}})
    assert row_of(cluster)["status"] == status


def test_every_budget_is_named_and_its_pods_stay_out_of_the_snapshot():
    cluster = healthy()
    node = cluster.host("node1")
    cluster.api_objects += [pod(f"web-{number}", node, {"app": "db0"}) for number in range(50)]
    cluster.api_objects += [each for number in range(1, 26) for each in budgeted_pod(f"db{number}", node)]
    snapshot = simulate(cluster, checks=CHECK)
    row = result(judge(snapshot), CHECK, "node1")
    assert "web-" not in json.dumps(snapshot)
    assert len(row["items"]) == 25
    assert re.findall(r"db\d+", str(row["remedy"]["look"])) == re.findall(r"db\d+", row["evidence"]["found"])


@case(nodes=[LAST_3_11], check=CHECK)
def budget_that_allows_nothing(cluster):
    cluster.api_objects += budgeted_pod("db", cluster.host("node1"))

import json

import pytest

from plugins.plugin_utils.judge._report import judge
from tests.lab.healthy import healthy
from tests.lab.openshift_apis import deployment_config, find, remove
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, result

SOURCES = {"3.7": "3.6", "3.9": "3.7", "3.10": "3.9", "3.11": "3.10"}


def cluster_for(build, **variables):
    target = ".".join(build.split(".")[:2])
    cluster = healthy(SOURCES[target], target)
    cluster.vars |= {f"openshift_hosted_{name}": value for name, value in variables.items()}
    return cluster


def hosted(cluster, build=None):
    return result(judged(cluster, checks="cluster.hosted", installer_version=build), "cluster.hosted")


@pytest.mark.parametrize(
    ("missing", "build", "variables", "status"),
    [
        ("router", "3.7.129", {}, "skipped"),
        ("router", "3.9.14", {}, "fail"),
        ("router", "3.9.40", {"router_wait": "false"}, "pass"),
        ("router", "3.9.41", {"manage_router": "false"}, "fail"),
        ("router", "3.9.45", {"manage_router": "false"}, "pass"),
        ("router", "3.10.6", {}, "pass"),
        ("router", "3.10.7", {}, "fail"),
        ("router", "3.11.1159", {}, "fail"),
        ("router", "3.11.1159", {"routers": []}, "pass"),
        ("docker-registry", "3.9.29", {"manage_registry": "false"}, "fail"),
        ("docker-registry", "3.9.30", {"manage_registry": "false"}, "pass"),
        ("docker-registry", "3.10.183", {}, "fail"),
        ("docker-registry", "3.11.16", {}, "pass"),
        ("docker-registry", "3.11.16", {"registry_wait": "true"}, "fail"),
    ],
)
def test_a_missing_deployment_config(missing, build, variables, status):
    cluster = cluster_for(build, **variables)
    remove(cluster, "DeploymentConfig", missing)
    assert hosted(cluster, build)["status"] == status


@pytest.mark.parametrize("form", [list, json.dumps])
def test_each_listed_router_is_looked_for_in_its_own_namespace_and_keeps_its_secrets(form):
    routers = [{"name": "shard", "namespace": space, "edits": [{"value": "hunter2"}]} for space in ("east", "west")]
    cluster = cluster_for("3.11", routers=form(routers))
    cluster.api_objects.append(deployment_config("shard", "router", "east"))
    snapshot = simulate(cluster, checks="cluster.hosted")
    row = result(judge(snapshot), "cluster.hosted")
    assert (row["status"], row["evidence"]["found"]) == ("fail", "west/shard")
    assert "hunter2" not in json.dumps(snapshot)


def test_a_router_needs_its_namespace_named():
    assert "lacks its name or its namespace" in hosted(cluster_for("3.11", routers=[{"name": "router"}]))["summary"]


def test_routers_that_cannot_be_read_are_an_assumption():
    snapshot = simulate(cluster_for("3.11"), checks="cluster.hosted")
    for host in snapshot["inventory"]["hosts"].values():
        host["unreadable"] = {"openshift_hosted_routers": "'openshift_hosted_router_edits' is undefined"}
    row = result(judge(snapshot), "cluster.hosted")
    assert row["status"] == "pass"
    assert "taken to exist" in row["evidence"]["assumed"]


@pytest.mark.parametrize(
    ("build", "region", "spec", "status"),
    [
        ("3.9.103", "infra", {}, "pass"),  # On the master, which this upgrade puts into service.
        ("3.9.103", "gone", {}, "fail"),
        ("3.9.103", "gone", {"replicas": 0}, "pass"),
        ("3.9.103", "gone", {"paused": True}, "pass"),
        ("3.10.183", "gone", {}, "warn"),
    ],
)
def test_a_router_needs_a_node_for_its_new_pod(build, region, spec, status):
    cluster = cluster_for(build)
    router = find(cluster, "DeploymentConfig", "router")["spec"]
    router["template"]["spec"]["nodeSelector"] = {"region": region}
    router |= spec
    assert hosted(cluster, build)["status"] == status


def test_a_registry_that_is_down_warns():
    cluster = cluster_for("3.11")
    find(cluster, "DeploymentConfig", "docker-registry")["status"]["availableReplicas"] = 0
    row = hosted(cluster)
    assert (row["status"], row["evidence"]["found"]) == ("warn", "default/docker-registry")

"""The one read of the API, against a real server that holds 2,000 Nodes and 50,000 pods."""

import json
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPSConnection

from tests.benchmarks.against_the_floor import PASSING, cluster_of
from tests.benchmarks.measuring import heading, row
from tests.lab.addresses import API_PORT, GATEWAY
from tests.lab.cluster import Node
from tests.lab.live import running
from tests.lab.openshift_apis import manifest
from tests.lab.pki import OPENSHIFT_SIGNER, Certificate
from tests.lab.web import tls_client

NODES, PODS, APPLICATIONS, LOADERS = 2000, 50_000, 50, 4
PATIENT = {"preflight_timeout": 900}  # So that a slow read is measured, and not cut short.
EXHAUSTED_BUDGET = {
    "apiVersion": "policy/v1beta1",
    "kind": "PodDisruptionBudget",
    "metadata": {"name": "app0", "namespace": "default"},
    "spec": {"minAvailable": "100%", "selector": {"matchLabels": {"app": "app0"}}},
    "status": {"expectedPods": 1000, "currentHealthy": 1000, "desiredHealthy": 1000, "disruptionsAllowed": 0},
}
LATER_LIMITS = manifest("LimitRange", "later", spec={"limits": [{"type": "Container", "default": {"memory": "1Gi"}}]})


def run():
    cluster = cluster_of(4)
    cluster.api_objects.append(EXHAUSTED_BUDGET)
    with running(cluster) as live:
        _load(live, "/api/v1/nodes", [_node(number) for number in range(NODES - len(cluster.hosts))])
        _load(live, "/api/v1/namespaces/default/limitranges", [LATER_LIMITS])
        live.store_pods([_pod(number) for number in range(PODS)])
        earlier = len(live.api_requests())
        delegated = live.playbook("ocp_upgrade.checks.before_upgrade", extra_vars=PASSING | PATIENT).snapshot[
            "cluster"
        ]["api"]
        assert len(delegated["api"]["nodes"]) == NODES
        assert delegated["api"]["drain_obstacles"]["budgets"][0]["nodes"]
        assert delegated["api"]["unmigratable_objects"]["limit_ranges"]["count"] == PODS
        loads = delegated["api"]["workloads"]["nodes"].values()
        assert sum(load.get("unmanaged", {}).get("count", 0) for load in loads) == PODS // 50
        heading(f"An API with {NODES} Nodes and {PODS} pods, all refused by a LimitRange, 1,000 of them under a budget")
        row("the read", f"{delegated['seconds']['api']:.1f} s")
        row("API requests in the whole run", len(live.api_requests()) - earlier)
        row("the pods", f"{PODS * len(json.dumps(_pod(0))) / 1e6:.0f} MB")
        row("their summary", f"{len(json.dumps(delegated['api']['workloads'])) / 1e6:.2f} MB")
        row("all that leaves the master", f"{len(json.dumps(delegated)) / 1e6:.2f} MB")


def _node(number):
    return Node(f"other{number}", "v1.9.1", f"{number:032x}", [f"198.18.{number // 250}.{number % 250}"]).manifest()


def _pod(number):
    """One in 50 has no controller, and one in 10 an emptyDir. The variables give it the size of a real one."""
    application = f"app{number % APPLICATIONS}"
    owner = {"apiVersion": "v1", "kind": "ReplicationController", "name": application, "uid": "1", "controller": True}
    container = {
        "name": "app",
        "image": "app",
        "env": [{"name": f"SETTING_{each}", "value": "x" * 60} for each in range(36)],
        "resources": {"requests": {"cpu": "100m", "memory": "256Mi"}},
    }
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {
            "name": f"pod{number}",
            "namespace": "default",
            "labels": {"app": application},
            "ownerReferences": [] if number % 50 == 1 else [owner],
        },
        "spec": {
            "nodeName": f"other{number % (NODES - 9)}",
            "containers": [container],
            "volumes": [] if number % 10 else [{"name": "data", "emptyDir": {}}],
        },
    }


def _load(live, path, manifests):
    """Over a few lasting connections: the lab's own loader would take a quarter of an hour."""
    tls = tls_client(OPENSHIFT_SIGNER, Certificate("loader", organization="system:masters"), live.folder)

    def post(share):
        connection = HTTPSConnection(GATEWAY, API_PORT, context=tls)
        for item in share:
            connection.request("POST", path, json.dumps(item), {"Content-Type": "application/json"})
            response = connection.getresponse()
            body = response.read()
            assert response.status == 201, body
        connection.close()

    with live.as_controller(), ThreadPoolExecutor(LOADERS) as pool:
        list(pool.map(post, [manifests[start::LOADERS] for start in range(LOADERS)]))

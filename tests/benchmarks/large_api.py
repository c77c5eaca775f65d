"""The one read of the API, against a real server that holds 2,000 Nodes and 50,000 pods."""

import json
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPSConnection

from tests.benchmarks.against_the_floor import PASSING, cluster_of
from tests.benchmarks.measuring import heading, row
from tests.lab.addresses import API_PORT, GATEWAY
from tests.lab.cluster import Node
from tests.lab.live import running
from tests.lab.pki import OPENSHIFT_SIGNER, Certificate
from tests.lab.web import tls_client

NODES, PODS, APPLICATIONS, LOADERS = 2000, 50_000, 50, 4
EXHAUSTED_BUDGET = {
    "apiVersion": "policy/v1beta1",
    "kind": "PodDisruptionBudget",
    "metadata": {"name": "app0", "namespace": "default"},
    "spec": {"minAvailable": "100%", "selector": {"matchLabels": {"app": "app0"}}},
    "status": {"expectedPods": 1000, "currentHealthy": 1000, "desiredHealthy": 1000, "disruptionsAllowed": 0},
}


def run():
    cluster = cluster_of(4)
    cluster.api_objects.append(EXHAUSTED_BUDGET)
    with running(cluster) as live:
        _load(live, "/api/v1/nodes", [_node(number) for number in range(NODES - len(cluster.hosts))])
        _load(live, "/api/v1/namespaces/default/pods", [_pod(number) for number in range(PODS)])
        earlier = len(live.api_requests())
        delegated = live.playbook("ocp_upgrade.checks.before_upgrade", extra_vars=PASSING).snapshot["cluster"]["api"]
        assert len(delegated["api"]["nodes"]) == NODES
        assert delegated["api"]["exhausted_budgets"][0]["nodes"]
        heading(f"An API with {NODES} Nodes and {PODS} pods, 1,000 of them under a budget that allows no eviction")
        row("the read", f"{delegated['seconds']['api']:.1f} s")
        row("API requests in the whole run", len(live.api_requests()) - earlier)
        row("what leaves the master", f"{len(json.dumps(delegated)) / 1e6:.2f} MB")


def _node(number):
    return Node(f"other{number}", "v1.9.1", f"{number:032x}", [f"198.18.{number // 250}.{number % 250}"]).manifest()


def _pod(number):
    return {
        "metadata": {"name": f"pod{number}", "labels": {"app": f"app{number % APPLICATIONS}"}},
        "spec": {"nodeName": f"other{number % (NODES - 9)}", "containers": [{"name": "app", "image": "app"}]},
    }


def _load(live, path, manifests):
    """Over a few lasting connections: the lab's own loader would take a quarter of an hour."""
    tls = tls_client(OPENSHIFT_SIGNER, Certificate("loader", organization="system:masters"), live.folder)

    def post(share):
        connection = HTTPSConnection(GATEWAY, API_PORT, context=tls)
        for manifest in share:
            connection.request("POST", path, json.dumps(manifest), {"Content-Type": "application/json"})
            response = connection.getresponse()
            body = response.read()
            assert response.status == 201, body
        connection.close()

    with live.as_controller(), ThreadPoolExecutor(LOADERS) as pool:
        list(pool.map(post, [manifests[start::LOADERS] for start in range(LOADERS)]))

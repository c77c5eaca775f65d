"""The add-ons that an upgrade leaves behind, and Elasticsearch under a drain."""

import pytest

from tests.lab.add_ons import elasticsearch_pod, metrics_pod
from tests.lab.healthy import healthy
from tests.lab.openshift_apis import OC_OF_OPENSHIFT_3
from tests.simulation.verdict import judged, problems, result


def test_the_add_ons_that_stay_behind_are_named_with_their_playbooks():
    cluster = healthy("3.9", "3.10")
    node = cluster.host("node1")
    cluster.vars["openshift_logging_namespace"] = "logs"
    cluster.api_objects += [elasticsearch_pod(node, "v3.9.31", namespace="logs"), metrics_pod(node, "v3.9")]
    row = result(judged(cluster, checks="cluster.add_ons"), "cluster.add_ons")
    assert (row["status"], row["evidence"]["found"]) == (
        "warn",
        "logging in logs: v3.9.31; metrics in openshift-infra: v3.9",
    )
    assert "playbooks/openshift-logging/config.yml with openshift_logging_install_logging=true" in row["remedy"]["text"]


def test_an_add_on_at_the_target_is_not_behind():
    cluster = healthy("3.9", "3.10")
    cluster.api_objects.append(metrics_pod(cluster.host("node1"), "v3.10.83"))
    assert problems(judged(cluster, checks="cluster.add_ons")) == set()


@pytest.mark.parametrize(
    ("pod", "found"),
    [
        ({"status": "green"}, None),
        ({"status": "yellow"}, "its status is yellow"),
        ({"status": ""}, "exit code 7"),
        ({"ready": False}, "not ready: logging-es-node1"),
    ],
)
def test_only_the_drain_of_a_node_of_an_unhealthy_elasticsearch_warns(pod, found):
    cluster = healthy("3.10", "3.11", nodes=3)
    cluster.host("master1").files["/usr/bin/oc"] = OC_OF_OPENSHIFT_3
    cluster.api_objects += [elasticsearch_pod(cluster.host("node1"), "v3.10", **pod)]
    cluster.api_objects += [elasticsearch_pod(cluster.host("node2"), "v3.10")]

    report = judged(cluster, checks="cluster.elasticsearch")

    assert problems(report) == {("warn", "cluster.elasticsearch", name) for name in ("node1", "node2") if found}
    assert not found or found in result(report, "cluster.elasticsearch", "node2")["evidence"]["found"]
    assert problems(judged(cluster, phase="control_plane", checks="cluster.elasticsearch")) == set()

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The cluster as its API describes it. Only the fields named here leave the master."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os
import threading

from ._files import config_base, dig, dig_text
from ._oc import Client
from ._probe import ProbeError, attempt
from ._x509 import encoded_expiry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: F401

    from ._probe import Context  # noqa: F401

# Each costs a request. A cluster with more budgets that allow nothing is reported without their nodes.
_MOST_BUDGETS_TO_TRACE = 20
_SELECTOR_TERMS = {"In": "{0} in ({1})", "NotIn": "{0} notin ({1})", "Exists": "{0}", "DoesNotExist": "!{0}"}
_HOSTED_CERTIFICATES = {"router-certs": "tls.crt", "registry-certificates": "registry.crt"}


def probe(request, context):
    # type: (dict[str, Any], Context) -> dict[str, Any]
    """Each key of the request names one read, and its value is that read's argument."""
    kubeconfig = config_base() + "/master/admin.kubeconfig"
    if not os.path.exists(kubeconfig):
        raise ProbeError("bad_kubeconfig", "%s does not exist" % kubeconfig)
    # An API that is silent on this master must leave time to ask the next.
    answers = {"nodes": _nodes(Client(context.shortened(0.45), kubeconfig))}  # type: dict[str, Any]
    client = Client(context, kubeconfig)

    def read(name):
        # type: (str) -> None
        answers[name] = ProbeError("crash", "the API's %s could not be understood" % name).as_data()
        answers[name] = attempt(_READS[name], client, request[name])

    # Side by side, because the whole run waits for this one host.
    readers = [threading.Thread(target=read, args=(name,)) for name in request]
    for reader in readers:
        reader.start()
    for reader in readers:
        reader.join()
    return answers


def _nodes(client):
    # type: (Client) -> list[dict[str, Any]]
    return [_node(item) for item in client.items("/api/v1/nodes")]


def _node(item):
    # type: (dict[str, Any]) -> dict[str, Any]
    status = item.get("status") or {}
    return {
        "name": dig_text(item, "metadata", "name"),
        "ready": _holds(item, "Ready"),
        "unschedulable": bool(dig(item, "spec", "unschedulable")),
        "addresses": [
            each.get("address") for each in status.get("addresses") or [] if each.get("type") == "InternalIP"
        ],
        "machine_id": dig_text(status, "nodeInfo", "machineID"),
        "system_uuid": dig_text(status, "nodeInfo", "systemUUID"),
        "kubelet_version": dig_text(status, "nodeInfo", "kubeletVersion"),
    }


def _labelled_nodes(client, selector):
    # type: (Client, str) -> list[str]
    return [item["metadata"]["name"] for item in client.items("/api/v1/nodes", selector)]


def _condition(item, kind):
    # type: (dict[str, Any], str) -> dict[str, Any]
    return next((each for each in dig(item, "status", "conditions") or [] if each.get("type") == kind), {})


def _holds(item, kind):
    # type: (dict[str, Any], str) -> bool
    return _condition(item, kind).get("status") == "True"


def _where_served(client, path):
    # type: (Client, str) -> list[dict[str, Any]]
    """A release that lacks a kind of object has none of them."""
    try:
        return list(client.items(path))
    except ProbeError as error:
        if error.kind != "not_found":
            raise
        return []


def _node_config_maps(client, _argument):
    # type: (Client, bool) -> list[str]
    return [item["metadata"]["name"] for item in client.items("/api/v1/namespaces/openshift-node/configmaps")]


def _aggregated_apis(client, _argument):
    # type: (Client, bool) -> list[dict[str, Any]]
    return [
        {
            "name": item["metadata"]["name"],
            "namespace": dig_text(item, "spec", "service", "namespace"),
            "available": _holds(item, "Available"),
            "reason": dig_text(_condition(item, "Available"), "reason"),
        }
        for item in _where_served(client, "/apis/apiregistration.k8s.io/v1beta1/apiservices")
        if dig(item, "spec", "service")
    ]


def _exhausted_budgets(client, _argument):
    # type: (Client, bool) -> list[dict[str, Any]]
    """The disruption budgets that allow no eviction, and the nodes of their pods."""
    exhausted = [
        item
        for item in _where_served(client, "/apis/policy/v1beta1/poddisruptionbudgets")
        if dig(item, "status", "expectedPods") and not dig(item, "status", "disruptionsAllowed") and _selector(item)
    ]
    return [
        {
            "namespace": item["metadata"]["namespace"],
            "name": item["metadata"]["name"],
            "expected_pods": item["status"]["expectedPods"],
            "healthy_pods": item["status"].get("currentHealthy", 0),
            "nodes": _nodes_under(client, item) if position < _MOST_BUDGETS_TO_TRACE else None,
        }
        for position, item in enumerate(exhausted)
    ]


def _selector(budget):
    # type: (dict[str, Any]) -> str
    terms = ["%s=%s" % pair for pair in sorted((dig(budget, "spec", "selector", "matchLabels") or {}).items())]
    for term in dig(budget, "spec", "selector", "matchExpressions") or []:
        terms.append(_SELECTOR_TERMS[term["operator"]].format(term["key"], ",".join(term.get("values") or [])))
    return ",".join(terms)


def _nodes_under(client, budget):
    # type: (Client, dict[str, Any]) -> list[str]
    pods = client.items("/api/v1/namespaces/%s/pods" % budget["metadata"]["namespace"], _selector(budget))
    return sorted(set(pod["spec"]["nodeName"] for pod in pods if _must_be_evicted(pod)))


def _must_be_evicted(pod):
    # type: (dict[str, Any]) -> bool
    owners = [owner.get("kind") for owner in dig(pod, "metadata", "ownerReferences") or []]
    finished = dig(pod, "status", "phase") in ("Succeeded", "Failed")
    return bool(dig(pod, "spec", "nodeName")) and not finished and "DaemonSet" not in owners


def _changed_sccs(client, _argument):
    # type: (Client, bool) -> list[str] | None
    """None where oc cannot tell: only the clients of 3.x know the default SCCs."""
    try:
        # Without --confirm this only prints.
        names = client.text(["adm", "policy", "reconcile-sccs", "--additive-only=true", "-o", "name"]).split()
    except ProbeError as error:
        if error.kind != "no_command":
            raise
        return None
    return [name.rpartition("/")[2] for name in names]


def _glusterfs_pods(client, clusters):
    # type: (Client, list[str]) -> list[dict[str, Any]]
    selector = "glusterfs in (%s)" % ",".join(name + "-pod" for name in clusters)
    return [
        {
            "cluster": pod["metadata"]["labels"]["glusterfs"][: -len("-pod")],
            "node": dig_text(pod, "spec", "nodeName"),
            "ready": _holds(pod, "Ready"),
        }
        for pod in client.items("/api/v1/pods", selector)
    ]


def _hosted_certificates(client, _argument):
    # type: (Client, bool) -> dict[str, Any]
    """When the router's and the registry's certificates expire, by the name of their secret."""
    secrets = ((item["metadata"]["name"], item) for item in client.items("/api/v1/namespaces/default/secrets"))
    return dict(
        (name, attempt(encoded_expiry, dig_text(secret, "data", _HOSTED_CERTIFICATES[name]), "the secret " + name))
        for name, secret in secrets
        if name in _HOSTED_CERTIFICATES
    )


def _pet_sets(client, _argument):
    # type: (Client, bool) -> list[str]
    items = _where_served(client, "/apis/apps/v1alpha1/petsets")
    return ["%s/%s" % (item["metadata"]["namespace"], item["metadata"]["name"]) for item in items]


_READS = {
    "aggregated_apis": _aggregated_apis,
    "changed_sccs": _changed_sccs,
    "exhausted_budgets": _exhausted_budgets,
    "glusterfs_pods": _glusterfs_pods,
    "hosted_certificates": _hosted_certificates,
    "labelled_nodes": _labelled_nodes,
    "node_config_maps": _node_config_maps,
    "pet_sets": _pet_sets,
}  # type: dict[str, Callable[[Client, Any], Any]]

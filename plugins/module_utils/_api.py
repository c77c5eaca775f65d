# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The cluster as its API describes it. Only the fields that its reads name leave the master."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os
import threading

from ._api_budgets import exhausted_budgets
from ._api_components import (
    aggregated_apis,
    daemon_sets,
    deployment_configs,
    hosted_certificates,
    labelled_nodes,
    nodes_by_selector,
    projects,
    registry_certificate,
)
from ._api_glusterfs import glusterfs_heals, glusterfs_pods
from ._api_objects import holds
from ._api_policy import changed_cluster_roles, changed_sccs, cluster_role_bindings
from ._api_stored import pet_sets, refused_objects
from ._files import config_base, dig, dig_text
from ._oc import Client
from ._probe import ProbeError, attempt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: F401

    from ._probe import Context  # noqa: F401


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
        "ready": holds(item, "Ready"),
        "unschedulable": bool(dig(item, "spec", "unschedulable")),
        "synced": bool(dig(item, "metadata", "annotations", "node.openshift.io/md5sum")),
        "addresses": [
            each.get("address") for each in status.get("addresses") or [] if each.get("type") == "InternalIP"
        ],
        "machine_id": dig_text(status, "nodeInfo", "machineID"),
        "system_uuid": dig_text(status, "nodeInfo", "systemUUID"),
        "kubelet_version": dig_text(status, "nodeInfo", "kubeletVersion"),
    }


def _node_config_maps(client, _argument):
    # type: (Client, bool) -> list[str]
    return [item["metadata"]["name"] for item in client.items("/api/v1/namespaces/openshift-node/configmaps")]


_READS = {
    "aggregated_apis": aggregated_apis,
    "changed_cluster_roles": changed_cluster_roles,
    "changed_sccs": changed_sccs,
    "cluster_role_bindings": cluster_role_bindings,
    "daemon_sets": daemon_sets,
    "deployment_configs": deployment_configs,
    "exhausted_budgets": exhausted_budgets,
    "glusterfs_heals": glusterfs_heals,
    "glusterfs_pods": glusterfs_pods,
    "hosted_certificates": hosted_certificates,
    "invalid_objects": refused_objects,
    "labelled_nodes": labelled_nodes,
    "node_config_maps": _node_config_maps,
    "nodes_by_selector": nodes_by_selector,
    "pet_sets": pet_sets,
    "projects": projects,
    "registry_certificate": registry_certificate,
    "unmigratable_objects": refused_objects,
}  # type: dict[str, Callable[[Client, Any], Any]]

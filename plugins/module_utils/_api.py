# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The cluster as its API describes it. Only the fields named here leave the master."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os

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
    answers.update((name, attempt(_READS[name], client, argument)) for name, argument in request.items())
    return answers


def _nodes(client):
    # type: (Client) -> list[dict[str, Any]]
    return [_node(item) for item in client.items("/api/v1/nodes")]


def _node(item):
    # type: (dict[str, Any]) -> dict[str, Any]
    status = item.get("status") or {}
    return {
        "name": dig_text(item, "metadata", "name"),
        "ready": any(
            each.get("type") == "Ready" and each.get("status") == "True" for each in status.get("conditions") or []
        ),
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


_READS = {
    "labelled_nodes": _labelled_nodes,
}  # type: dict[str, Callable[[Client, Any], Any]]

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The Node objects, and their groups' ConfigMaps."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ...host._files import dig, dig_text
from ...host._probe import or_error
from ...host._types import TypedDict
from .._objects import holds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from typing_extensions import NotRequired  # noqa: F401

    from ...host._types import Failure  # noqa: F401
    from .._oc import Client  # noqa: F401

# The kubelet and the controllers set these labels and taints, and rename them from one release to the next.
_KUBERNETES_OWN = re.compile(
    r"(beta\.)?kubernetes\.io/(hostname|os|arch)$|node\.(\w+\.)?kubernetes\.io/|\w+ClusterAutoscaler$"
)

Node = TypedDict(
    "Node",
    {
        "name": str,
        "ready": bool,
        "unschedulable": bool,
        "synced": "NotRequired[bool]",
        "labels": "NotRequired[str]",  # The site's own labels, as oc takes them: "region=infra zone=east".
        "taints": "NotRequired[str]",
        "addresses": "list[str]",
        "machine_id": "str | None",
        "system_uuid": "str | None",
        "kubelet_version": "str | None",
    },
)


def nodes(client, _argument):
    # type: (Client, bool) -> list[Node]
    return [_node(item) for item in client.items("/api/v1/nodes")]


def _node(item):
    # type: (dict[str, Any]) -> Node
    status, labels = item.get("status") or {}, dig(item, "metadata", "labels") or {}
    taints = [each for each in dig(item, "spec", "taints") or [] if not _KUBERNETES_OWN.match(each["key"])]
    return {
        "name": item["metadata"]["name"],
        "ready": holds(item, "Ready"),
        "unschedulable": bool(dig(item, "spec", "unschedulable")),
        "synced": bool(dig(item, "metadata", "annotations", "node.openshift.io/md5sum")),
        "labels": " ".join("%s=%s" % (key, labels[key]) for key in sorted(labels) if not _KUBERNETES_OWN.match(key)),
        "taints": " ".join(
            sorted("%s=%s:%s" % (each["key"], each.get("value", ""), each["effect"]) for each in taints)
        ),
        "addresses": [
            each.get("address") for each in status.get("addresses") or [] if each.get("type") == "InternalIP"
        ],
        "machine_id": dig_text(status, "nodeInfo", "machineID"),
        "system_uuid": dig_text(status, "nodeInfo", "systemUUID"),
        "kubelet_version": dig_text(status, "nodeInfo", "kubeletVersion"),
    }


def node_labels(client, _argument):
    # type: (Client, bool) -> dict[str, list[str]]
    described = (item["metadata"] for item in client.items("/api/v1/nodes"))
    return dict(
        (each["name"], sorted("%s=%s" % pair for pair in (each.get("labels") or {}).items())) for each in described
    )


def labelled_nodes(client, selector):
    # type: (Client, str) -> list[str]
    return [item["metadata"]["name"] for item in client.items("/api/v1/nodes", selector)]


def nodes_by_selector(client, selectors):
    # type: (Client, list[str]) -> dict[str, list[str] | Failure]
    return dict((selector, or_error(labelled_nodes, client, selector)) for selector in selectors)


def node_config_maps(client, _argument):
    # type: (Client, bool) -> list[str]
    return [item["metadata"]["name"] for item in client.items("/api/v1/namespaces/openshift-node/configmaps")]

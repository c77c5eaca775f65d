# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Finds what depends on a default that the upgrade changes, or on an API that it removes."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ...host._files import dig
from ...host._types import TypedDict
from .. import _pods as pods
from .._objects import full_name, where_served
from .._pod_pass import each_pod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from .._oc import Client  # noqa: F401

# These are the pods of one project that have the same node selector. "daemon_nodes" lists the nodes on which daemon
# sets run such pods.
PlacedPods = TypedDict(
    "PlacedPods", {"project": str, "selector": "list[str]", "platform": bool, "daemon_nodes": "list[str]"}
)
Autoscalers = TypedDict("Autoscalers", {"names": "list[str]", "has_heapster": bool})


def placed_by_default(client, _argument):
    # type: (Client, bool) -> list[PlacedPods]
    """The pods that a controller would make again, in the projects that have no node selector of their own."""
    projects = set(
        item["metadata"]["name"]
        for item in client.items("/api/v1/namespaces")
        if dig(item, "metadata", "annotations", "openshift.io/node-selector") is None
    )
    groups = {}  # type: dict[Any, set[str]]
    for pod in each_pod(client, projects):
        project, controller = pod["metadata"]["namespace"], pods.controller_of(pod)
        if controller not in (None, "Node") and pods.takes_room(pod):
            selector = tuple(sorted("%s=%s" % pair for pair in (dig(pod, "spec", "nodeSelector") or {}).items()))
            nodes = groups.setdefault((project, selector, pods.is_the_platforms(pod)), set())
            nodes.update([pod["spec"]["nodeName"]] if controller == "DaemonSet" else [])
    return [
        {"project": project, "selector": list(selector), "platform": platform, "daemon_nodes": sorted(nodes)}
        for (project, selector, platform), nodes in sorted(groups.items())
    ]


def autoscalers(client, _argument):
    # type: (Client, bool) -> Autoscalers
    services = client.items("/api/v1/namespaces/openshift-infra/services")
    return {
        "names": [full_name(item) for item in where_served(client, "/apis/autoscaling/v1/horizontalpodautoscalers")],
        "has_heapster": any(item["metadata"]["name"] == "heapster" for item in services),
    }


def pod_presets(client, _argument):
    # type: (Client, bool) -> list[str]
    return [full_name(item) for item in where_served(client, "/apis/settings.k8s.io/v1alpha1/podpresets")]

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The add-ons that have an upgrade of their own, and the health of logging's Elasticsearch."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ...host._files import dig, dig_text
from ...host._probe import or_error
from ...host._types import TypedDict
from .._objects import holds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ...host._types import Failure  # noqa: F401
    from .._oc import Client  # noqa: F401

_ELASTICSEARCH = "provider=openshift,component in (es,es-ops)"
_SECRET = "/etc/elasticsearch/secret/admin-"
_ASK_HEALTH = ["curl", "--silent", "--max-time", "10", "--cert", _SECRET + "cert", "--key", _SECRET + "key"]
_ASK_HEALTH += ["--cacert", _SECRET + "ca", "https://localhost:9200/_cluster/health"]

AddOn = TypedDict("AddOn", {"namespace": str, "tags": "list[str]"})
Elasticsearch = TypedDict(
    "Elasticsearch",
    {"namespace": str, "nodes": "list[str]", "unready": "list[str]", "status": "str | Failure | None"},
)


def add_ons(client, places):
    # type: (Client, dict[str, dict[str, Any]]) -> dict[str, AddOn]
    """Return the add-ons that have pods. The argument gives each one's label selector and possible namespaces."""
    found = {}  # type: dict[str, AddOn]
    for name, place in places.items():
        for namespace in place["namespaces"]:
            pods = _live_pods(client, namespace, place["selector"])
            images = (dig_text(pod, "spec", "containers", 0, "image") or "" for pod in pods)
            if pods:
                tags = set(image.rpartition("/")[2].partition(":")[2][:64] for image in images)
                found[name] = {"namespace": namespace, "tags": sorted(tags)}
    return found


def elasticsearch(client, namespaces):
    # type: (Client, list[str]) -> dict[str, Elasticsearch]
    """Return each Elasticsearch cluster, by its namespace and component."""
    clusters = {}  # type: dict[tuple[str, str], list[dict[str, Any]]]
    for namespace in namespaces:
        for pod in _live_pods(client, namespace, _ELASTICSEARCH):
            clusters.setdefault((namespace, pod["metadata"]["labels"]["component"]), []).append(pod)
    return dict(("%s/%s" % key, _cluster(client, key[0], pods)) for key, pods in clusters.items())


def _live_pods(client, namespace, selector):
    # type: (Client, str, str) -> list[dict[str, Any]]
    pods = client.items("/api/v1/namespaces/%s/pods" % namespace, selector)
    return [pod for pod in pods if dig(pod, "status", "phase") not in ("Succeeded", "Failed")]


def _cluster(client, namespace, pods):
    # type: (Client, str, list[dict[str, Any]]) -> Elasticsearch
    ready = [pod["metadata"]["name"] for pod in pods if holds(pod, "Ready")]
    return {
        "namespace": namespace,
        "nodes": sorted(set(filter(None, (dig_text(pod, "spec", "nodeName") for pod in pods)))),
        "unready": sorted(pod["metadata"]["name"] for pod in pods if not holds(pod, "Ready")),
        "status": or_error(_status, client, namespace, ready[0]) if ready else None,
    }


def _status(client, namespace, pod):
    # type: (Client, str, str) -> str
    health = client.document(["exec", "--namespace=" + namespace, "--container=elasticsearch", pod, "--"] + _ASK_HEALTH)
    return (dig_text(health, "status") or "unknown")[:16]

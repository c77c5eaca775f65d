# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The kinds of controllers, by the short names that oc has for them, and which of them a pod belongs to."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..host._files import dig, dig_text
from . import _pods as pods
from ._objects import condition, where_served

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

    from ._oc import Client  # noqa: F401

_OF_DEPLOYMENT_CONFIG, _OF_DEPLOYMENT = "openshift.io/deployment-config.name", "pod-template-hash"
_APPS, _EXTENSIONS = "/apis/apps/v1/", "/apis/extensions/v1beta1/"
# Each kind's paths, newest first, and a selector. The selectors leave out the many old revisions of deployments.
_LISTS = [
    ("dc", ["/apis/apps.openshift.io/v1/deploymentconfigs", "/oapi/v1/deploymentconfigs"], None),
    ("deploy", [_APPS + "deployments", _EXTENSIONS + "deployments"], None),
    ("sts", [_APPS + "statefulsets", "/apis/apps/v1beta1/statefulsets"], None),
    ("ds", [_APPS + "daemonsets", _EXTENSIONS + "daemonsets"], None),
    ("rc", ["/api/v1/replicationcontrollers"], "!" + _OF_DEPLOYMENT_CONFIG),
    ("rs", [_APPS + "replicasets", _EXTENSIONS + "replicasets"], "!" + _OF_DEPLOYMENT),
]
_SHORT_NAMES = {"ReplicationController": "rc", "ReplicaSet": "rs", "StatefulSet": "sts", "DaemonSet": "ds"}


def controllers(client):
    # type: (Client) -> Iterator[tuple[str, dict[str, Any]]]
    for kind, paths, selector in _LISTS:
        for item in where_served(client, *paths, selector=selector):
            yield kind, item


def keeper_of(pod):
    # type: (dict[str, Any]) -> str | None
    """Return the pod's controller as "kind/name", or None if the pod is meant to end, as a Job's or a build's is."""
    if dig(pod, "spec", "restartPolicy") in ("Never", "OnFailure") or pods.is_passing(pod):
        return None
    kind, name = pods.controller_of(pod) or "Node", dig_text(pods.owner_of(pod), "name") or ""
    labels, annotations = (dig(pod, "metadata", part) or {} for part in ("labels", "annotations"))
    config = annotations.get(_OF_DEPLOYMENT_CONFIG) or labels.get("deploymentconfig")
    if kind == "ReplicationController" and config:
        return "dc/%s" % config
    if kind == "ReplicaSet" and _OF_DEPLOYMENT in labels:
        return "deploy/" + name.rpartition("-")[0]
    if kind == "Node":
        return "pod/%s" % pod["metadata"]["name"]
    return None if kind == "Job" else "%s/%s" % (_SHORT_NAMES.get(kind, kind.lower()), name)


def rolled_out_by(pod):
    # type: (dict[str, Any]) -> str | None
    """The DeploymentConfig that a deployer pod is rolling out, as "dc/name"."""
    revision = dig_text(pod, "metadata", "labels", "openshift.io/deployer-pod-for.name")
    return "dc/" + revision.rpartition("-")[0] if revision and dig(pod, "status", "phase") == "Running" else None


def wanted_pods(kind, item):
    # type: (str, dict[str, Any]) -> int
    number = dig(item, "status", "desiredNumberScheduled") if kind == "ds" else dig(item, "spec", "replicas")
    return int(number or 0)


def stated_ready(item):
    # type: (dict[str, Any]) -> int
    status = item.get("status") or {}
    return int(next((status[key] for key in ("readyReplicas", "numberReady", "availableReplicas") if key in status), 0))


def is_rolling_out(kind, item):
    # type: (str, dict[str, Any]) -> bool
    status, progress = item.get("status") or {}, condition(item, "Progressing")
    if progress:
        return progress.get("status") != "False" and not (progress.get("reason") or "").endswith(
            ("Available", "Paused")
        )
    if dig(item, "spec", "updateStrategy", "type") != "RollingUpdate":
        return False
    if kind == "ds":
        return bool(status.get("updatedNumberScheduled", 0) < wanted_pods(kind, item))
    return bool(status.get("updateRevision") != status.get("currentRevision"))

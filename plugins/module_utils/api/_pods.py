# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How a drain and the scheduler treat a pod."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import json
import re

from ..host._files import dig, dig_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

_PLATFORM_PROJECT = re.compile(r"(openshift|kube)(-|$)|(logging|management-infra)$")
_PLATFORM_DEPLOYMENTS = ("default/router", "default/docker-registry", "default/registry-console")
_BUILD, _DEPLOYER = "openshift.io/build.name", "openshift.io/deployer-pod-for.name"
_QUANTITY = re.compile(r"([-+]?[\d.]+(?:[eE][-+]?\d+)?)([numkMGTPE]|[KMGTPE]i)?$")
_UNITS = dict(zip(["n", "u", "m", None, "k", "M", "G", "T", "P", "E"], [1000.0**power for power in range(-3, 7)]))
_UNITS.update(zip(["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"], [1024.0**power for power in range(1, 7)]))


def containers(pod):
    # type: (dict[str, Any]) -> list[dict[str, Any]]
    """Return the pod's containers, with the init containers last."""
    return list(pod["spec"]["containers"]) + (pod["spec"].get("initContainers") or [])


def has_ended(pod):
    # type: (dict[str, Any]) -> bool
    return dig(pod, "status", "phase") in ("Succeeded", "Failed")


def takes_room(pod):
    # type: (dict[str, Any]) -> bool
    ended = has_ended(pod) or dig(pod, "metadata", "deletionTimestamp")
    return bool(dig(pod, "spec", "nodeName")) and not ended


def stays(pod):
    # type: (dict[str, Any]) -> bool
    """Whether a drain leaves the pod alone, as it does static pods and the pods of daemon sets."""
    is_mirror = dig(pod, "metadata", "annotations", "kubernetes.io/config.mirror") is not None
    return is_mirror or controller_of(pod) == "DaemonSet"


def controller_of(pod):
    # type: (dict[str, Any]) -> str | None
    """Return the kind of the pod's controller."""
    return dig_text(owner_of(pod), "kind")


def owner_of(pod):
    # type: (dict[str, Any]) -> Any
    """Return the reference to the pod's controller. Before 3.6, many controllers wrote only an annotation."""
    owners = dig(pod, "metadata", "ownerReferences") or []
    return next((owner for owner in owners if owner.get("controller")), None) or _created_by(pod)


def creator_of(pod):
    # type: (dict[str, Any]) -> str | None
    """Return the kind in the annotation that controllers wrote until 3.7."""
    return dig_text(_created_by(pod), "kind")


def _created_by(pod):
    # type: (dict[str, Any]) -> Any
    try:
        return dig(json.loads(dig(pod, "metadata", "annotations", "kubernetes.io/created-by")), "reference")
    except (TypeError, ValueError):
        return None


def deployment_of(pod):
    # type: (dict[str, Any]) -> str
    return "%s/%s" % (pod["metadata"]["namespace"], dig(pod, "metadata", "labels", "deploymentconfig") or "")


def is_platform_project(name):
    # type: (str) -> bool
    return bool(_PLATFORM_PROJECT.match(name))


def is_the_platforms(pod):
    # type: (dict[str, Any]) -> bool
    return is_platform_project(pod["metadata"]["namespace"]) or deployment_of(pod) in _PLATFORM_DEPLOYMENTS


def is_passing(pod):
    # type: (dict[str, Any]) -> bool
    """Whether the pod runs a build or a deployment, and so will end by itself."""
    labels = dig(pod, "metadata", "labels") or {}
    return _BUILD in labels or _DEPLOYER in labels


def has_local_data(pod):
    # type: (dict[str, Any]) -> bool
    """Whether a drain would delete data of this pod.

    Of the platform's own pods, only a registry without storage has local data that cannot be made again.
    """
    volumes = dig(pod, "spec", "volumes") or []
    on_disk = [each["name"] for each in volumes if "emptyDir" in each and dig(each, "emptyDir", "medium") != "Memory"]
    if not is_the_platforms(pod):
        return bool(on_disk)
    # A registry that is configured for an object store keeps the volume, and leaves it empty.
    variables = [each.get("name") or "" for each in dig(pod, "spec", "containers", 0, "env") or []]
    elsewhere = any(name == "REGISTRY_CONFIGURATION_PATH" or name.startswith("REGISTRY_STORAGE") for name in variables)
    return "registry-storage" in on_disk and not elsewhere


def tolerates(pod, taint):
    # type: (dict[str, Any], dict[str, Any]) -> bool
    return any(
        each.get("key") in (None, "", taint.get("key"))
        and each.get("effect") in (None, "", taint.get("effect"))
        and (each.get("operator") == "Exists" or each.get("value", "") == taint.get("value", ""))
        for each in dig(pod, "spec", "tolerations") or []
    )


def requested(pod, resource):
    # type: (dict[str, Any], str) -> float
    """Return how much of a resource the pod requests. Init containers run one at a time, before the others."""

    def amounts(kind):
        # type: (str) -> list[float]
        return [quantity(dig(each, "resources", "requests", resource)) for each in dig(pod, "spec", kind) or []]

    return max([sum(amounts("containers"))] + amounts("initContainers"))


def quantity(text):
    # type: (Any) -> float
    """Parse a quantity such as 100m or 1.5Gi, into cores or bytes."""
    match = _QUANTITY.match("%s" % text) if text else None
    return float(match.group(1)) * _UNITS[match.group(2)] if match else 0.0

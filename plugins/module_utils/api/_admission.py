# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether the admission plugins refuse a stored pod or Service that is written back unchanged."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import binascii
import json
import socket

from ..host._files import dig
from ._pods import containers, quantity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    Refuses = Callable[[dict[str, Any]], bool]

_NODE_SELECTOR = "scheduler.alpha.kubernetes.io/node-selector"
_WHITELIST = "scheduler.alpha.kubernetes.io/tolerationsWhitelist"
_MEMORY_PRESSURE = {"key": "node.kubernetes.io/memory-pressure", "operator": "Exists", "effect": "NoSchedule"}


# Each of the next four takes a Namespace and the masters' settings. It returns a test for the namespace's pods, or
# None if the plugin refuses none of them.


def always_pull_images(_namespace, _settings):
    # type: (dict[str, Any], dict[str, Any]) -> Refuses | None
    return lambda pod: any(each.get("imagePullPolicy") != "Always" for each in containers(pod))


def anti_affinity_topology(_namespace, _settings):
    # type: (dict[str, Any], dict[str, Any]) -> Refuses | None
    path = ("spec", "affinity", "podAntiAffinity", "requiredDuringSchedulingIgnoredDuringExecution")
    return lambda pod: any(term.get("topologyKey") != "kubernetes.io/hostname" for term in dig(pod, *path) or [])


def pod_node_selector(namespace, settings):
    # type: (dict[str, Any], dict[str, Any]) -> Refuses | None
    configured = settings.get("node_selectors") or {}
    annotated = dig(namespace, "metadata", "annotations", _NODE_SELECTOR)
    try:
        required = _labels(configured.get("clusterDefaultNodeSelector") if annotated is None else annotated)
        allowed = _labels(configured.get(namespace["metadata"]["name"]))
    except ValueError:
        return lambda pod: True

    def refuses(pod):
        # type: (dict[str, Any]) -> bool
        return any(
            required.get(key, value) != value or (bool(allowed) and allowed.get(key) != value)
            for key, value in (pod["spec"].get("nodeSelector") or {}).items()
        )

    return refuses if required or allowed else None


def pod_toleration_restriction(namespace, settings):
    # type: (dict[str, Any], dict[str, Any]) -> Refuses | None
    annotated = dig(namespace, "metadata", "annotations", _WHITELIST)
    try:
        allowed = _by_taint(settings.get("tolerations") or [] if annotated is None else json.loads(annotated or "[]"))
    except (AttributeError, TypeError, ValueError):
        return lambda pod: bool(_tolerations(pod))
    if not allowed:
        return None
    return lambda pod: any(allowed.get(taint) != terms for taint, terms in _tolerations(pod).items())


def has_forbidden_external_ip(service, settings):
    # type: (dict[str, Any], dict[str, Any]) -> bool
    """Whether the Service has an external IP that is not allowed. An address that the master assigned is exempt."""
    networks = settings["external_ip_networks"]
    is_balancer = settings["assigns_ingress_ips"] and dig(service, "spec", "type") == "LoadBalancer"
    assigned = dig(service, "status", "loadBalancer", "ingress", 0, "ip") if is_balancer else None
    for address in dig(service, "spec", "externalIPs") or []:
        holding = [network for network in networks if _holds(network.lstrip("!"), address)]
        if address != assigned and (not holding or any(network.startswith("!") for network in holding)):
            return True
    return False


def _labels(selector):
    # type: (str | None) -> dict[str, str]
    pairs = [term.split("=") for term in selector.split(",")] if selector else []
    return dict((key.strip(), value.strip()) for key, value in pairs)


def _tolerations(pod):
    # type: (dict[str, Any]) -> dict[Any, Any]
    """The plugin first adds a toleration to every pod that requests or limits CPU or memory."""
    has_resources = any(
        quantity(dig(each, "resources", part, name))
        for each in pod["spec"]["containers"]
        for part in ("requests", "limits")
        for name in ("cpu", "memory")
    )
    return _by_taint((pod["spec"].get("tolerations") or []) + [_MEMORY_PRESSURE] * has_resources)


def _by_taint(tolerations):
    # type: (list[dict[str, Any]]) -> dict[Any, Any]
    return dict(
        (
            (each.get("key") or "", each.get("effect") or ""),
            (each.get("operator") or "", each.get("value") or "", each.get("tolerationSeconds")),
        )
        for each in tolerations
    )


def _holds(network, address):
    # type: (str, str) -> bool
    first, _slash, length = network.partition("/")
    family, bits = (socket.AF_INET6, 128) if ":" in first else (socket.AF_INET, 32)
    try:
        one, other = (int(binascii.hexlify(socket.inet_pton(family, each)), 16) for each in (first, address))
        return not (one ^ other) >> (bits - int(length))
    except (EnvironmentError, ValueError):
        return False

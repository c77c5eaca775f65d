# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Stored objects that the upgrade's validation, or its storage migration, refuses.

`oc adm migrate storage` cannot be asked. Without --confirm its early releases send nothing for the server to refuse,
and its later ones write all the same.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import itertools
import re

from ...host._files import dig
from ...host._types import TypedDict
from .._objects import full_name, openshift_objects, where_served

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Iterator  # noqa: F401

    from .._oc import Client  # noqa: F401

_MOST_TO_READ = 20000  # Of one kind.
_MOST_TO_NAME = 20
_MOST_WEBHOOKS_TO_TRACE = 20
_RESERVED_NAME = re.compile(r"(kube|kubernetes|openshift)(-|$)")
_SERVICE_ACCOUNT = "system:serviceaccount:"
_REDIRECT = "serviceaccounts.openshift.io/oauth-redirect"

Refused = TypedDict("Refused", {"count": int, "names": "list[str]", "complete": bool})


def pet_sets(client, _argument):
    # type: (Client, bool) -> list[str]
    items = where_served(client, "/apis/apps/v1alpha1/petsets")
    return [full_name(item) for item in items]


def invalid_objects(client, searches):
    # type: (Client, list[str]) -> dict[str, Refused]
    """For each search, how many objects it found, the first of their names, and whether it read all."""
    return dict((name, _SEARCHES[name](client)) for name in searches)


def unmigratable_objects(client, searches):
    # type: (Client, list[str]) -> dict[str, Refused]
    return invalid_objects(client, searches)


def _search(items, is_refused):
    # type: (Iterator[dict[str, Any]], Callable[[dict[str, Any]], Any]) -> Refused
    names = [full_name(item) for item in itertools.islice(items, _MOST_TO_READ) if is_refused(item)]
    return _summary(names, complete=next(items, None) is None)


def _summary(names, complete):
    # type: (list[str], bool) -> Refused
    return {"count": len(names), "names": names[:_MOST_TO_NAME], "complete": complete}


def _names(items):
    # type: (Iterable[dict[str, Any]]) -> set[str]
    return set(full_name(item) for item in items)


def _misnamed_host_subnets(client):
    # type: (Client) -> Refused
    items = openshift_objects(client, "network", "hostsubnets")
    return _search(items, lambda item: item["metadata"]["name"] != item.get("host"))


def _misnamed_net_namespaces(client):
    # type: (Client) -> Refused
    items = openshift_objects(client, "network", "netnamespaces")
    return _search(items, lambda item: item["metadata"]["name"] != item.get("netname"))


def _reserved_projects(client):
    # type: (Client) -> Refused
    def requested_by_a_user(item):
        # type: (dict[str, Any]) -> bool
        annotations = item["metadata"].get("annotations") or {}
        return bool(_RESERVED_NAME.match(item["metadata"]["name"])) and "openshift.io/requester" in annotations

    return _search(where_served(client, "/api/v1/namespaces"), requested_by_a_user)


def _services_with_a_port_twice(client):
    # type: (Client) -> Refused
    def repeats_a_port(item):
        # type: (dict[str, Any]) -> bool
        ports = [(port.get("protocol", "TCP"), port.get("port")) for port in dig(item, "spec", "ports") or []]
        return len(set(ports)) < len(ports)

    return _search(where_served(client, "/api/v1/services"), repeats_a_port)


def _orphans(client, group, collection):
    # type: (Client, str, str) -> Refused
    """Objects that outlived their namespace."""

    def outside(namespaces):
        # type: (set[str]) -> Refused
        items = openshift_objects(client, group, collection)
        return _search(items, lambda item: item["metadata"]["namespace"] not in namespaces)

    # Most clusters have no such objects, and need not list their namespaces. Listing the objects again afterwards
    # leaves out those of a project that was deleted meanwhile.
    found = outside(set())
    return outside(_names(client.items("/api/v1/namespaces"))) if found["count"] else found


def _clientless_authorizations(client):
    # type: (Client) -> Refused
    """A service account is an OAuth client only while it has a redirect."""
    clients = _names(openshift_objects(client, "oauth", "oauthclients"))
    clients.update(
        _SERVICE_ACCOUNT + full_name(account).replace("/", ":")
        for account in client.items("/api/v1/serviceaccounts")
        if any(key.startswith(_REDIRECT) for key in account["metadata"].get("annotations") or {})
    )
    items = openshift_objects(client, "oauth", "oauthclientauthorizations")
    return _search(items, lambda item: item.get("clientName") not in clients)


def _dead_webhooks(client):
    # type: (Client) -> Refused
    """Those that must approve updates, and whose Service has no endpoint."""
    gates = [
        (configuration["metadata"]["name"], webhook["clientConfig"]["service"])
        for kind in ("mutating", "validating")
        for configuration in where_served(
            client, "/apis/admissionregistration.k8s.io/v1beta1/%swebhookconfigurations" % kind
        )
        for webhook in configuration.get("webhooks") or []
        if _gates_updates(webhook) and dig(webhook, "clientConfig", "service")
    ]
    dead = set(name for name, service in gates[:_MOST_WEBHOOKS_TO_TRACE] if not _has_endpoints(client, service))
    return _summary(sorted(dead), complete=len(gates) <= _MOST_WEBHOOKS_TO_TRACE)


def _gates_updates(webhook):
    # type: (dict[str, Any]) -> bool
    operations = [operation for rule in webhook.get("rules") or [] for operation in rule.get("operations") or []]
    return webhook.get("failurePolicy") == "Fail" and ("UPDATE" in operations or "*" in operations)


def _has_endpoints(client, service):
    # type: (Client, dict[str, str]) -> bool
    return any(
        subset.get("addresses")
        for item in client.items("/api/v1/namespaces/%s/endpoints" % service["namespace"])
        if item["metadata"]["name"] == service["name"]
        for subset in item.get("subsets") or []
    )


_SEARCHES = {
    "clientless_authorizations": _clientless_authorizations,
    "dead_webhooks": _dead_webhooks,
    "misnamed_host_subnets": _misnamed_host_subnets,
    "misnamed_net_namespaces": _misnamed_net_namespaces,
    "orphaned_egress_policies": lambda client: _orphans(client, "network", "egressnetworkpolicies"),
    "orphaned_restrictions": lambda client: _orphans(client, "authorization", "rolebindingrestrictions"),
    "reserved_projects": _reserved_projects,
    "services_with_a_port_twice": _services_with_a_port_twice,
}  # type: dict[str, Callable[[Client], Refused]]

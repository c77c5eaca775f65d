# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Stored objects that the upgrade's own validation refuses."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from .._objects import full_name, openshift_objects, where_served
from ._refusals import Refusals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator  # noqa: F401

    from .._oc import Client  # noqa: F401
    from ._refusals import Refused  # noqa: F401

_RESERVED_NAME = re.compile(r"(kube|kubernetes|openshift)(-|$)")


def pet_sets(client, _argument):
    # type: (Client, bool) -> list[str]
    items = where_served(client, "/apis/apps/v1alpha1/petsets")
    return [full_name(item) for item in items]


def invalid_objects(client, searches):
    # type: (Client, list[str]) -> dict[str, Refused]
    """For each search, how many objects it found, and their names."""
    return dict((name, _SEARCHES[name](client)) for name in searches)


def _search(items, is_refused):
    # type: (Iterator[dict[str, Any]], Callable[[dict[str, Any]], Any]) -> Refused
    found = Refusals()
    for item in items:
        if is_refused(item):
            found.add(full_name(item))
    return found.as_data()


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


_SEARCHES = {
    "misnamed_host_subnets": _misnamed_host_subnets,
    "misnamed_net_namespaces": _misnamed_net_namespaces,
    "reserved_projects": _reserved_projects,
}  # type: dict[str, Callable[[Client], Refused]]

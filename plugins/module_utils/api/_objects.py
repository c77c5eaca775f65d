# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the reads of the API share: listing objects, and looking into them."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import calendar
import re

from ..host._files import dig
from ..host._probe import ProbeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

    from ._oc import Client  # noqa: F401

_MOST_NAMESPACES_TO_ASK = 20  # For more namespaces than this, one list of the whole cluster is cheaper.
_SECONDS_TO_SETTLE = 600
_GARBAGE_COLLECTORS = ("foregroundDeletion", "orphan")


def condition(item, kind):
    # type: (dict[str, Any], str) -> dict[str, Any]
    return next((each for each in dig(item, "status", "conditions") or [] if each.get("type") == kind), {})


def holds(item, kind):
    # type: (dict[str, Any], str) -> bool
    return condition(item, kind).get("status") == "True"


def full_name(item):
    # type: (dict[str, Any]) -> str
    return "/".join(filter(None, [item["metadata"].get("namespace"), item["metadata"]["name"]]))


def is_recent(timestamp, now):
    # type: (str | None, float) -> bool
    """Whether a state that began at this time is so recent that it may still clear by itself."""
    parts = [int(part) for part in re.findall(r"\d+", timestamp or "")]
    return len(parts) >= 6 and now - calendar.timegm(tuple(parts)) < _SECONDS_TO_SETTLE


def is_ending(item):
    # type: (dict[str, Any]) -> bool
    return bool(item["metadata"].get("deletionTimestamp"))


def finalizers_of(item):
    # type: (dict[str, Any]) -> list[str]
    """The finalizers that the master does not remove itself."""
    return [each for each in item["metadata"].get("finalizers") or () if each not in _GARBAGE_COLLECTORS]


def lingers(item, now):
    # type: (dict[str, Any], float) -> bool
    """Whether an object that is being deleted is overdue, or is held by a finalizer."""
    return bool(finalizers_of(item)) or not is_recent(item["metadata"]["deletionTimestamp"], now)


def selects(selector, labels):
    # type: (dict[str, Any], dict[str, str]) -> bool
    for key, value in (selector.get("matchLabels") or {}).items():
        if labels.get(key) != value:
            return False
    for term in selector.get("matchExpressions") or ():
        is_there = labels.get(term["key"]) in term["values"] if term.get("values") else term["key"] in labels
        if is_there != (term["operator"] in ("In", "Exists")):
            return False
    return True


def objects_in(client, collection, namespaces):
    # type: (Client, str, set[str] | None) -> Iterator[dict[str, Any]]
    """The objects of a core collection, such as pods, in these namespaces or in all."""
    if namespaces is None or len(namespaces) > _MOST_NAMESPACES_TO_ASK:
        paths = ["/api/v1/" + collection]
    else:
        paths = ["/api/v1/namespaces/%s/%s" % (name, collection) for name in sorted(namespaces)]
    for path in paths:
        for item in client.items(path):
            if namespaces is None or item["metadata"]["namespace"] in namespaces:
                yield item


def where_served(client, *paths, **options):
    # type: (Client, *str, **Any) -> Iterator[dict[str, Any]]
    """Return the objects at the first of these paths that the API serves, or none if it serves no such kind."""
    for path in paths:
        try:
            for item in client.items(path, **options):
                yield item
            return
        except ProbeError as error:
            if error.kind != "not_found":
                raise


def openshift_objects(client, group, collection):
    # type: (Client, str, str) -> Iterator[dict[str, Any]]
    """List one of OpenShift's own kinds. Before 3.6, they are served only under /oapi."""
    return where_served(client, "/apis/%s.openshift.io/v1/%s" % (group, collection), "/oapi/v1/" + collection)

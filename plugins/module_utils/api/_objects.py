# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the reads of the API share: listing objects, and looking into them."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..host._files import dig
from ..host._probe import ProbeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

    from ._oc import Client  # noqa: F401


def condition(item, kind):
    # type: (dict[str, Any], str) -> dict[str, Any]
    return next((each for each in dig(item, "status", "conditions") or [] if each.get("type") == kind), {})


def holds(item, kind):
    # type: (dict[str, Any], str) -> bool
    return condition(item, kind).get("status") == "True"


def full_name(item):
    # type: (dict[str, Any]) -> str
    return "/".join(filter(None, [item["metadata"].get("namespace"), item["metadata"]["name"]]))


def where_served(client, *paths):
    # type: (Client, *str) -> Iterator[dict[str, Any]]
    """The objects at the first of these paths that is served. A release that lacks a kind has none of it."""
    for path in paths:
        try:
            for item in client.items(path):
                yield item
            return
        except ProbeError as error:
            if error.kind != "not_found":
                raise


def openshift_objects(client, group, collection):
    # type: (Client, str, str) -> Iterator[dict[str, Any]]
    """Before 3.6, OpenShift's own kinds are served only under /oapi."""
    return where_served(client, "/apis/%s.openshift.io/v1/%s" % (group, collection), "/oapi/v1/" + collection)

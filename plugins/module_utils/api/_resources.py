# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The kinds of object that storage migration writes back, from the API's discovery."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections

from ..host._probe import ProbeError
from ._objects import where_served

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterator  # noqa: F401

    from ._oc import Client  # noqa: F401

# The migration leaves these out. OpenShift's roles and bindings are views of RBAC's, which it does write.
_LEFT_OUT = ("events", "imagestreamtags", "podtemplates", "projects")
_VIEWS = ("clusterrolebindings", "clusterroles", "rolebindings", "roles")

Resource = collections.namedtuple("Resource", ["group", "version", "name", "kind", "is_namespaced", "path"])


def migrated_resources(client):
    # type: (Client) -> Iterator[Resource]
    """Yield each resource in its group's preferred version.

    Aggregated APIs are left out, because they have their own storage and admission.
    """
    registered = where_served(client, "/apis/apiregistration.k8s.io/v1beta1/apiservices")
    aggregated = set(item["spec"].get("group") for item in registered if item["spec"].get("service"))
    groups = [(each["name"], each["preferredVersion"]["version"]) for each in client.raw("/apis")["groups"]]
    for group, version in [("", "v1")] + [each for each in groups if each[0] not in aggregated]:
        root = "/apis/%s/%s" % (group, version) if group else "/api/v1"
        try:
            listed = client.raw(root)["resources"]
        except ProbeError as error:
            if error.kind != "not_found":  # A group of custom resources may have gone meanwhile.
                raise
            continue
        for each in listed:
            name = each["name"]
            is_left_out = name in _LEFT_OUT or (group == "authorization.openshift.io" and name in _VIEWS)
            if "/" not in name and not is_left_out and {"list", "update"} <= set(each.get("verbs") or ()):
                yield Resource(group, version, name, each["kind"], each["namespaced"], root + "/" + name)

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The edits to OpenShift's default policy that reconciling would undo."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ...host._files import dig
from ...host._probe import ProbeError
from ...host._types import TypedDict
from .._objects import where_served

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._oc import Client  # noqa: F401

AUTOUPDATE = "rbac.authorization.kubernetes.io/autoupdate"

Binding = TypedDict("Binding", {"role": str, "groups": "list[str]", "protected": bool})


def changed_sccs(client, _argument):
    # type: (Client, bool) -> list[str] | None
    return _would_reconcile(client, "reconcile-sccs")


def changed_cluster_roles(client, _argument):
    # type: (Client, bool) -> list[str] | None
    return _would_reconcile(client, "reconcile-cluster-roles")


def _would_reconcile(client, command):
    # type: (Client, str) -> list[str] | None
    """Return the names that the command would change, or None if oc lacks it.

    Only the clients of 3.x know the defaults.
    """
    try:
        # Without --confirm this only prints.
        names = client.text(["adm", "policy", command, "--additive-only=true", "-o", "name"]).split()
    except ProbeError as error:
        if error.kind != "no_command":
            raise
        return None
    return [name.rpartition("/")[2] for name in names]


def cluster_role_bindings(client, roles):
    # type: (Client, list[str]) -> dict[str, Binding]
    """Return the bindings of these roles, by name. Of their subjects, only OpenShift's own groups are returned."""
    return dict(
        (
            item["metadata"]["name"],
            {
                "role": item["roleRef"]["name"],
                "groups": [
                    subject["name"]
                    for subject in item.get("subjects") or []
                    if subject["kind"] == "Group" and subject["name"].startswith("system:")
                ],
                "protected": dig(item, "metadata", "annotations", AUTOUPDATE) == "false",
            },
        )
        for item in where_served(client, "/apis/rbac.authorization.k8s.io/v1beta1/clusterrolebindings")
        if item["roleRef"]["name"] in roles
    )

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The configuration that each node group's ConfigMap holds."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..api._oc import Client
from ..config._node_settings import describe
from ..host._files import HAS_YAML, dig, dig_text, parse_yaml
from ..host._probe import ProbeError, or_error
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from typing_extensions import NotRequired  # noqa: F401

    from ..config._outline import Outline  # noqa: F401
    from ..host._context import Context  # noqa: F401
    from ..host._types import Failure  # noqa: F401

StoredGroup = TypedDict(
    "StoredGroup",
    {
        "settings": "dict[str, list[str]]",
        "labels": "list[str]",
        "refused": "list[str]",
        "has_quota": bool,
        "outline": "NotRequired[dict[str, Outline]]",
    },
)
NodeGroups = TypedDict("NodeGroups", {"groups": "dict[str, StoredGroup | None] | Failure"})


def probe(request, context):
    # type: (dict[str, Any], Context) -> NodeGroups
    # An API that is silent on this master must leave time to ask the next.
    client = Client(context.shortened(0.45), context.config_base() + "/master/admin.kubeconfig")
    return {"groups": or_error(read_groups, client, request["names"])}


def read_groups(client, names):
    # type: (Client, list[str]) -> dict[str, StoredGroup | None]
    """Return each group's configuration, or None if its ConfigMap has no usable node-config.yaml."""
    if not HAS_YAML:
        raise ProbeError("missing_tool", "the node groups cannot be read: the master's Python has no PyYAML")
    items = client.items("/api/v1/namespaces/openshift-node/configmaps")
    by_name = dict((item["metadata"]["name"], item) for item in items)
    return dict((name, _group(by_name[name])) for name in names if name in by_name)


def _group(item):
    # type: (dict[str, Any]) -> StoredGroup | None
    try:
        config = parse_yaml(dig_text(item, "data", "node-config.yaml") or "", "node-config.yaml")
    except ProbeError:
        return None
    described = describe(config)
    return {
        "settings": described["settings"],
        "labels": described["labels"],
        "refused": described["refused"],
        "outline": described["outline"],
        "has_quota": dig(item, "data", "volume-config.yaml") is not None,
    }

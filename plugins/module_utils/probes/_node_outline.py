# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The outline of a node's own node-config.yaml."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ..config._node_settings import describe
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..config._outline import Outline  # noqa: F401
    from ..host._context import Context  # noqa: F401

NodeOutline = TypedDict("NodeOutline", {"settings": "dict[str, Outline]"})


def probe(request, context):
    # type: (dict[str, Any], Context) -> NodeOutline
    config = context.read_yaml(context.config_base() + "/node/node-config.yaml")
    return {"settings": describe(config or {})["outline"]}

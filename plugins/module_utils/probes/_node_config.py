# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A node's node-config.yaml and sysconfig file."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..config._node_settings import describe, readable_values
from ..host._files import dig_text
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from typing_extensions import NotRequired  # noqa: F401

    from ..host._context import Context  # noqa: F401

NodeConfig = TypedDict(
    "NodeConfig",
    {
        "settings": "dict[str, list[str]]",
        "labels": "list[str]",
        "refused": "list[str]",
        # The values of the settings that hold no secret.
        "values": "NotRequired[dict[str, list[str] | str | float | bool]]",
        "group": "str | None",
        "options": "list[str]",
        "node_ip": "str | None",
        "image_format": "str | None",
    },
)


def probe(request, context):
    # type: (dict[str, Any], Context) -> NodeConfig
    # An upgrade that stopped may have removed the file, and then there is nothing left to lose.
    config = context.read_yaml(context.config_base() + "/node/node-config.yaml") or {}
    sysconfig = context.read_assignments("/etc/sysconfig/%s-node" % request["prefix"]) or {}
    image_format = dig_text(config, "imageConfig", "format")
    described = describe(config)
    return {
        "settings": described["settings"],
        "labels": described["labels"],
        "refused": described["refused"],
        "values": readable_values(config),
        "group": sysconfig.get("BOOTSTRAP_CONFIG_NAME") or None,
        "options": sorted(set(re.findall(r"(?:^|\s)(--[\w-]+)", sysconfig.get("OPTIONS", "")))),
        "node_ip": dig_text(config, "nodeIP"),
        "image_format": image_format and image_format.rpartition("@")[2],  # Without any login.
    }

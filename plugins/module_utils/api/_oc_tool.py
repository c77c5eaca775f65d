# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Where a host has oc, and what kind of program it is."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..host._context import Context  # noqa: F401

# Before 3.2.18, openshift-ansible gave containerized hosts a script for oc, which sets a KUBECONFIG of its own.
_SCRIPT = re.compile(b"#!.*(docker run|KUBECONFIG)", re.DOTALL)

OcTool = TypedDict("OcTool", {"path": str, "is_script": bool})


def oc_tool(context):
    # type: (Context) -> OcTool | None
    path = context.find_tool("oc")
    if path is None:
        return None
    with context.open(path) as stream:
        return {"path": path, "is_script": bool(_SCRIPT.match(stream.read(1 << 13)))}


def oc_is_a_script(context):
    # type: (Context) -> bool
    tool = oc_tool(context)
    return bool(tool and tool["is_script"])

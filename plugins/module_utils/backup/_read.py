# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Returns a part of a backup's file, for the copy on the controller."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import base64

from ..host._probe import ProbeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401


def probe(request, context):
    # type: (dict[str, Any], Context) -> list[str]
    """Return the requested parts. Each is given as a path, an offset and a length."""
    parts = []
    for path, offset, length in request["parts"]:
        try:
            with context.open(path) as stream:
                stream.seek(offset)
                parts.append(base64.b64encode(stream.read(length)).decode("ascii"))
        except EnvironmentError as error:
            raise ProbeError("unreadable", "%s cannot be read: %s" % (path, error.strerror))
    return parts

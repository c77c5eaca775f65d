# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Data crosses Ansible as one opaque string, which Ansible can neither template nor spill over the terminal."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import base64
import json
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401


def pack(data):
    # type: (Any) -> str
    return base64.b64encode(zlib.compress(json.dumps(data).encode("ascii"))).decode("ascii")


def unpack(text):
    # type: (str) -> Any
    return json.loads(zlib.decompress(base64.b64decode(text)).decode("ascii"))

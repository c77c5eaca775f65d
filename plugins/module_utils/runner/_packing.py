# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Packs data into one opaque string, which Ansible can neither template nor print at length."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import base64
import json
import os
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

KEY = "PREFLIGHT_KEY"


def pack(data):
    # type: (Any) -> str
    return _text(zlib.compress(json.dumps(data).encode("ascii")))


def unpack(text):
    # type: (str) -> Any
    return json.loads(zlib.decompress(base64.b64decode(text)).decode("ascii"))


def in_halves(data):
    # type: (Any) -> tuple[str, str]
    """Split data with a one-time pad, so that either half alone is random.

    One half goes into the module's file, and the other into its environment.
    """
    packed = base64.b64decode(pack(data))
    key = os.urandom(len(packed))
    return _text(_xor(packed, key)), _text(key)


def from_halves(half, key):
    # type: (str, str) -> Any
    return unpack(_text(_xor(base64.b64decode(half), base64.b64decode(key))))


def _xor(one, other):
    # type: (bytes, bytes) -> bytes
    return bytes(bytearray(left ^ right for left, right in zip(bytearray(one), bytearray(other))))


def _text(content):
    # type: (bytes) -> str
    return base64.b64encode(content).decode("ascii")

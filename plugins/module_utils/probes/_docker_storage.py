# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the docker daemon says of its storage."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401

# docker 1.10 has no --format for this.
_INFO_LINE = re.compile(r"^\s*([\w ]+): (.*)$", re.MULTILINE)
_SIZE = re.compile(r"([\d.]+) ?([kMGTP]?)i?B")

DockerStorage = TypedDict(
    "DockerStorage", {"driver": "str | None", "loopback": bool, "lacks_d_type": bool, "used_percent": "dict[str, int]"}
)


def probe(request, context):
    # type: (dict[str, Any], Context) -> DockerStorage
    info = dict(_INFO_LINE.findall(context.docker("info")))
    used = dict(
        (part.lower(), _pool_percent(info, part)) for part in ("Data", "Metadata") if part + " Space Used" in info
    )
    if info.get("Storage Driver", "").startswith("overlay"):
        used["overlay"] = _file_system_percent(context, info.get("Docker Root Dir", "/var/lib/docker"))
    return {
        "driver": info.get("Storage Driver"),
        "loopback": bool(info.get("Data loop file")),
        "lacks_d_type": info.get("Supports d_type") == "false",
        "used_percent": used,
    }


def _pool_percent(info, part):
    # type: (dict[str, str], str) -> int
    return int(100 * _bytes(info[part + " Space Used"]) / _bytes(info[part + " Space Total"]))


def _bytes(text):
    # type: (str) -> float
    number, prefix = _SIZE.findall(text)[0]
    return float(number) * 1000.0 ** ["", "k", "M", "G", "T", "P"].index(prefix)


def _file_system_percent(context, path):
    # type: (Context, str) -> int
    usage = context.file_system(path)
    return 100 * (usage.f_blocks - usage.f_bavail) // usage.f_blocks

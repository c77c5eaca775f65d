# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A host's memory, free disk space and kernel."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401

Disk = TypedDict("Disk", {"free_bytes": int, "remote_mounts": bool})
Resources = TypedDict(
    "Resources", {"memory_bytes": int, "disks": "dict[str, Disk]", "kernel": str, "os_version": "str | None"}
)


def probe(request, context):
    # type: (dict[str, Any], Context) -> Resources
    mounts = dict((fields[1], fields[0]) for fields in map(_mount_fields, _lines(context, "/proc/mounts")))
    memory = next(line for line in _lines(context, "/proc/meminfo") if line.startswith("MemTotal:"))
    return {
        "memory_bytes": int(memory.split()[1]) * 1024,
        "disks": dict((path, _space(context, path, mounts)) for path in request.get("paths", [])),
        "kernel": context.uname()[2],
        "os_version": (context.read_assignments("/etc/os-release") or {}).get("VERSION_ID"),
    }


def _lines(context, path):
    # type: (Context, str) -> list[str]
    with context.open(path) as stream:  # A node that has leaked mounts lists more than read_text allows.
        return [line.decode("utf-8", "replace") for line in stream]


def _mount_fields(line):
    # type: (str) -> list[str]
    return [re.sub(r"\\([0-7]{3})", lambda code: chr(int(code.group(1), 8)), field) for field in line.split(" ")]


def _space(context, path, mounts):
    # type: (Context, str, dict[str, str]) -> Disk
    """Return the space at a path.

    openshift-ansible adds up the disks that are mounted below it. A remote mount could hang, so it is only listed.
    """
    below = dict((point, device) for point, device in mounts.items() if point.startswith(path + "/"))
    local = [point for point, device in below.items() if device.startswith("/") and not device.startswith("//")]
    return {
        "free_bytes": sum(map(context.free_bytes, [path] + local)),
        "remote_mounts": any(":/" in device or device.startswith("//") for device in below.values()),
    }

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the docker daemon says of its storage, its images and etcd's container."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os
import re

from ._commands import last_line, run
from ._files import as_bytes, read_text
from ._probe import ProbeError, attempt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ._probe import Context  # noqa: F401

# docker 1.10 has no --format for this.
_INFO_LINE = re.compile(r"^\s*([\w ]+): (.*)$", re.MULTILINE)
_SIZE = re.compile(r"([\d.]+) ?([kMGTP]?)i?B")
_ETCD_UNIT = "/etc/systemd/system/etcd_container.service"
_ETCD_IMAGE = re.compile(r"^ExecStart=.*\s(\S*/etcd\S*)[ \t]*$", re.MULTILINE)


def storage(request, context):
    # type: (dict[str, Any], Context) -> dict[str, Any]
    info = dict(_INFO_LINE.findall(_docker(context, "info")))
    used = dict(
        (part.lower(), _pool_percent(info, part)) for part in ("Data", "Metadata") if part + " Space Used" in info
    )
    if info.get("Storage Driver", "").startswith("overlay"):
        used["overlay"] = _file_system_percent(info.get("Docker Root Dir", "/var/lib/docker"))
    return {
        "driver": info.get("Storage Driver"),
        "loopback": bool(info.get("Data loop file")),
        "lacks_d_type": info.get("Supports d_type") == "false",
        "used_percent": used,
    }


def images(context, names):
    # type: (Context, list[str]) -> list[str]
    """The local images whose repositories end in one of these names."""
    rows = [line.split() for line in _docker(context, "images").splitlines()[1:]]
    return sorted("%s:%s" % (row[0], row[1]) for row in rows if len(row) > 1 and row[0].rpartition("/")[2] in names)


def etcd_container(context):
    # type: (Context) -> dict[str, Any] | None
    """The image in etcd_container's unit, and the version of etcd that runs from it."""
    images = _ETCD_IMAGE.findall(read_text(_ETCD_UNIT) or "")
    if not images:
        return None
    image = images[0].rpartition("@sha256:")[0] or images[0]
    # Most are installed as `latest`. The upgrade then asks the container's rpm.
    query = ["exec", "etcd_container", "rpm", "-qa", "--qf", "%{version}\\n", "etcd*"]
    versions = re.findall(r":v?(\d+\.\d+\.\d+)[\w.-]*$", image)
    versions = versions or re.findall(r"^\d+\.\d+\.\d+", "%s" % attempt(_docker, context, *query))
    return {"image": image.rpartition("@")[2], "version": versions[0] if versions else None}


def _docker(context, *arguments):
    # type: (Context, *str) -> Any
    output = run(context, ["docker"] + list(arguments), seconds=context.seconds_left() / 2)
    if output.status != 0:
        raise ProbeError("unreachable", "docker does not answer: %s" % last_line(output.stderr))
    return output.stdout


def _pool_percent(info, part):
    # type: (dict[str, str], str) -> int
    return int(100 * _bytes(info[part + " Space Used"]) / _bytes(info[part + " Space Total"]))


def _bytes(text):
    # type: (str) -> float
    number, prefix = _SIZE.findall(text)[0]
    return float(number) * 1000.0 ** ["", "k", "M", "G", "T", "P"].index(prefix)


def _file_system_percent(path):
    # type: (str) -> int
    usage = os.statvfs(as_bytes(path))
    return 100 * (usage.f_blocks - usage.f_bavail) // usage.f_blocks

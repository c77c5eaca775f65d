# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The size of etcd's data, and the room for its backup."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os

from ..config._etcd_conf import read_etcd_conf
from ..config._master_files import read_master_config
from ..host._commands import find_tool, run
from ..host._files import as_bytes, dig_text, free_bytes, read_text
from ..host._probe import ProbeError
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from typing_extensions import NotRequired  # noqa: F401

    from ..host._probe import Context  # noqa: F401

EtcdBackup = TypedDict(
    "EtcdBackup",
    {
        "folder": str,
        "data_bytes": int,
        "free_bytes": int,
        "has_v3_store": bool,
        "has_etcdctl": bool,
        "is_expected_folder": "NotRequired[bool]",
        "selinux_type": "NotRequired[str | None]",
        "selinux_permissive": "NotRequired[bool]",
    },
)


def probe(request, context):
    # type: (dict[str, Any], Context) -> EtcdBackup
    folder = data_folder(request)
    path = as_bytes(folder)
    if not os.path.isdir(path):
        raise ProbeError("absent", "etcd's data folder, %s, does not exist" % folder)
    return {
        "folder": folder,
        "data_bytes": _bytes_in(path),
        "free_bytes": free_bytes(folder),
        "has_v3_store": os.path.exists(path + b"/member/snap/db"),
        "has_etcdctl": find_tool("etcdctl") is not None,
        "is_expected_folder": os.path.realpath(path) == os.path.realpath(as_bytes(request["expected"])),
        "selinux_type": _selinux_type(context, folder),
        "selinux_permissive": read_text("/sys/fs/selinux/enforce") == "0",
    }


def data_folder(request):
    # type: (dict[str, Any]) -> str
    if not request["embedded"]:
        return read_etcd_conf().get("ETCD_DATA_DIR", "/var/lib/etcd").rstrip("/")
    folder = dig_text(read_master_config(), "etcdConfig", "storageDirectory")
    if not folder:
        raise ProbeError("not_embedded", "this master has no embedded etcd")
    return folder.rstrip("/")


def _selinux_type(context, folder):
    # type: (Context, str) -> str | None
    """Asked as the upgrade asks it. Python 2.7 cannot read extended attributes."""
    fields = run(context, ["stat", "--format=%C", "--", folder + "/"]).stdout.strip().split(":")
    return fields[2] if len(fields) > 2 else None


def _bytes_in(folder):
    # type: (bytes) -> int
    """As du counts them, without earlier backups."""
    total = 0
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if b"openshift-backup" not in name]
        for name in files:
            try:
                total += os.lstat(os.path.join(parent, name)).st_blocks * 512
            except OSError:  # etcd has just removed it.
                continue
    return total

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The size of etcd's data, and the room for its backup."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type


from ..config._etcd_conf import read_etcd_conf
from ..config._master_files import read_master_config
from ..host._files import dig_text
from ..host._probe import ProbeError
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from typing_extensions import NotRequired  # noqa: F401

    from ..host._context import Context  # noqa: F401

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
    folder = data_folder(context, request)
    if not context.is_folder(folder):
        raise ProbeError("absent", "etcd's data folder, %s, does not exist" % folder)
    return {
        "folder": folder,
        "data_bytes": context.used_bytes(folder, without="openshift-backup"),
        "free_bytes": context.free_bytes(folder),
        "has_v3_store": context.exists(folder + "/member/snap/db"),
        "has_etcdctl": context.find_tool("etcdctl") is not None,
        "is_expected_folder": context.follow_links(folder) == context.follow_links(request["expected"]),
        "selinux_type": _selinux_type(context, folder),
        "selinux_permissive": context.read_text("/sys/fs/selinux/enforce") == "0",
    }


def data_folder(context, request):
    # type: (Context, dict[str, Any]) -> str
    if not request["embedded"]:
        return read_etcd_conf(context).get("ETCD_DATA_DIR", "/var/lib/etcd").rstrip("/")
    folder = dig_text(read_master_config(context), "etcdConfig", "storageDirectory")
    if not folder:
        raise ProbeError("not_embedded", "this master has no embedded etcd")
    return folder.rstrip("/")


def _selinux_type(context, folder):
    # type: (Context, str) -> str | None
    """Return the folder's SELinux type from stat, as the upgrade does. Python 2.7 cannot read extended attributes."""
    fields = context.run(["stat", "--format=%C", "--", folder + "/"]).stdout.strip().split(":")
    return fields[2] if len(fields) > 2 else None

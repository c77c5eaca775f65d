# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Works out what a host's backup will hold, and whether there is room for it. This writes nothing."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import stat

from ..host._probe import ProbeError
from . import _host_files as host_files
from ._etcd import etcd_here

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401

# A backup leaves this share of its file system free, up to this many bytes.
_RESERVE = (0.05, 1 << 30)
_LISTS_BYTES = 1 << 20


def probe(request, context):
    # type: (dict[str, Any], Context) -> dict[str, Any]
    contents = Contents(context, request)
    return {"bytes": contents.size, "etcd": contents.etcd is not None}


class Contents:
    """Raises a ProbeError if the backup cannot be taken into the request's folder."""

    def __init__(self, context, request):
        # type: (Context, dict[str, Any]) -> None
        if not context.is_root():
            raise ProbeError("not_root", "the login is not root and become is off")
        self.restored = host_files.present(context, host_files.RESTORED)
        self.kept = host_files.present(context, host_files.KEPT)
        self.etcd = etcd_here(context, request["groups"])
        paths = self.restored + self.kept
        self.size = _LISTS_BYTES + host_files.size_of(context, paths) + (self.etcd.size() if self.etcd else 0)
        _require_own_place(context, request["folder"], paths + ([self.etcd.folder] if self.etcd else []))
        _require_room(context, request["folder"], self.size)


def _require_own_place(context, folder, sources):
    # type: (Context, str, list[str]) -> None
    if host_files.is_below(context.follow_links(folder), [context.follow_links(path) for path in sources]):
        raise ProbeError("place", "%s is inside what is backed up. Set preflight_backup_dir" % folder)
    status = context.status(folder)
    # Root runs restore.sh from here, so nobody else may be able to replace a backup.
    if status and (status.st_uid or status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)):
        raise ProbeError("place", "others than root can write to %s. Set preflight_backup_dir" % folder)


def _require_room(context, folder, size):
    # type: (Context, str, int) -> None
    disk = context.file_system(context.nearest_existing(folder))
    reserve, free = min(disk.f_blocks * disk.f_frsize * _RESERVE[0], _RESERVE[1]), context.free_bytes(folder)
    if size + reserve > free:
        raise ProbeError(
            "no_room",
            "%s has %d MiB free. The backup takes up to %d MiB, and leaves %d MiB free. Make room, or set "
            "preflight_backup_dir" % (folder, free >> 20, size >> 20, int(reserve) >> 20),
        )

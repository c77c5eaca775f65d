# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The newest backups on a host: the backup playbook's, and the site's own. Nothing of their content is returned."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import json

from ..backup import _layout as layout
from ..host._files import as_bytes
from ..host._probe import ProbeError, or_error
from ..host._types import TypedDict
from ._file_ages import regular_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401
    from ..host._types import Failure  # noqa: F401

# The gate compares larger files only by size. restore.sh verifies them all.
_MOST_BYTES_TO_HASH = 8 << 20

Backup = TypedDict("Backup", {"path": str, "age_seconds": int, "flaw": "str | None"})
OwnBackup = TypedDict("OwnBackup", {"backup": "Backup", "release": "str | None", "has_etcd": bool})
Backups = TypedDict("Backups", {"own": "OwnBackup | None", "site": "dict[str, Backup | Failure | None]"})


def probe(request, context):
    # type: (dict[str, Any], Context) -> Backups
    """``site`` maps each kind of backup to the path that the site has named for it."""
    return {
        "own": _own(context, request["folder"]),
        "site": dict((kind, or_error(_sites, context, kind, path)) for kind, path in request["site"].items()),
    }


def _own(context, parent):
    # type: (Context, str) -> OwnBackup | None
    """Return the backup playbook's newest backup. Its folders are named by their time."""
    names = [name for name in context.names_in(parent) if name[:1].isdigit() and not name.endswith(layout.UNFINISHED)]
    for folder in ("%s/%s" % (parent, name) for name in reversed(names)):
        path = "%s/%s" % (folder, layout.MANIFEST)
        try:
            manifest = json.loads(context.read_text(path) or "")
            changed = [name for name, entry in manifest["files"].items() if not _matches(context, folder, name, entry)]
            release, has_etcd = "%.16s" % (manifest["release"] or ""), bool(manifest["etcd"])
        except (ProbeError, EnvironmentError, ValueError, KeyError, TypeError, AttributeError):
            continue  # This folder is not one of the playbook's.
        flaw = "%.80s is missing or has changed" % min(changed) if changed else None
        backup = _backup(context, folder, context.stat(path).st_mtime, flaw)
        return {"backup": backup, "release": release or None, "has_etcd": has_etcd}
    return None


def _matches(context, folder, name, entry):
    # type: (Context, str, str, dict[str, Any]) -> bool
    path = "%s/%s" % (folder, name)
    if not context.is_file(path) or context.stat(path).st_size != entry["bytes"]:
        return False
    with context.open(path) as stream:
        return entry["bytes"] > _MOST_BYTES_TO_HASH or layout.described(stream) == entry


def _sites(context, kind, pattern):
    # type: (Context, str, str) -> Backup | None
    """Return the newest file that is a backup. If none is, return the newest file, with the reason."""
    from ..backup._recognizing import flaw_of  # The archive libraries are slow to import.

    newest = None
    for changed, path in sorted(((_time_of(*file), file[0]) for file in regular_files(context, pattern)), reverse=True):
        try:
            with context.open(path) as stream:
                flaw = flaw_of(stream, path, kind)
        except EnvironmentError as error:
            flaw = "it cannot be read: %s" % error.strerror
        if not flaw:
            return _backup(context, path, changed, None)
        newest = newest or _backup(context, path, changed, flaw)
    return newest


def _time_of(path, status):
    # type: (str, Any) -> float
    """`cp -a` keeps the time of the configuration's last edit. The inode's time tells when it was copied."""
    return float(status.st_ctime if path.endswith("/master-config.yaml") else status.st_mtime)


def _backup(context, path, changed, flaw):
    # type: (Context, str, float, str | None) -> Backup
    return {
        "path": as_bytes(path).decode("utf-8", "replace"),
        "age_seconds": int(context.now() - changed),
        "flaw": flaw,
    }

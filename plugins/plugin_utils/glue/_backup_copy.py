# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Copies a host's backup to the controller.

Ansible's fetch would read a root-only file whole into memory, and etcd's snapshot may have gigabytes.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import base64
import os
import shutil

from ...module_utils.backup._layout import UNFINISHED, described
from ...module_utils.host._files import Files, as_bytes
from ...module_utils.host._probe import ProbeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator  # noqa: F401

_BYTES_AT_ONCE = 8 << 20
_RESERVE = 256 << 20


def lack_of_room(folder, size):
    # type: (str, int) -> str | None
    free, needed = Files().free_bytes(folder), size + _RESERVE
    return "%s has %d MiB free, and needs %d MiB" % (folder, free >> 20, needed >> 20) if needed > free else None


def copy(source, files, destination, read):
    # type: (str, dict[str, dict[str, Any]], str, Callable[[list[Any]], list[str]]) -> None
    """``files`` are the manifest's entries, and ``read`` returns parts of files from the host."""
    unfinished, umask = as_bytes(destination + UNFINISHED), os.umask(0o077)
    paths = dict((name, os.path.normpath(os.path.join(unfinished, as_bytes(name)))) for name in files)
    if not all(path.startswith(os.path.normpath(unfinished) + b"/") for path in paths.values()):
        raise ProbeError("malformed", "the manifest names a file outside the backup")
    try:
        for parts in _in_batches(files):
            contents = read([("%s/%s" % (source, name), offset, length) for name, offset, length in parts])
            for (name, _offset, _length), content in zip(parts, contents):
                _append(paths[name], base64.b64decode(content))
        for name, path in paths.items():
            with open(path, "rb") as stream:
                if described(stream) != files[name]:
                    raise ProbeError("unproved", "%s differs from the host's" % name)
        os.rename(unfinished, as_bytes(destination))
    except EnvironmentError as error:
        raise ProbeError("unwritable", "%s cannot be written: %s" % (os.path.dirname(destination), error.strerror))
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
        os.umask(umask)


def _append(path, content):
    # type: (bytes, bytes) -> None
    try:
        os.makedirs(os.path.dirname(path))
    except OSError:  # If the folder is not there by now, opening the file says why.
        pass
    with open(path, "ab") as stream:
        stream.write(content)


def _in_batches(files):
    # type: (dict[str, dict[str, Any]]) -> Iterator[list[tuple[str, int, int]]]
    """Each batch costs a run of the module, so small files share one."""
    batch, size = [], 0  # type: list[tuple[str, int, int]], int
    for name in sorted(files):
        for offset in range(0, files[name]["bytes"] or 1, _BYTES_AT_ONCE):
            batch.append((name, offset, _BYTES_AT_ONCE))
            size += min(_BYTES_AT_ONCE, files[name]["bytes"] - offset)
            if size >= _BYTES_AT_ONCE:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch

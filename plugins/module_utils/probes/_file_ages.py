# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether there is a file at a path, and how old it is. Nothing of its content is read."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import glob
import os
import stat
import time

from ..host._files import as_bytes
from ..host._probe import ProbeError, or_error
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

    from ..host._probe import Context  # noqa: F401
    from ..host._types import Failure  # noqa: F401

_MOST_FILES = 100000

File = TypedDict("File", {"path": str, "age_seconds": int, "bytes": int})
FileAge = TypedDict("FileAge", {"exists": bool, "newest": "File | None", "newest_with_content": "File | None"})


def probe(request, context):
    # type: (dict[str, Any], Context) -> dict[str, FileAge | Failure]
    """Each path may be a file, a folder with all that is below it, or a glob of either."""
    return dict((path, or_error(_age, path)) for path in request["paths"])


def _age(pattern):
    # type: (str) -> FileAge
    path = as_bytes(pattern)
    matches = [each for each in ([path] if os.path.exists(path) else glob.glob(path)) if os.path.exists(each)]
    files = []  # type: list[tuple[float, bytes, int]]
    for number, file in enumerate(each for match in matches for each in _below(match)):
        if number >= _MOST_FILES:
            raise ProbeError("too_many", "%s holds more than the limit of %d files" % (pattern, _MOST_FILES))
        try:
            status = os.stat(file)
        except OSError:  # A broken link, or an old backup that has just been removed.
            continue
        if stat.S_ISREG(status.st_mode):
            files.append((status.st_mtime, file, status.st_size))
    with_content = [file for file in files if file[2]]
    return {"exists": bool(matches), "newest": _newest(files), "newest_with_content": _newest(with_content)}


def _below(path):
    # type: (bytes) -> Iterator[bytes]
    yield path
    for folder, _folders, names in os.walk(path):
        for name in names:
            yield os.path.join(folder, name)


def _newest(files):
    # type: (list[tuple[float, bytes, int]]) -> File | None
    if not files:
        return None
    changed, path, size = max(files)
    return {"path": path.decode("utf-8", "replace"), "age_seconds": int(time.time() - changed), "bytes": size}

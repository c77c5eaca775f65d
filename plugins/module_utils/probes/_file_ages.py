# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether there is a file at a path, and how old it is. Nothing of its content is read."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import itertools
import stat

from ..host._files import as_bytes
from ..host._probe import ProbeError, or_error
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

    from ..host._context import Context  # noqa: F401
    from ..host._types import Failure  # noqa: F401

_MOST_FILES = 100000

File = TypedDict("File", {"path": str, "age_seconds": int, "bytes": int})
FileAge = TypedDict("FileAge", {"exists": bool, "newest": "File | None", "newest_with_content": "File | None"})


def probe(request, context):
    # type: (dict[str, Any], Context) -> dict[str, FileAge | Failure]
    """Each path may be a file, a folder with all that is below it, or a glob of either."""
    return dict((path, or_error(_age, context, path)) for path in request["paths"])


def _age(context, pattern):
    # type: (Context, str) -> FileAge
    files = [(status.st_mtime, path, status.st_size) for path, status in regular_files(context, pattern)]
    with_content, now = [file for file in files if file[2]], context.now()
    return {
        "exists": bool(_matches(context, pattern)),
        "newest": _newest(files, now),
        "newest_with_content": _newest(with_content, now),
    }


def regular_files(context, pattern):
    # type: (Context, str) -> Iterator[tuple[str, Any]]
    everything = (each for match in _matches(context, pattern) for each in _with_all_below(context, match))
    for number, (path, status) in enumerate(everything):
        if number >= _MOST_FILES:
            raise ProbeError("too_many", "%s holds more than the limit of %d files" % (pattern, _MOST_FILES))
        if status and stat.S_ISREG(status.st_mode):
            yield path, status


def _matches(context, pattern):
    # type: (Context, str) -> list[str]
    return [each for each in ([pattern] if context.exists(pattern) else context.glob(pattern)) if context.exists(each)]


def _with_all_below(context, path):
    # type: (Context, str) -> Iterator[tuple[str, Any]]
    return itertools.chain([(path, context.status(path))], context.files_below(path))


def _newest(files, now):
    # type: (list[tuple[float, str, int]], float) -> File | None
    if not files:
        return None
    changed, path, size = max(files)
    return {
        "path": as_bytes(path).decode("utf-8", "replace"),
        "age_seconds": int(now - changed),
        "bytes": size,
    }

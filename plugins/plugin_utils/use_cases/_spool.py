# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A private folder in which the workers of one run leave their answers.

Registered variables would do, but Ansible copies them around with every task, and prints them at -v.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import contextlib
import fcntl
import hashlib
import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator  # noqa: F401


class Spool:
    def __init__(self, folder):
        # type: (str) -> None
        self.folder = folder

    def _path(self, kind, name):
        # type: (str, str) -> str
        # An inventory name may hold anything, a slash too.
        return os.path.join(self.folder, kind + "-" + hashlib.sha256(name.encode("utf-8")).hexdigest()[:32])

    def has(self, kind, name):
        # type: (str, str) -> bool
        return os.path.exists(self._path(kind, name))

    def read(self, kind, name):
        # type: (str, str) -> Any
        if not self.has(kind, name):
            return None
        with open(self._path(kind, name)) as stream:
            return json.load(stream)

    def write(self, kind, name, data):
        # type: (str, str, Any) -> None
        path = self._path(kind, name)
        with open(path + ".part", "w") as stream:
            stream.write(json.dumps(data))
        os.rename(path + ".part", path)

    def count(self, name):
        # type: (str) -> int
        """Add one to a counter that all workers share, and return it."""
        with open(self._path("count", name), "ab", 0) as stream:
            stream.write(b".")
            return stream.tell()

    @contextlib.contextmanager
    def lock(self, name):
        # type: (str) -> Iterator[None]
        with open(self._path("lock", name), "w") as stream:
            fcntl.flock(stream, fcntl.LOCK_EX)
            yield

    def once(self, name, compute):
        # type: (str, Callable[[], Any]) -> Any
        """Compute a value only once.

        The free strategy ignores run_once, so later workers get the first one's result.
        """
        with self.lock(name):
            if not self.has("once", name):
                self.write("once", name, compute())
            return self.read("once", name)

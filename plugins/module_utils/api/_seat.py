# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How one read receives its pods from the listing that all reads share."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import sys
import threading

if sys.version_info[0] == 2:
    from Queue import Queue
else:
    from queue import Queue

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401


class Seat:
    """One read's queue of pods. The listing starts once every read has asked for its pods or has finished."""

    def __init__(self):
        # type: () -> None
        self.namespaces = set()  # type: set[str] | None
        self.has_asked = threading.Event()
        self.batches = Queue(1)  # type: Queue[list[dict[str, Any]] | Exception]
        self._has_all = False

    def pods(self, namespaces):
        # type: (set[str] | None) -> Iterator[dict[str, Any]]
        self.namespaces = namespaces
        self.has_asked.set()
        while not self._has_all and namespaces != set():
            batch = self._next_batch()
            if isinstance(batch, Exception):
                raise batch
            for pod in batch:
                if namespaces is None or pod["metadata"]["namespace"] in namespaces:
                    yield pod

    def leave(self):
        # type: () -> None
        """Discard the pods that the read has not taken, so that a failed read does not hold up the others."""
        self.has_asked.set()
        while not self._has_all and self.namespaces != set():
            self._next_batch()

    def _next_batch(self):
        # type: () -> list[dict[str, Any]] | Exception
        batch = self.batches.get()
        self._has_all = isinstance(batch, Exception) or not batch
        return batch

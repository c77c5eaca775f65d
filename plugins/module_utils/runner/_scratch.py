# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Makes the probes' scratch folder, and watches for interruptions so that the folder is always removed."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import contextlib
import errno
import os
import select
import shutil
import signal
import tempfile

from ..host._probe import ProbeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable, Iterator  # noqa: F401

# With a terminal, which Ansible asks for when pipelining is off, a lost connection arrives as SIGHUP.
SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)

# /tmp is often a small tmpfs, and repository metadata is large.
_PARENT = "/var/tmp"
_FAULTS = {errno.EROFS: "is read-only", errno.ENOSPC: "is full", errno.EDQUOT: "is full", errno.ENOENT: "is missing"}
_STDOUT = 1


class Interruption:
    """Records signals without raising an exception, so that no signal can skip the clean-up."""

    def __init__(self):
        # type: () -> None
        self._signalled = False
        self._handlers = []  # type: list[Any]
        self._reader_of_the_answer = select.poll()
        self._reader_of_the_answer.register(_STDOUT, 0)  # Only errors and hang-ups are reported.

    def __enter__(self):
        # type: () -> Interruption
        self._handlers = [signal.signal(number, self._note) for number in SIGNALS]
        for number in SIGNALS:
            signal.siginterrupt(number, False)
        return self

    def __exit__(self, *_exception):
        # type: (*Any) -> None
        for number, handler in zip(SIGNALS, self._handlers):
            signal.signal(number, handler)

    def _note(self, *_arguments):
        # type: (*Any) -> None
        self._signalled = True

    def has_come(self):
        # type: () -> bool
        """Whether a signal has come, or the module's output has lost its reader.

        Without a terminal, no signal comes.
        """
        return self._signalled or bool(self._reader_of_the_answer.poll(0))


@contextlib.contextmanager
def scratch_folders(names):
    # type: (Iterable[str]) -> Iterator[str]
    """A private folder, with one of each of these names in it."""
    folder = None
    try:
        try:
            folder = tempfile.mkdtemp(prefix="preflight.", dir=_PARENT)
            for name in names:
                os.mkdir(os.path.join(folder, name))
            with tempfile.TemporaryFile(dir=folder) as trial:  # A full disk may still take empty folders.
                os.write(trial.fileno(), b"\0")
        except EnvironmentError as error:
            fault = _FAULTS.get(error.errno or 0, "cannot be written: %s" % error.strerror)
            raise ProbeError("no_scratch", "%s %s" % (_PARENT, fault))
        yield folder
    finally:
        if folder:
            shutil.rmtree(folder, ignore_errors=True)

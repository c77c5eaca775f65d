# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Runs probes in parallel, each in its own process, so that one that hangs or crashes loses only its own answer."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import json
import locale
import os
import select
import signal
import time

from ..host._context import Context
from ..host._logins import without_logins
from ..host._probe import ProbeError
from ._scratch import SIGNALS, Interruption, scratch_folders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType  # noqa: F401
    from typing import Any, Mapping  # noqa: F401

_SECONDS_BETWEEN_LOOKS = 0.2
_SECONDS_TO_TIDY_UP = 1.0


def run_probes(probes, requests, seconds, variables):
    # type: (Mapping[str, ModuleType], dict[str, Any], float, dict[str, Any]) -> dict[str, Any]
    """Return each requested probe's answer, or its error, and how long it took."""
    started = time.time()
    children = {}
    with Interruption() as interruption, scratch_folders(requests) as scratch:
        try:
            for name, request in requests.items():
                context = Context(os.path.join(scratch, name), started + seconds, variables)
                children[name] = _Child(name, probes[name], request, context)
            _collect(list(children.values()), started + seconds, interruption)
        finally:
            _end(list(children.values()))
    answers = dict((name, child.answer(name)) for name, child in children.items())
    answers["seconds"] = dict(
        (name, round((child.done_at or time.time()) - started, 2)) for name, child in children.items()
    )
    return answers


def _collect(children, deadline, interruption):
    # type: (list[_Child], float, Interruption) -> None
    while children and time.time() < deadline and not interruption.has_come():
        try:
            ready = select.select(children, [], [], max(0, min(deadline - time.time(), _SECONDS_BETWEEN_LOOKS)))[0]
        except select.error:  # On Python 2.7 a signal ends the wait.
            continue
        for child in ready:
            child.receive()
        children = [child for child in children if child.done_at is None]


def _end(children):
    # type: (list[_Child]) -> None
    """End the probes, with SIGTERM first, so that rpm can close its database and `docker run --rm` can clean up."""
    for child in children:
        child.stop()
    deadline = time.time() + _SECONDS_TO_TIDY_UP
    left = [child for child in children if child.is_running()]
    while left and time.time() < deadline:
        time.sleep(0.01)
        left = [child for child in left if child.is_running()]
    # A process that waits for a dead NFS server or a database lock does not die, so it is not waited for.
    for child in left:
        child.send(child.last_signal)


class _Child:
    """One probe, leading a process group that also holds every command it starts."""

    def __init__(self, name, module, request, context):
        # type: (str, ModuleType, dict[str, Any], Context) -> None
        # On SIGTERM rpm closes its database. After a SIGKILL, Berkeley DB may need to be repaired by hand.
        self.last_signal = signal.SIGTERM if hasattr(module, "OPENS_RPM_DATABASE") else signal.SIGKILL
        self._reaped = False
        self.done_at = None  # type: float | None
        self._chunks = []  # type: list[bytes]
        self._pipe, write_end = os.pipe()
        self._pid = os.fork()
        if self._pid == 0:
            try:
                _detach(context, self.last_signal)
                with os.fdopen(write_end, "wb") as stream:
                    stream.write(_answer_of(name, module, request, context).encode("ascii"))
            finally:
                os._exit(0)
        os.close(write_end)

    def fileno(self):
        # type: () -> int
        return self._pipe

    def receive(self):
        # type: () -> None
        chunk = os.read(self._pipe, 1 << 16)
        self._chunks.append(chunk)
        if not chunk:
            self.done_at = time.time()

    def stop(self):
        # type: () -> None
        if not self.send(signal.SIGTERM):
            os.kill(self._pid, signal.SIGTERM)  # It has not made its group yet.
        os.close(self._pipe)

    def is_running(self):
        # type: () -> bool
        """Whether the probe, or any command that it started, is still there."""
        self._reaped = self._reaped or os.waitpid(self._pid, 0 if self.done_at else os.WNOHANG)[0] != 0
        return not self._reaped or self.send(0)

    def send(self, signal_number):
        # type: (int) -> bool
        """Signal the whole group, and say whether there is one."""
        try:
            os.killpg(self._pid, signal_number)
        except OSError:
            return False
        return True

    def answer(self, name):
        # type: (str) -> Any
        if self.done_at is None:
            return ProbeError("timeout", "the %s probe did not finish within preflight_timeout" % name).as_data()
        try:
            return json.loads(b"".join(self._chunks).decode("ascii"))
        except ValueError:
            return ProbeError("crash", "the %s probe ended without an answer" % name).as_data()


def _detach(context, last_signal):
    # type: (Context, int) -> None
    os.setsid()
    for number in SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    # yum and the C library translate their errors, which are recognized by their English words.
    os.environ.update(LC_ALL="C", LANGUAGE="C")
    locale.setlocale(locale.LC_ALL, "C")
    # Libraries print to stdout and stderr, which would corrupt the module's answer and could show secrets.
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null, descriptor)
    # The group ends itself even if the parent is killed.
    signal.signal(signal.SIGALRM, lambda *_ignored: os.killpg(0, last_signal))
    signal.alarm(int(context.seconds_left() + _SECONDS_TO_TIDY_UP) + 2)


def _answer_of(name, module, request, context):
    # type: (str, ModuleType, dict[str, Any], Context) -> str
    try:
        return json.dumps(without_logins(module.probe(request, context)))
    except ProbeError as error:
        return json.dumps(error.as_data())
    except Exception as error:
        # Return only the exception's type, because its text may quote the file that caused it.
        return json.dumps(ProbeError("crash", "%s failed with %s" % (name, type(error).__name__)).as_data())

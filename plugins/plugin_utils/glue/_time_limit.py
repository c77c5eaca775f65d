# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Gives up on a host that hangs. Ansible has the task keyword `timeout` only from 2.10, and it fails the host."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import contextlib
import glob
import os
import signal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401


class OutOfTime(BaseException):
    """The time limit has passed. This is no Exception, because Ansible's connection code would catch it and retry."""


@contextlib.contextmanager
def time_limit(seconds):
    # type: (float) -> Iterator[None]
    previous = signal.signal(signal.SIGALRM, _give_up)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


def _give_up(*_ignored):
    # type: (*Any) -> None
    """End the worker's ssh client. A worker serves one task on one host, so it has no other child process."""
    for status in glob.glob("/proc/[0-9]*/status"):
        try:
            with open(status, "rb") as stream:
                if b"\nPPid:\t%d\n" % os.getpid() in stream.read():
                    os.kill(int(status.split("/")[2]), signal.SIGKILL)
        except EnvironmentError:  # It has ended meanwhile.
            continue
    raise OutOfTime()

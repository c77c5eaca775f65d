# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Downloads from all repositories at once, so that any number of silent ones costs one timeout.

It uses processes, because neither yum nor dnf can download from several threads.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os
import signal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: F401

OUT_OF_TIME = "timed out"


def download_all(download, repos, seconds):
    # type: (Callable[[Any], None], list[Any], float) -> list[str | None]
    """Return for each repository None, or the library's error message. Such a message may hold secrets."""
    running = [_start(download, repo, seconds) for repo in repos]
    return [_finish(pid, pipe) for pid, pipe in running]


def _start(download, repo, seconds):
    # type: (Callable[[Any], None], Any, float) -> tuple[int, int]
    reading, writing = os.pipe()
    pid = os.fork()
    if pid:
        os.close(writing)
        return pid, reading
    try:
        # The default action ends the process even inside a library's C code.
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, max(seconds, 0.01))
        download(repo)
        os._exit(0)
    except Exception as error:
        os.write(writing, repr(error).encode("utf-8", "replace"))
    finally:
        os._exit(1)


def _finish(pid, pipe):
    # type: (int, int) -> str | None
    with os.fdopen(pipe, "rb") as stream:
        failure = stream.read().decode("utf-8", "replace")
    status = os.waitpid(pid, 0)[1]
    if os.WIFSIGNALED(status) and os.WTERMSIG(status) == signal.SIGALRM:
        return OUT_OF_TIME
    return (failure or "crashed") if status else None

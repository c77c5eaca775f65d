# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""One `oc proxy` for all of a run's reads, as starting oc for each would take longer than the reads do.

It listens on a socket in the scratch folder, which only root can enter, and refuses every method that writes.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import contextlib
import os
import select
import socket
import subprocess

from ..host._http import http

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterator  # noqa: F401

    from ..host._context import Context  # noqa: F401

_OPTIONS = ["--api-prefix=/", "--reject-methods=POST,PUT,PATCH,DELETE"]
_SECONDS_TO_START = 10


@contextlib.contextmanager
def running_proxy(context, kubeconfig):
    # type: (Context, str) -> Iterator[str]
    """Yields the socket's path. Nothing listens there if this oc has no proxy, or cannot use the kubeconfig."""
    path = os.path.join(context.scratch, "oc.sock")
    command = ["oc", "proxy", "--unix-socket=" + path] + _OPTIONS
    process = context.start(command, {"KUBECONFIG": kubeconfig}, stdout=subprocess.PIPE)
    try:
        # oc prints one line once it listens.
        select.select([process.stdout], [], [], min(_SECONDS_TO_START, context.seconds_left() / 4))
        yield path
    finally:
        if process.poll() is None:
            process.kill()
        process.wait()


def get_through(path, url, seconds):
    # type: (str, str, float) -> tuple[int, bytes]
    """Return the status and the body of a GET. The status is 0 if there was no answer."""
    with contextlib.closing(http.HTTPConnection("localhost")) as connection:
        try:
            connection.sock = socket.socket(socket.AF_UNIX)
            connection.sock.settimeout(seconds)
            connection.sock.connect(path)
            connection.request("GET", url)
            response = connection.getresponse()
            return response.status, response.read()
        except (EnvironmentError, http.HTTPException):
            return 0, b""

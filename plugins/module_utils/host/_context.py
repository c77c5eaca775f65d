# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The host as a probe sees it: its files, commands, clock, environment and network.

A probe reaches the host only through its context, so the unit tests can run it on a simulated host.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import copy
import os
import socket
import subprocess
import sys
import time

from . import _commands
from ._files import Files
from ._probe import ProbeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Mapping  # noqa: F401

    from ._commands import Output  # noqa: F401
    from ._http import Response  # noqa: F401

# After a command times out, the probe has this long to return what else it has read.
_SECONDS_TO_ANSWER = 0.5


class Context(Files):
    environment = os.environ  # type: Mapping[str, str]
    python = sys.version_info[0]

    def __init__(self, scratch, deadline, variables):
        # type: (str, float, dict[str, Any]) -> None
        self.scratch = scratch  # The only folder that a probe may write to. It is removed afterwards.
        self.deadline = deadline
        self.variables = variables  # Inventory values that may be secret: use them, never return them.

    def now(self):
        # type: () -> float
        return time.time()

    def seconds_left(self):
        # type: () -> float
        return max(0.0, self.deadline - self.now())

    def shortened(self, share):
        # type: (float) -> Context
        """Return a copy of this context that may use only this share of the remaining time."""
        shorter = copy.copy(self)
        shorter.deadline = self.now() + self.seconds_left() * share
        return shorter

    def is_root(self):
        # type: () -> bool
        return os.geteuid() == 0

    def uname(self):
        # type: () -> tuple[str, ...]
        return tuple(os.uname())

    def find_tool(self, name):
        # type: (str) -> str | None
        return _commands.find_tool(name)

    def start(self, command, environment=None, **streams):
        # type: (list[str], dict[str, str] | None, **Any) -> subprocess.Popen[bytes]
        """Start a command with HOME in the scratch folder, so that it leaves no cache behind."""
        return _commands.start(command, dict(environment or {}, HOME=self.scratch, TMPDIR=self.scratch), **streams)

    def run(self, command, environment=None, stdin=b"", seconds=None):
        # type: (list[str], dict[str, str] | None, bytes, float | None) -> Output
        process = self.start(
            command, environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        limit = min(seconds or float("inf"), max(0.0, self.seconds_left() - _SECONDS_TO_ANSWER))
        return _commands.output_of(process, command[0], stdin, limit)

    def docker(self, *arguments):
        # type: (*str) -> str
        output = self.run(["docker"] + list(arguments), seconds=self.seconds_left() / 2)
        if output.status != 0:
            raise ProbeError("unreachable", "docker does not answer: %s" % _commands.last_line(output.stderr))
        return output.stdout

    def fqdn(self):
        # type: () -> str
        return socket.getfqdn()

    def address_of(self, name):
        # type: (str) -> str | None
        try:
            return socket.gethostbyname(name)
        except (EnvironmentError, UnicodeError, TypeError):
            return None

    # HTTP and TLS are slow to import, and most probes need neither.

    def new_tls(self, authority=None):
        # type: (Any) -> Any
        """An SSLContext for `get`. It trusts the authority in this file, or else those of the system."""
        from ._http import new_tls

        return new_tls(authority)

    def get(self, url, seconds, tls, headers=None, proxy=None, match_name=False):
        # type: (str, float, Any, dict[str, str] | None, str | None, bool) -> Response
        from ._http import get

        return get(url, seconds, tls, headers, proxy, match_name)

    def head(self, url, seconds, tls, headers=None, proxy=None, match_name=False):
        # type: (str, float, Any, dict[str, str] | None, str | None, bool) -> Response
        from ._http import get

        return get(url, seconds, tls, headers, proxy, match_name, "HEAD")

    def proxy_for(self, url, preferred):
        # type: (str, str | None) -> str | None
        """The preferred proxy, or else the environment's. None if the environment exempts the URL."""
        from ._http import proxy_for

        return proxy_for(url, preferred)

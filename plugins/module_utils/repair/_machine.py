# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The host as a step sees it: its files, its tools and its oc."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import errno
import os
import stat
import subprocess

from ..host._logins import without_logins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Sequence  # noqa: F401

ADMIN_KUBECONFIG = "/etc/origin/master/admin.kubeconfig"
# sudo's secure_path leaves out /usr/local/bin, where containerized hosts keep oc.
TOOL_FOLDERS = ["/usr/local/bin", "/usr/bin", "/usr/sbin", "/bin", "/sbin"]


class Refused(Exception):
    """The step was not taken. The text reaches the operator, so it never quotes a file."""

    def __init__(self, text):
        # type: (str) -> None
        super(Refused, self).__init__()
        self.text = text


def encoded(text):
    # type: (Any) -> bytes
    """Encode a path or an argument. In the C locale, RHEL 7's Pythons accept text that is not ASCII only as bytes."""
    return text if isinstance(text, bytes) else text.encode("utf-8")


def content_of(path):
    # type: (Any) -> bytes | None
    """Return the file's content, or None if there is no such file."""
    try:
        if not stat.S_ISREG(os.stat(encoded(path)).st_mode):  # Opening a pipe could block for ever.
            raise Refused("%s is not a regular file." % encoded(path).decode("utf-8", "replace"))
        with open(encoded(path), "rb") as stream:
            return stream.read()
    except EnvironmentError as error:
        if error.errno != errno.ENOENT:
            raise
        return None


def text_of(path):
    # type: (Any) -> str
    return (content_of(path) or b"").decode("utf-8", "replace")


class Machine:
    def __init__(self, oc=("oc",)):
        # type: (Sequence[str]) -> None
        self._oc = list(oc)

    def ask(self, *command):
        # type: (*Any) -> tuple[int, str]
        """Run a command whose failure is an answer too, and return its status and its output."""
        return self._call(command)[:2]

    def run(self, *command, **options):
        # type: (*Any, **Any) -> str
        status, output, errors = self._call(command, **options)
        if status != 0:
            cause = without_logins(((errors or output).strip().splitlines() or ["status %d" % status])[-1])
            raise Refused("%s failed: %s" % (command[0], cause[:300]))
        return output

    def oc(self, *arguments, **options):
        # type: (*str, **Any) -> str
        # With a HOME, oc would write a cache there. The wrapper script of old containerized hosts does need a HOME.
        home = {} if self._oc[1:] else {"HOME": "/proc/none"}
        return self.run(*(self._oc + list(arguments)), KUBECONFIG=ADMIN_KUBECONFIG, **dict(home, **options))

    def _call(self, command, stdin="", **variables):
        # type: (Sequence[Any], str, **str) -> tuple[int, str, str]
        path = os.pathsep.join([os.environ.get("PATH", "")] + TOOL_FOLDERS).lstrip(os.pathsep)
        environment, pipe = dict(os.environ, PATH=path, LC_ALL="C", **variables), subprocess.PIPE
        try:
            words = [encoded(word) for word in command]
            process = subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, close_fds=True)
        except OSError as error:
            raise Refused("%s cannot be run: %s." % (command[0], error.strerror))
        output, errors = process.communicate(encoded(stdin))
        return process.returncode, output.decode("utf-8", "replace"), errors.decode("utf-8", "replace")

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Running a host's own tools, without a shell and within a time limit."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections
import os
import subprocess
import threading

from ._files import as_bytes
from ._probe import ProbeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Mapping  # noqa: F401

# sudo's secure_path leaves out /usr/local/bin, where containerized hosts keep oc.
_USUAL_FOLDERS = ["/usr/local/bin", "/usr/bin", "/usr/sbin", "/bin", "/sbin"]

Output = collections.namedtuple("Output", ["status", "stdout", "stderr"])


def find_tool(name):
    # type: (str) -> str | None
    for folder in os.environ.get("PATH", "").split(os.pathsep) + _USUAL_FOLDERS:
        path = os.path.join(folder, name)
        if os.path.isfile(path) and os.access(path, os.X_OK):
            return path
    return None


def start(command, environment, **streams):
    # type: (list[str], Mapping[str, str], **Any) -> subprocess.Popen[bytes]
    tool = find_tool(command[0])
    if tool is None:
        raise ProbeError("missing_tool", "%s is not installed" % command[0])
    variables = dict(os.environ, LC_ALL="C")  # type: dict[str, Any]
    variables.update((name, as_bytes(value)) for name, value in environment.items())
    arguments = [as_bytes(argument) for argument in [tool] + command[1:]]
    return subprocess.Popen(arguments, env=variables, close_fds=True, **streams)


def output_of(process, name, stdin, seconds):
    # type: (subprocess.Popen[bytes], str, bytes, float) -> Output
    streams = _output_within(seconds, process, stdin)
    if streams is None:
        raise ProbeError("timeout", "%s did not answer in time" % name)
    return Output(process.returncode, *[stream.decode("utf-8", "replace") for stream in streams])


def _output_within(seconds, process, stdin):
    # type: (float, subprocess.Popen[bytes], bytes) -> tuple[bytes, bytes] | None
    """Return the command's output, or give up at the deadline.

    A late command may be stuck, or be a script whose child keeps the pipes open, so it is not waited for.
    """
    outputs = []  # type: list[tuple[bytes, bytes]]
    reader = threading.Thread(target=lambda: outputs.append(process.communicate(stdin)))
    reader.daemon = True
    reader.start()
    reader.join(seconds)
    if outputs:
        return outputs[0]
    try:
        process.terminate()  # Never SIGKILL: rpm must close its database.
    except OSError:  # It has just ended.
        pass
    return None


def last_line(text):
    # type: (str) -> str
    """Return the last line, where tools put the cause of a failure."""
    return (text.strip().splitlines() or [""])[-1][:300]

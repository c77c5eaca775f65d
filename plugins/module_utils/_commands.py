# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Running a host's own tools, without a shell and within the survey's deadline."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections
import os
import subprocess
import threading

from ._probe import ProbeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._probe import Context  # noqa: F401

# sudo's secure_path leaves out /usr/local/bin, where containerized hosts keep oc.
_USUAL_FOLDERS = ["/usr/local/bin", "/usr/bin", "/usr/sbin", "/bin", "/sbin"]
# Left over after a command is given up, for the probe to return what else it has read.
_SECONDS_TO_ANSWER = 0.5

Output = collections.namedtuple("Output", ["status", "stdout", "stderr"])


def find_tool(name):
    # type: (str) -> str | None
    for folder in os.environ.get("PATH", "").split(os.pathsep) + _USUAL_FOLDERS:
        path = os.path.join(folder, name)
        if os.path.isfile(path) and os.access(path, os.X_OK):
            return path
    return None


def run(context, command, environment=None, stdin=b"", seconds=None):
    # type: (Context, list[str], dict[str, str] | None, bytes, float | None) -> Output
    """Run a command with HOME in the scratch folder, so that it leaves no cache behind."""
    tool = find_tool(command[0])
    if tool is None:
        raise ProbeError("missing_tool", "%s is not installed" % command[0])
    variables = dict(os.environ, HOME=context.scratch, TMPDIR=context.scratch, LC_ALL="C")
    variables.update(environment or {})
    pipe = subprocess.PIPE
    process = subprocess.Popen(
        [tool] + command[1:], stdin=pipe, stdout=pipe, stderr=pipe, env=variables, close_fds=True
    )
    limit = min(seconds or float("inf"), max(0.0, context.seconds_left() - _SECONDS_TO_ANSWER))
    timer = threading.Timer(limit, process.kill)
    timer.start()
    stdout, stderr = process.communicate(stdin)
    timer.cancel()
    if process.returncode == -9:
        raise ProbeError("timeout", "%s did not answer in time" % command[0])
    return Output(process.returncode, stdout.decode("utf-8", "replace"), stderr.decode("utf-8", "replace"))


def last_line(text):
    # type: (str) -> str
    """Tools put the cause of a failure last."""
    return (text.strip().splitlines() or [""])[-1][:300]

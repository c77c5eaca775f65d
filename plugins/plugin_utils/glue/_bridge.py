# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Calls the judge: directly on Python 3, and in a python3 process when Ansible runs on Python 2.7."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import importlib
import json
import os
import pkgutil
import subprocess
import sys
import tempfile
import types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

PLUGINS = os.path.realpath(os.path.join(os.path.dirname(__file__), os.pardir, os.pardir))
_SERVICE = ".plugin_utils.use_cases._service"
_NO_PYTHON3 = "The checks need python3 (3.6 or later) on this controller. On RHEL 7: yum install python3"


def _import_judge():
    # type: () -> Any
    """Import the judge under a name outside ansible_collections, where Ansible would compile it anew on every run."""
    package = __name__.rsplit(".", 3)[0]
    if package.startswith("ansible_collections."):
        package = "_ocp_upgrade_checks"
        # Ansible 2.10 finds no package without an __init__.py, so each folder is entered as one.
        for folder, subfolders, files in os.walk(PLUGINS):
            subfolders[:] = [name for name in subfolders if name != "__pycache__"]
            if "__init__.py" not in files:
                module = types.ModuleType(package + folder.partition(PLUGINS)[2].replace(os.sep, "."))
                module.__path__ = [folder]
                sys.modules[module.__name__] = module
    return importlib.import_module(package + _SERVICE)


# Ansible's main process imports the judge here, so that its workers inherit it.
_JUDGE = _import_judge() if sys.version_info[0] >= 3 else None


class Refusal(Exception):
    """The judge has refused its input. `line` says why."""

    def __init__(self, line):
        # type: (str) -> None
        super(Refusal, self).__init__()
        self.line = line


def ask(operation, **arguments):
    # type: (str, **Any) -> Any
    """The arguments are JSON, except for `ask_glue`: a function that answers the judge's own questions."""
    reply = _JUDGE.serve(operation, arguments) if _JUDGE else _through_python3(operation, arguments)
    if "refusal" in reply:
        raise Refusal(reply["refusal"])
    return reply["answer"]


def _through_python3(operation, arguments):
    # type: (str, dict[str, Any]) -> Any
    # The folder that holds plugin_utils is imported as a package, whatever it is called where it was installed.
    module = os.path.basename(PLUGINS) + _SERVICE
    pipe = subprocess.PIPE
    # Not -m, which would let the site's own "plugins" folder in the working directory take its place.
    start = "import runpy, sys; sys.path[0] = sys.argv.pop(); runpy.run_module(sys.argv.pop(), run_name='__main__')"
    command = ["python3", "-E", "-c", start, operation, module, os.path.dirname(PLUGINS)]
    # RHEL 7's python3 has no jmespath, but the one that came with its Ansible runs there too.
    environment = dict(os.environ, PREFLIGHT_JMESPATH=getattr(pkgutil.find_loader("jmespath"), "filename", ""))
    with tempfile.TemporaryFile() as stderr:
        try:
            process = subprocess.Popen(
                command, bufsize=-1, stdin=pipe, stdout=pipe, stderr=stderr, env=environment, close_fds=True
            )
        except OSError:
            raise Refusal(_NO_PYTHON3)
        reply = _exchange(process, dict(arguments, ask_glue=True) if "ask_glue" in arguments else arguments)
        while "question" in reply:
            reply = _exchange(process, arguments["ask_glue"](reply["question"]))
        if process.wait() != 0:
            stderr.seek(0)
            cause = (stderr.read().decode("utf-8", "replace").strip().splitlines() or [""])[-1]
            raise Refusal(_NO_PYTHON3 if cause.startswith("SyntaxError") else "The judge failed: " + cause)
    return reply


def _exchange(process, message):
    # type: (Any, Any) -> Any
    """Send one line of JSON, and read one. The reply is empty if the judge has died."""
    try:
        process.stdin.write(json.dumps(message).encode("ascii") + b"\n")
        process.stdin.flush()
    except IOError:
        return {}
    return json.loads(process.stdout.readline() or "{}")

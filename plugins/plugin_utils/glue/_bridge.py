# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Reaches the judge: by a call on Python 3, and through python3 on Python 2.7."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import importlib
import json
import os
import pkgutil
import subprocess
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

PLUGINS = os.path.realpath(os.path.join(os.path.dirname(__file__), os.pardir, os.pardir))
_SERVICE = ".plugin_utils.use_cases._service"
_NO_PYTHON3 = "The checks need python3 (3.6 or later) on this controller. On RHEL 7: yum install python3"


class _WithBytecode:
    """Finds the judge's modules as Python would. Ansible's loader would compile them anew for every run."""

    PACKAGE = "_ocp_upgrade_checks"

    @classmethod
    def find_spec(cls, name, path, _target=None):
        # type: (str, Any, Any) -> Any
        if name.partition(".")[0] != cls.PACKAGE:
            return None
        machinery = importlib.import_module("importlib.machinery")
        if name != cls.PACKAGE:
            return machinery.FileFinder(next(iter(path)), (machinery.SourceFileLoader, [".py"])).find_spec(name)
        spec = machinery.ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [PLUGINS]
        return spec


def _import_judge():
    # type: () -> Any
    package = __name__.rsplit(".", 3)[0]
    if package.startswith("ansible_collections."):
        sys.meta_path.insert(0, _WithBytecode)
        package = _WithBytecode.PACKAGE
    return importlib.import_module(package + _SERVICE)


# Imported here, in Ansible's main process, so that its workers need not.
_JUDGE = _import_judge() if sys.version_info[0] >= 3 else None


class Refusal(Exception):
    """Nothing can be judged, and the one line says why."""

    def __init__(self, line):
        # type: (str) -> None
        super(Refusal, self).__init__()
        self.line = line


def ask(operation, **arguments):
    # type: (str, **Any) -> Any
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
    try:
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
    except OSError:
        raise Refusal(_NO_PYTHON3)
    stdout, stderr = process.communicate(json.dumps(arguments).encode("ascii"))
    if process.returncode != 0:
        cause = (stderr.decode("utf-8", "replace").strip().splitlines() or [""])[-1]
        raise Refusal(_NO_PYTHON3 if cause.startswith("SyntaxError") else "The judge failed: " + cause)
    return json.loads(stdout)

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Writes the files that follow from the probes' own: `make generated`."""

import ast
from pathlib import Path
from typing import Dict, List

SOURCE = Path(__file__).resolve().parents[1]
UTILS = SOURCE / "plugins/module_utils"

_HEAD = """\
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generated`. Do not edit.
"""
_PYTHON_2 = """
from __future__ import absolute_import, division, print_function

__metaclass__ = type
"""
_PROBES = '''"""The probes, by the name under which a snapshot holds their answers."""
{python_2}
import importlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType  # noqa: F401

    # Ansible sends a host only the files that it finds in an import statement.
{imports}

def probe_module(name):
    # type: (str) -> ModuleType
    """A host compiles all that it imports, on every run, so it imports only what it is asked for."""
    return importlib.import_module("%s.probes._%s" % (__name__.rsplit(".", 2)[0], name))
'''
_READS = '''"""The API's reads, by the name under which a snapshot holds their answers."""
{python_2}
{imports}
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: F401

READS = {{
{entries}}}  # type: dict[str, Callable[[Any, Any], Any]]
'''


def probes() -> List[str]:
    return sorted(path.stem[1:] for path in UTILS.glob("probes/*.py"))


def reads() -> Dict[str, str]:
    """Each public function in api/reads/, and its file."""
    return {
        node.name: path.stem
        for path in sorted(UTILS.glob("api/reads/*.py"))
        for node in ast.parse(path.read_text()).body
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    }


def probe_index() -> str:
    imports = "".join(f"    from ..probes import _{name}  # noqa: F401\n" for name in probes())
    return _HEAD + _PROBES.format(python_2=_PYTHON_2, imports=imports)


def read_index() -> str:
    imports = f"from .reads import {', '.join(sorted(set(reads().values())))}\n"
    entries = "".join(f'    "{name}": {file}.{name},\n' for name, file in sorted(reads().items()))
    return _HEAD + _READS.format(python_2=_PYTHON_2, imports=imports, entries=entries)


def generated() -> Dict[Path, str]:
    return {UTILS / "runner/_index.py": probe_index(), UTILS / "api/_index.py": read_index()}


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text)

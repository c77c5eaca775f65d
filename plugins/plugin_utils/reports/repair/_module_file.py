# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The module that the playbooks find in library/: the files of module_utils/repair/, joined into one.

It is one file of plain source, so that a change board can read it and Ansible 2.3 can send it.
"""

import re
from pathlib import Path
from typing import Dict

MODULE = "preflight_repair"
MODULE_FILE = f"library/{MODULE}.py"

_FOLDER = Path(__file__).parents[3] / "module_utils" / "repair"
_OWN_IMPORT = re.compile(r"(?m)^from \.(\.?)([\w.]+) import (?:\([^)]*\)|.*)\n")
_SAID_ONCE = re.compile(
    r"(?m)^(# GNU .*|from __future__ .*|__metaclass__ .*|TYPE_CHECKING = .*|if TYPE_CHECKING:(\n+    .*)+)\n+"
)
_START = '''\
#!/usr/bin/python
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The module of repair.yml and undo.yml. It is a copy of ocp_upgrade.checks's plugins/module_utils/repair/."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type
'''
# The mark makes it a JSONARGS module, which needs nothing of the Ansible that sends it.
_END = '''\
if __name__ == "__main__":
    print(json.dumps(result_of(json.loads(r"""<<INCLUDE_ANSIBLE_MODULE_JSON_ARGS>>"""))))
'''


def module_source() -> str:
    parts: Dict[Path, str] = {}
    for path in sorted(_FOLDER.glob("_[a-z]*.py")):
        _add(path, parts)
    return "\n\n".join([_START, *parts.values(), _END])


def _add(path: Path, parts: Dict[Path, str]) -> None:
    """Each file comes after those that it imports."""
    if path not in parts:
        source = path.read_text(encoding="utf-8")
        for is_above, name in _OWN_IMPORT.findall(source):
            _add(path.parents[len(is_above)].joinpath(*name.split(".")).with_suffix(".py"), parts)
        parts[path] = f"# ---- {path.parent.name}/{path.name}\n" + _SAID_ONCE.sub("", _OWN_IMPORT.sub("", source))

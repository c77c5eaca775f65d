# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The upstream map, and the way from a task in a log to its entries."""

import re
from typing import List, Optional, Sequence

from . import _components, _damage, _etcd, _hosts, _images, _inventory, _masters, _nodes, _packages
from ._entry import Entry

ABORTS = [module.TOPIC for module in (_inventory, _hosts, _packages, _images, _etcd, _masters, _nodes, _components)]
DAMAGE = _damage.TOPIC

_TEMPLATE = re.compile(r"\{\{.*?\}\}")
_MODULE = re.compile(r"[a-z_]+$")


def aborts_at(file: Optional[str], task: str, message: str = "") -> List[Entry]:
    """The known causes of a task's failure.

    The file may be absolute and end in a line number, and the task may start with its role. A task that the file is
    not known for is found by its name, since tasks move between builds. For one that has no name but its module's,
    that takes a message that matches.
    """
    entries = [entry for topic in ABORTS for entry in topic.entries]
    name = " ".join(re.sub(r"^\S+ : ", "", task).split())
    path = "/" + re.sub(r":\d+$", "", file or "")
    in_file = [entry for entry in entries if any(path.endswith("/" + each) for each in _files_with(entry, name))]
    found = in_file or [entry for entry in entries if _files_with(entry, name)]
    telling = [entry for entry in found if entry.message and re.search(entry.message, message)]
    return telling or (found if in_file or not _MODULE.match(name) else [])


def _files_with(entry: Entry, name: str) -> List[str]:
    return [file for tasks in (entry.tasks, entry.earlier_tasks) for file in tasks if _is_among(name, tasks[file])]


def _is_among(name: str, written: Sequence[str]) -> bool:
    """A log has a name with its templates filled in."""
    return any(
        re.fullmatch(".*".join(map(re.escape, _TEMPLATE.split(each))), name) if "{{" in each else each == name
        for each in written
    )

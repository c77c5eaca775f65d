# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The upstream map, and the way from a task in a log to its entries."""

import re
from typing import List, Optional, Sequence

from . import _components, _damage, _etcd, _hosts, _images, _inventory, _masters, _nodes, _packages
from ._entry import ANY_MESSAGE, Entry

ABORTS = [module.TOPIC for module in (_inventory, _hosts, _packages, _images, _etcd, _masters, _nodes, _components)]
DAMAGE = _damage.TOPIC

_ENTRIES = [entry for topic in ABORTS for entry in topic.entries]
_TEMPLATE = re.compile(r"\{\{.*?\}\}")
_A_TEST = re.compile(r"(Fail|Abort|assert|Required|Error out|Ensure that|Check the available) ")
_COMMAND = re.compile(r"\bcmd\W{1,4}(.{1,600})")
_EACH_END = 6000  # A long output has its error at one end or the other.
_MODULE = re.compile(r"[a-z_]+$")


def aborts_at(file: Optional[str], task: str, message: str = "") -> List[Entry]:
    """The known causes of a task's failure.

    The file may be absolute and end in a line number, and the task may start with its role. A task that the file is
    not known for is found by its name, since tasks move between builds. For one that has no name but its module's,
    that takes a message that matches.
    """
    name = without_role(task)
    path = "/" + re.sub(r":\d+$", "", file or "")
    in_file = [entry for entry in _ENTRIES if any(path.endswith("/" + each) for each in _files_with(entry, name))]
    found = in_file or [entry for entry in _ENTRIES if _files_with(entry, name)]
    return _told(found, message) or (found if in_file or not _MODULE.match(name) else [])


def causes_shown(file: Optional[str], task: str, message: str) -> List[Entry]:
    """The causes that a failure's message gives evidence of, the likeliest first."""
    message = " ".join(message.split())
    if len(message) > 2 * _EACH_END:
        message = f"{message[:_EACH_END]} {message[-_EACH_END:]}"
    at_task = aborts_at(file, task, message) if task else _that_run(message)
    told = sorted(_told(_ENTRIES, message), key=lambda entry: entry not in at_task)
    by_name = tested_by(file, task) if re.search(ANY_MESSAGE, message) else []
    return told or by_name or [entry for entry in at_task if entry.at_task and re.search(entry.at_task, message)]


def tested_by(file: Optional[str], task: str) -> List[Entry]:
    """A task that only tests one thing says by its name what was wrong, however a build words the message."""
    entries = aborts_at(file, task) if _A_TEST.match(without_role(task)) else []
    return entries if len(entries) == 1 else []


def causes_of_a_hang(task: str) -> List[Entry]:
    return [entry for entry in aborts_at(None, task) if entry.waits]


def entries_of(check_id: str) -> List[Entry]:
    return [entry for entry in [*_ENTRIES, *DAMAGE.entries] if check_id in entry.checks]


def task_names(entry: Entry) -> List[str]:
    """Those that say something go before a bare module's."""
    names = [name for tasks in (entry.tasks, entry.earlier_tasks) for each in tasks.values() for name in each]
    return sorted(dict.fromkeys(_TEMPLATE.sub("...", name) for name in names), key=lambda name: " " not in name)


def without_role(task: str) -> str:
    return " ".join(re.sub(r"^\S+ [:|] ", "", task).split())


def _told(entries: Sequence[Entry], message: str) -> List[Entry]:
    return [entry for entry in entries if any(re.search(pattern, message) for pattern in entry.messages)]


def _that_run(message: str) -> List[Entry]:
    ran = _COMMAND.search(message)
    return [entry for entry in _ENTRIES if ran and entry.command and re.search(entry.command, ran.group(1))]


def _files_with(entry: Entry, name: str) -> List[str]:
    return [file for tasks in (entry.tasks, entry.earlier_tasks) for file in tasks if _is_among(name, tasks[file])]


def _is_among(name: str, written: Sequence[str]) -> bool:
    """A log has a name with its templates filled in."""
    return any(
        re.fullmatch(".*".join(map(re.escape, _TEMPLATE.split(each))), name) if "{{" in each else each == name
        for each in written
    )

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How far an upgrade has got, from the tasks that changed something."""

import functools
import re
from typing import Dict, Iterable, List, NamedTuple, Tuple

from ..basics._knowledge import sections
from ._map import without_role


class Change(NamedTuple):
    """A section ``[change ID]``."""

    words: str  # The hosts are appended to this text. A change without text is not listed as done.
    tasks: str  # A regular expression for a whole name, in any case.
    undone_by: str
    caution: str  # Advice that holds until the upgrade has been run again.
    in_the_way: str  # How the change may stop the next run.
    on_hosts: bool


CHANGES = [
    Change(
        section.text("text"),
        section.text("tasks"),
        section.text("undone_by") or "(?!)",
        section.text("caution"),
        section.text("in_the_way"),
        on_hosts=section.text("cluster_wide") != "yes",
    )
    for section in sections("change").values()
]
_ANY = re.compile("|".join(f"{change.tasks}|{change.undone_by}" for change in CHANGES), re.IGNORECASE)


@functools.lru_cache(maxsize=4096)
def marks_progress(task: str) -> bool:
    return bool(_ANY.fullmatch(without_role(task)))


def changes_left(changed: Iterable[Tuple[str, str]]) -> List[Tuple[Change, List[str]]]:
    """The changes that were not undone, with their hosts. `changed` has each task and its host, in the run's order."""
    hosts: Dict[Change, Dict[str, None]] = {change: {} for change in CHANGES}
    for task, host in changed:
        name = without_role(task)
        for change in CHANGES:
            if re.fullmatch(change.tasks, name, re.IGNORECASE):
                hosts[change][host] = None
            elif re.fullmatch(change.undone_by, name, re.IGNORECASE):
                hosts[change].pop(host, None)
    return [(change, list(names)) for change, names in hosts.items() if names]

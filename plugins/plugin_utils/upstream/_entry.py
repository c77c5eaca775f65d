# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""An entry of the upstream map: one cause, the tasks of openshift-ansible's that meet it, and what foresees it."""

from enum import Enum
from typing import List, Mapping, NamedTuple, Optional, Sequence

# By file, the tasks' names without their role. A task with no name goes by its module, as in Ansible's log.
Tasks = Mapping[str, Sequence[str]]


class Why(Enum):
    """Why no check covers a cause, from the gravest gap to the least."""

    NO_CHECK_YET = "No check yet"
    CANNOT_BE_SEEN = "Cannot be seen"
    INTENDED = "Intended"
    CANNOT_HAPPEN = "Cannot happen"


class Reason(NamedTuple):
    why: Why
    text: str


class Entry(NamedTuple):
    cause: str
    tasks: Tasks = {}  # Those of the counted builds.
    earlier_tasks: Tasks = {}  # Not counted: of other builds or files, or stopped only by their own template.
    checks: Sequence[str] = ()
    reason: Optional[Reason] = None  # Beside checks, it is about what they leave open.
    # Regular expressions, for a failure's message with its white space made single blanks.
    messages: Sequence[str] = ()  # Each tells this cause at any task, and with no task.
    at_task: str = ""  # It tells this cause only at one of these tasks.
    command: str = ""  # What its tasks run. It stands for them in a paste that names no task.
    waits: bool = False  # Its tasks wait for something, so a log that ends at one tells this cause.
    builds: str = ""  # In words, where it is known when the cause came or went.


class Topic(NamedTuple):
    title: str
    entries: List[Entry]


def no_check_yet(text: str) -> Reason:
    """The hosts, the API or the inventory show it beforehand."""
    return Reason(Why.NO_CHECK_YET, text)


def cannot_be_seen(text: str) -> Reason:
    return Reason(Why.CANNOT_BE_SEEN, text)


def intended(text: str) -> Reason:
    """What is lost is the installer's own, or its loss was asked for."""
    return Reason(Why.INTENDED, text)


def cannot_happen(text: str) -> Reason:
    """The task is on the path, but an upgrade skips it or always satisfies it."""
    return Reason(Why.CANNOT_HAPPEN, text)


API = ("cluster.api", "cluster.admin_kubeconfig")
YUM = ("excluders.repositories", "excluders.package_lock")
NODE_NAME = ("node_name.registered", "node_name.agree")

PRODUCT = "(origin|atomic-openshift)"
# For a cause that says no more than that the task's own work failed. It did not, if the playbook or the module broke.
ANY_MESSAGE = (
    "^(?!.*(is undefined|undefined variable|has no attribute|conditional check|template error|Traceback|MODULE FAILURE"
    "|Unsupported parameter|[Uu]nknown (flag|command)|[(]use --|Unexpected failure))"
)

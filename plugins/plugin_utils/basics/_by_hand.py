# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Why a finding is left to a person, and the commands that help that person."""

from typing import NamedTuple, Sequence, Union

# As a check's `by_hand`, these tell `explain` why the check has no steps. A finding shows only its own fix's reason.
CHOICE = "It can be fixed in several ways, and the choice is the site's."
UNKNOWN_VALUE = "Only the site knows the right value."
SECRET = "It takes a password or a key, which the repair never holds."
DIAGNOSIS = "The cause has to be found first."
CAPACITY = "It takes more memory or disk, or the deletion of data."
ELSEWHERE = "It has to be fixed outside the cluster: in DNS, a repository, a registry or a subscription."
INSTALLER = "It takes one of openshift-ansible's own playbooks, or another build of it."
THIS_RUN = "It lies in how the checks or the upgrade are started."
WORKLOAD = "It changes what runs on the cluster, so its owners have to agree."
REBOOT = "It takes a reboot."

IN_PART = "The repair's steps fix only a part of this finding."
NO_STEPS = "The repair has no steps for it."  # Only report.json says this, as a reader sees it from the lack of steps.

HOST, MASTER, CONTROLLER = "host", "master", "controller"


def if_in_part(fixed: int, faults: int) -> str:
    return IN_PART if 0 < fixed < faults else ""


class Command(NamedTuple):
    where: str
    words: Union[Sequence[str], str]  # A text is the site's own shell, from a custom check.
    appends_to: str = ""  # This file gets the command's output.


def on_host(*words: str) -> Command:
    return Command(HOST, words)


def on_master(*words: str) -> Command:
    return Command(MASTER, words)


def with_ansible(*words: str) -> Command:
    """ansible or ansible-playbook, on the controller. The run's own inventory and login options are added to it."""
    return Command(CONTROLLER, words)

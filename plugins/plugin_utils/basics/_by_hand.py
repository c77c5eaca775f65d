# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Why a finding is left to a person, and the commands that help that person."""

from typing import NamedTuple, Sequence, Union

# A check gives one of these as `by_hand`, so that `explain` can say why it has no steps. A finding shows only the
# reason of its own fix.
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
# Only report.json says this. The terminal and the page simply show no steps.
NO_STEPS = "The repair has no steps for it."

HOST, MASTER, CONTROLLER = "host", "master", "controller"


def if_in_part(fixed: int, faults: int) -> str:
    return IN_PART if 0 < fixed < faults else ""


class Command(NamedTuple):
    where: str
    words: Union[Sequence[str], str]  # A plain string is a shell command from a custom check.
    appends_to: str = ""  # This file gets the command's output.


def on_host(*words: str) -> Command:
    return Command(HOST, words)


def on_master(*words: str) -> Command:
    return Command(MASTER, words)


def with_ansible(*words: str) -> Command:
    """Return an ansible or ansible-playbook command for the controller.

    The run's inventory and login options are added when it is printed.
    """
    return Command(CONTROLLER, words)

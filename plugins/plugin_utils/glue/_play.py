# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which hosts the play holds."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ansible import constants

from ._bridge import Refusal
from ._plain import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401


def hosts_of_play(task_vars):
    # type: (dict[str, Any]) -> Any
    """Those too that Ansible has dropped since an earlier failure: the run owes their results."""
    return plain(task_vars["ansible_play_hosts_all"])


def dropped_hosts(task_vars):
    # type: (dict[str, Any]) -> Any
    return plain(set(task_vars["ansible_play_hosts_all"]) - set(task_vars["ansible_play_hosts"]))


def refuse_serial(task_vars):
    # type: (dict[str, Any]) -> None
    # Ansible 2.3 leaves the implicit localhost out of every batch.
    if set(task_vars["ansible_play_hosts"]).difference(task_vars["ansible_play_batch"], constants.LOCALHOST):
        raise Refusal(
            "The play has `serial`, so its first batch would be upgraded before the others are checked. "
            "Run the checks in a play of their own, before it."
        )


def limit_skips_localhost(task_vars):
    # type: (dict[str, Any]) -> bool
    if set(constants.LOCALHOST).intersection(task_vars["ansible_play_hosts_all"]):
        return False
    if "__preflight_phase" in task_vars:  # The playbooks' own plays ask for localhost.
        return True
    limit = task_vars.get("ansible_limit")
    return bool(limit) and not any(name in plain(limit) for name in constants.LOCALHOST)

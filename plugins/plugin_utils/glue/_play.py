# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The play around the checks: which hosts it holds, and what it does after a failure."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ansible import constants

from ._ansible_internals import (
    folders_of_later_plays,
    hosts_matching_the_play,
    play_goes_on_after_a_failure,
    strategy_of,
)
from ._bridge import Refusal
from ._plain import plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401


def hosts_of_play(task_vars):
    # type: (dict[str, Any]) -> Any
    """The list includes hosts that Ansible has dropped after an earlier failure, as they must be checked too."""
    return plain(task_vars["ansible_play_hosts_all"])


def dropped_hosts(task_vars):
    # type: (dict[str, Any]) -> Any
    return plain(set(task_vars["ansible_play_hosts_all"]) - set(task_vars["ansible_play_hosts"]))


def describe_play(task, task_vars):
    # type: (Any, dict[str, Any]) -> dict[str, Any]
    matching = hosts_matching_the_play(task_vars["hostvars"], task)
    return {
        "outside_its_pattern": plain(set(task_vars["groups"]["all"]).difference(matching)),
        "skips_localhost": _limit_skips_localhost(task_vars),
        "later_folders": plain(folders_of_later_plays()),
    }


def in_lockstep(task):
    # type: (Any) -> bool
    return plain(strategy_of(task)).rpartition(".")[2] in ("linear", "debug")


def failure_ends_the_run(task):
    # type: (Any) -> bool
    """Whether nothing more runs on any host once a run_once task has failed."""
    return in_lockstep(task) and not play_goes_on_after_a_failure()


def refuse_serial(task_vars):
    # type: (dict[str, Any]) -> None
    # Ansible 2.3 leaves the implicit localhost out of every batch.
    if set(task_vars["ansible_play_hosts"]).difference(task_vars["ansible_play_batch"], constants.LOCALHOST):
        raise Refusal(
            "The play has `serial`, so its first batch would be upgraded before the others are checked. "
            "Run the checks in a play of their own, before it."
        )


def _limit_skips_localhost(task_vars):
    # type: (dict[str, Any]) -> bool
    if set(constants.LOCALHOST).intersection(task_vars["ansible_play_hosts_all"]):
        return False
    if "__preflight_phase" in task_vars:  # The playbooks' own plays ask for localhost.
        return True
    limit = task_vars.get("ansible_limit")
    return bool(limit) and not any(name in plain(limit) for name in constants.LOCALHOST)

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The entry point of the module preflight_repair, which takes one step or undoes them all."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import fcntl
import json
import os

from ._diff import printable
from ._guards import refuse_another_machine, refuse_another_version
from ._journal import Journal
from ._machine import Machine, Refused
from ._step import step_from
from ._taking import take
from ._undoing import Undoing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

UNDO = "undo"


def result_of(arguments):
    # type: (dict[str, Any]) -> dict[str, Any]
    try:
        return _guarded(arguments)
    except Refused as refusal:
        return {"failed": True, "msg": printable(refusal.text)}
    except EnvironmentError as error:
        return {"failed": True, "msg": "%s. Every file is whole, and the playbook can be run again." % error.strerror}


def _decoded(value):
    # type: (Any) -> Any
    """Decode a value from to_json, which Ansible passes as text or as data, depending on its release."""
    return value if isinstance(value, dict) else json.loads(value)


def _guarded(arguments):
    # type: (dict[str, Any]) -> dict[str, Any]
    checked = _decoded(arguments["checked"])
    machine = Machine(checked.get("oc", ["oc"]))
    refuse_another_machine(checked)
    refuse_another_version(checked, machine)
    # The lock lasts until the process ends. Its folder is one that exists already, as --check must make none.
    fcntl.flock(os.open(os.path.dirname(os.path.dirname(arguments["journal"])), os.O_RDONLY), fcntl.LOCK_EX)
    journal = Journal(arguments["journal"], machine, bool(arguments.get("_ansible_check_mode")))
    if arguments["step"] == UNDO:
        undoing = Undoing(machine, journal)
        undoing.run()
        lines = [printable(line) for line in undoing.left_alone + undoing.lasting + undoing.undone]
        return {"changed": bool(undoing.undone), "failed": bool(undoing.left_alone), "msg": lines}
    fields = dict(arguments.get("fields", {}), **_decoded(arguments.get("fields_of_host", {})))
    lines = take(step_from(arguments["step"], fields), checked, machine, journal)
    diff = {"diff": {"prepared": "".join(printable(line) + "\n" for line in lines)}}
    return dict(diff if lines and arguments.get("_ansible_diff") else {}, changed=bool(lines))

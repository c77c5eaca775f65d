# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Answers the judge's question about the inventory: where its variables are set, and which findings a patch can fix.

A patch is offered only after the running Ansible has read the inventory with it, and found no other difference.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections
import os

from ansible.errors import AnsibleError

from ..inventory_files._edits import Editor
from ..inventory_files._patch import Patched
from ..inventory_files._places import relative
from ..inventory_files._proof import objections
from ..inventory_files._site import Site
from ..inventory_files._steps import step_of
from ..inventory_files._yaml import is_for_a_plugin, mapping_in
from ._readings import Reading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

_MOST_PROOFS = 6
_AWAY = "There is no patch, as the inventory's files are not here or have changed since the snapshot."
_PROGRAM = "There is no patch, as a replay runs no inventory script or plugin."
_UNREADABLE = "Ansible could not read the inventory with this change, so the patch leaves it out."
_NO_CHANGE = "The files of the inventory have nothing to change for it."
_UNPROVED = "The patch could not be proved (%s), so there is none."

_Finding = collections.namedtuple("_Finding", "steps needs")


def answer(hostvars, question):
    # type: (Any, dict[str, Any]) -> dict[str, Any]
    """judge/_inventory_question.py describes the question and the answer."""
    try:
        return _answer(hostvars, question)
    except Exception as error:  # The verdict must not be lost over a patch. The message may quote the inventory.
        return _without_patch(question, _UNPROVED % type(error).__name__)


def _without_patch(question, reason):
    # type: (dict[str, Any], str) -> dict[str, Any]
    return {"by_hand": [reason] * len(question["findings"]), "set_in": None, "patch": None, "patch_dir": None}


def _answer(hostvars, question):
    # type: (Any, dict[str, Any]) -> dict[str, Any]
    replay = question["replay"]
    obstacle = replay and next(_obstacles_to_replay(question["sources"]), None)
    if obstacle or not question["sources"]:
        return _without_patch(question, obstacle or _AWAY)
    before = Reading(hostvars, question, {})
    if replay and not _is_as_it_was(before, replay):
        return _without_patch(question, _AWAY)
    findings = dict(
        (number, _Finding([step_of(step) for step in finding["steps"]], finding["needs"]))
        for number, finding in enumerate(question["findings"])
    )
    changing = set(step.name for finding in findings.values() for step in finding.steps)
    site = Site(before, question, changing.union(question["names"]), changing)
    if site.places.marked_texts:
        for host, variables in Reading(hostvars, question, site.places.marked_texts).variables.items():
            site.places.learn(host, variables)
    patched, reasons = _proved(hostvars, question, before, Editor(site), findings)
    # `patch` takes no path that leaves the folder in which it runs.
    paths = [os.path.realpath(file.document.path.encode("utf-8")).decode("utf-8") for file in patched]
    root = question["root"] if all(relative(path, question["root"]) != path for path in paths) else "/"
    return {
        "by_hand": [reasons.get(number) for number in range(len(findings))],
        "set_in": _set_in(site, question["names"]),
        "patch": "".join(line for file, path in zip(patched, paths) for line in file.diff(relative(path, root))),
        "patch_dir": root if patched else None,
    }


def _obstacles_to_replay(sources):
    # type: (list[str]) -> Iterator[str]
    """A snapshot may come from anywhere, so nothing that it names is run."""
    for source in [each.encode("utf-8") for each in sources]:
        below = (os.path.join(folder, name) for folder, _folders, names in os.walk(source) for name in names)
        for path in below if os.path.isdir(source) else [source]:
            if not os.path.isfile(path) or not os.access(path, os.R_OK):
                yield _AWAY
            elif os.access(path, os.X_OK):
                yield _PROGRAM
            else:
                with open(path, "rb") as stream:
                    root = mapping_in(stream)
                if root and is_for_a_plugin(root):
                    yield _PROGRAM


def _is_as_it_was(reading, replay):
    # type: (Reading, dict[str, Any]) -> bool
    """Whether the inventory is unchanged since the checks. A file's ctime is used, as it cannot be set back."""
    if any(int(os.stat(path.encode("utf-8")).st_ctime) > replay["taken_at"] for path in reading.files):
        return False
    return all(set(hosts) == set(reading.groups.get(group, ())) for group, hosts in replay["groups"].items())


def _proved(hostvars, question, before, editor, findings):
    # type: (Any, dict[str, Any], Reading, Editor, dict[int, _Finding]) -> tuple[list[Patched], dict[int, str]]
    """Verify the patch, which takes all of a finding's steps or none. Leaving one finding out may rule out others."""
    reasons = {}  # type: dict[int, str]
    proofs = 0
    while findings:
        changes, left_out = editor.decide(findings)
        if not left_out:
            patched = [Patched(document, own) for document, own in changes.items()]
            patched = [file for file in patched if file.is_changed]
            steps = set(step for finding in findings.values() for step in finding.steps)
            proofs += 1
            found = _objections(hostvars, question, before, patched, steps)
            if not found:
                return patched, reasons
            if proofs == _MOST_PROOFS:
                found = dict((step, found.get(step, _UNPROVED % "too many changes interfere")) for step in steps)
            left_out = dict(
                (number, found[step])
                for number, finding in findings.items()
                for step in finding.steps[::-1]
                if step in found
            )
        reasons.update(left_out)
        findings = dict((number, finding) for number, finding in findings.items() if number not in left_out)
    return [], reasons


def _objections(hostvars, question, before, patched, steps):
    # type: (Any, dict[str, Any], Reading, list[Patched], set[Any]) -> dict[Any, str]
    if not patched:
        return dict.fromkeys(steps, _NO_CHANGE)
    texts = dict((file.document.path, file.text()) for file in patched if file.document.lines)
    new_files = dict((file.document.path, file.text()) for file in patched if not file.document.lines)
    try:
        return objections(before, Reading(hostvars, question, texts, new_files), steps)
    except AnsibleError:
        return dict.fromkeys(steps, _UNREADABLE)


def _set_in(site, names):
    # type: (Site, list[str]) -> dict[str, dict[str, list[str]]]
    set_in = {}  # type: dict[str, dict[str, list[str]]]
    for host in sorted(site.variables):
        for name in [name for name in names if name in site.variables[host]]:
            set_in.setdefault(name, {}).setdefault(site.source_of(name, host), []).append(host)
    return set_in

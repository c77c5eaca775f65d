# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Replaying the journal backwards. Each change that is taken back is a transaction of its own."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os

from ._journal import DONE, from_json, mark_of
from ._machine import Refused
from ._step import step_from
from ._taking import files_naming
from ._yum_conf import enabled_repositories

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ._journal import Entry, Journal  # noqa: F401
    from ._machine import Machine  # noqa: F401


def _shown(path):
    # type: (bytes) -> str
    return path.decode("utf-8", "replace")


def _refuse_new_repositories(earlier):
    # type: (list[str]) -> None
    """Another repair or a person may have enabled the target's repository since the excluder was put back."""
    new = [name for name in enabled_repositories() if name not in earlier]
    if new:
        raise Refused("%s has been enabled since, so `yum update` could upgrade OpenShift without it." % new[0])


class Undoing:
    def __init__(self, machine, journal):
        # type: (Machine, Journal) -> None
        self._machine, self._journal = machine, journal
        self._restored = {}  # type: dict[str, Any]  # Under --check, these states stand in for the files' own.
        self.undone = []  # type: list[str]
        self.lasting = []  # type: list[str]
        self.left_alone = []  # type: list[str]

    def run(self):
        # type: () -> None
        is_exposed = False
        switched_back = []  # type: list[str]  # Under --check, their files still say that they are enabled.
        for entry in reversed(self._journal.in_force()):
            step = step_from(entry["step"], entry["fields"])
            try:
                if step.protects_openshift and is_exposed:
                    raise Refused("Without it, `yum update` could upgrade OpenShift.")
                if "repositories" in entry and mark_of(from_json(entry["path"])) != entry["before"]:
                    _refuse_new_repositories(entry["repositories"] + switched_back)
                (self._undo_file if "path" in entry else self._undo_setting)(entry, step)
                if self._journal.read_only and "repository" in entry["fields"]:
                    switched_back.append(step.repository)
            except (Refused, EnvironmentError) as error:
                cause = error.text if isinstance(error, Refused) else "%s." % error.strerror
                self.left_alone.append("LEFT ALONE: %s. %s" % (step.words(), cause))
                is_exposed = is_exposed or step.exposes_openshift

    def _undo_setting(self, entry, step):
        # type: (Entry, Any) -> None
        now = step.read(self._machine)
        if now == entry["before"] and not (step.happens_once and entry["state"] == DONE):
            return
        if not step.is_reversible:
            was = "" if entry["before"] in (None, True, False) else " It was %s." % entry["before"]
            self.lasting.append("NOT UNDONE: %s.%s" % (step.words(), was))
            return
        if now != entry["after"]:
            raise Refused("It has changed since the repair.")
        if not self._journal.read_only:
            self._journal.change_setting(self._reverse(entry), lambda: step.write(self._machine, entry["before"]))
        self.undone.append("Undone: %s." % step.words())

    def _undo_file(self, entry, step):
        # type: (Entry, Any) -> None
        journal, path = self._journal, from_json(entry["path"])
        now = self._restored.get(entry["path"], mark_of(path))
        if now == entry["before"]:
            return
        if now != entry["after"]:
            saved = " The earlier file is %s." % _shown(journal.saved(entry)) if entry["before"] else ""
            raise Refused("%s has changed since the repair.%s" % (_shown(path), saved))
        for other, mark in sorted(files_naming(path).items()) if entry["before"] is None else ():
            if entry["named_by"].get(other) != mark and other not in self._restored:
                raise Refused("%s has changed since the repair, and names the file." % _shown(from_json(other)))

        def make(new_file):
            # type: (bytes) -> None
            if mark_of(journal.other_name(entry)) == entry["before"]:
                os.link(journal.other_name(entry), new_file)
            else:
                journal.copy(journal.saved(entry), new_file)

        if journal.read_only:
            self._restored[entry["path"]] = entry["before"]
        else:
            journal.change_file(self._reverse(entry), path, make)
        self.undone.append("Undone: %s." % step.words())

    def _reverse(self, entry):
        # type: (Entry) -> Entry
        return {"undoes": entry["number"], "before": entry["after"], "after": entry["before"]}

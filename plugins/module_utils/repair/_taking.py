# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Taking one step. Each function returns the lines of a diff, or nothing if the host was right already."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import glob
import os

from ._checked_state import EDITABLE_FILES
from ._diff import diff_of
from ._guards import is_as_checked, refuse_to_expose
from ._journal import DONE, in_json, mark_for, mark_of, write_whole
from ._machine import Refused, content_of, encoded
from ._yum_conf import enabled_repositories

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ._journal import Entry, Journal  # noqa: F401
    from ._machine import Machine  # noqa: F401
    from ._step import FileStep, SettingStep, Step  # noqa: F401


def take(step, checked, machine, journal):
    # type: (Any, dict[str, Any], Machine, Journal) -> list[str]
    entry = {"step": step.kind(), "fields": vars(step)}
    return (_edit_file if step.edits_file else _change_setting)(step, entry, checked, machine, journal)


def _is_among(entry, entries):
    # type: (Entry, list[Entry]) -> bool
    return any(each["state"] == DONE and dict(each, **entry) == each for each in entries)


def _guard(step, checked):
    # type: (Step, dict[str, Any]) -> None
    if step.exposes_openshift:
        refuse_to_expose(checked, getattr(step, "pattern", None))


def _change_setting(step, entry, checked, machine, journal):
    # type: (SettingStep, Entry, dict[str, Any], Machine, Journal) -> list[str]
    before = step.read(machine)
    if _is_among(entry, journal.entries) if step.happens_once else before == step.wanted:
        return []
    if not journal.read_only:
        _guard(step, checked)
        journal.change_setting(dict(entry, before=before, after=step.wanted), lambda: step.write(machine, step.wanted))
    return [step.words()]


def _edit_file(step, entry, checked, machine, journal):
    # type: (FileStep, Entry, dict[str, Any], Machine, Journal) -> list[str]
    folder, name = os.path.split(encoded(step.path))
    path = os.path.join(os.path.realpath(folder), name) if step.replaces_link else os.path.realpath(encoded(step.path))
    before, old = mark_of(path), content_of(path)
    is_ours, is_link = before is not None and before == journal.left_as(path), os.path.islink(path)
    if _is_among(entry, journal.leading_to(path, before)):
        return []
    new = step.edit(old, machine)
    mode = int(step.mode or (before or {})["mode"], 8)
    after = mark_for(new, mode)
    if after == before:
        return []
    digest = checked["files"].get(step.path)
    if not (is_ours or is_as_checked(old, digest) or (is_link and new == old)):
        cause = "has changed since the checks" if digest else "is new since the checks, or they have no digest of it"
        raise Refused("LEFT ALONE: %s %s. Run the checks again." % (step.path, cause))

    def make(new_file):
        # type: (bytes) -> None
        if before and not is_link:
            journal.copy(path, new_file)
        if new != old or is_link:
            write_whole(new_file, new)
        os.chmod(new_file, mode)

    if not journal.read_only:
        _guard(step, checked)
        entry = dict(entry, before=before, after=after, named_by={} if before else files_naming(path))
        if step.protects_openshift:
            entry["repositories"] = enabled_repositories()
        try:
            journal.change_file(entry, path, make)
        except EnvironmentError as error:
            raise Refused("%s cannot be replaced: %s. The file is whole." % (step.path, error.strerror))
    return [step.words()] + diff_of(step, old, new)


def files_naming(path):
    # type: (bytes) -> dict[str, Any]
    """Return the state of each configuration file that holds this file's name."""
    files = [os.path.realpath(each) for pattern in EDITABLE_FILES for each in glob.glob(encoded(pattern))]
    others = [each for each in files if each != path and os.path.isfile(each)]
    return dict(
        (in_json(each), mark_of(each)) for each in others if os.path.basename(path) in (content_of(each) or b"")
    )

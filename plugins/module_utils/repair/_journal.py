# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A host's journal of what one repair has changed, and the transaction by which a file changes.

A change is entered before it is made, and the new file is renamed into place. So whenever a run stops, each file is
whole, and the next run can tell from the file itself whether the last change was made.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import hashlib
import json
import os
import stat

from ._machine import Refused, content_of, encoded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: F401

    from ._machine import Machine  # noqa: F401

    Entry = dict[str, Any]
    Mark = dict[str, Any] | None

BEGUN, DONE, NOT_MADE = "begun", "done", "not made"
# yum, dnsmasq and Ansible's facts all ignore a file whose name starts with a dot.
_HIDDEN = b".ocp-upgrade-repair"


def mark_for(content, mode):
    # type: (bytes, int) -> dict[str, Any]
    return {"sha256": hashlib.sha256(content).hexdigest(), "mode": "%04o" % mode}


def mark_of(path):
    # type: (bytes) -> Mark
    """Return what tells one state of a file from another, or None if there is no such file."""
    if os.path.islink(path):
        return {"link": in_json(os.readlink(path))}
    content = content_of(path)
    return None if content is None else mark_for(content, stat.S_IMODE(os.stat(path).st_mode))


def in_json(path):
    # type: (bytes) -> str
    return path.decode("latin-1")  # This encoding gives back every byte.


def from_json(path):
    # type: (str) -> bytes
    return path.encode("latin-1")


def write_whole(path, content):
    # type: (bytes, bytes) -> None
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_NOFOLLOW, 0o600), "wb") as stream:
        stream.write(content)


def _sync(path):
    # type: (bytes) -> None
    if not os.path.islink(path):
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _remove(path):
    # type: (bytes) -> None
    if os.path.lexists(path):
        os.unlink(path)


def _missing_folders(path):
    # type: (bytes) -> list[bytes]
    folder = os.path.dirname(path)
    return [] if os.path.isdir(folder) else _missing_folders(folder) + [folder]


class Journal:
    def __init__(self, folder, machine, read_only):
        # type: (str, Machine, bool) -> None
        self.folder, self.read_only = encoded(folder), read_only
        self._machine = machine
        self._file = os.path.join(self.folder, b"journal.json")
        self.entries = json.loads((content_of(self._file) or b"[]").decode("ascii"))  # type: list[Entry]
        for entry in self.entries:
            if entry["state"] == BEGUN and "path" in entry:
                self._settle(entry)

    def in_force(self):
        # type: () -> list[Entry]
        """Return the repair's changes that have not been undone, oldest first."""
        undone = set(entry.get("undoes") for entry in self.entries if entry["state"] == DONE)
        made = [entry for entry in self.entries if entry["state"] != NOT_MADE and "undoes" not in entry]
        return [entry for entry in made if entry["number"] not in undone]

    def left_as(self, path):
        # type: (bytes) -> Mark
        """Return the state in which this repair last left the file."""
        own = [entry for entry in self.entries if entry["state"] == DONE and entry.get("path") == in_json(path)]
        return own[-1]["after"] if own else None

    def leading_to(self, path, mark):
        # type: (bytes, Mark) -> list[Entry]
        """Return the changes by which the file came to this state, newest first."""
        chain = []
        for entry in reversed(self.in_force()):
            if entry.get("path") == in_json(path) and entry["after"] == mark:
                chain.append(entry)
                mark = entry["before"]
        return chain

    def saved(self, entry):
        # type: (Entry) -> bytes
        """Return the place of the file that this change replaced."""
        name = os.path.basename(from_json(entry["path"]))[:100]
        return os.path.join(self.folder, encoded("%d-" % entry["number"]) + name)

    def other_name(self, entry):
        # type: (Entry) -> bytes
        """Return the hidden name that keeps a hard-linked file's old content, so that undo can restore the link."""
        name = b"-".join([_HIDDEN, os.path.basename(self.folder), encoded("%d" % entry["number"])])
        return os.path.join(os.path.dirname(from_json(entry["path"])), name)

    def copy(self, source, target):
        # type: (bytes, bytes) -> None
        """Copy with cp, which also keeps the ACL and the SELinux label. Python 2.7 cannot read those."""
        _remove(target)
        self._machine.run("cp", "--archive", "--no-target-directory", source, target)

    def change_setting(self, entry, change):
        # type: (Entry, Callable[[], None]) -> None
        self._enter(entry)
        change()
        entry["state"] = DONE
        self._store()

    def change_file(self, entry, path, make):
        # type: (Entry, bytes, Callable[[bytes], None]) -> None
        """Take the file from the state ``entry["before"]`` to ``entry["after"]``. ``make`` writes the new file."""
        folders, new = _missing_folders(path), os.path.join(os.path.dirname(path), _HIDDEN)
        entry.update(path=in_json(path), folders=[in_json(each) for each in folders])
        self._enter(entry)
        try:
            for folder in folders:
                os.mkdir(folder, 0o755)
            if "undoes" not in entry and entry["before"] and os.lstat(path).st_nlink > 1:
                os.link(path, self.other_name(entry))
            if entry["after"]:
                _remove(new)
                make(new)
                _sync(new)
                if mark_of(new) != entry["after"]:
                    raise Refused("The new file is not what was to be written. The old one stays in place.")
            if mark_of(path) != entry["before"]:
                raise Refused("Something else has just changed the file. Run the checks again.")
            if entry["after"]:
                os.rename(new, path)
            else:
                os.unlink(path)
            _sync(os.path.dirname(path))
        finally:
            self._settle(entry)

    def _enter(self, entry):
        # type: (Entry) -> None
        entry.update(number=len(self.entries) + 1, state=BEGUN)
        for folder in _missing_folders(self._file):
            os.mkdir(folder, 0o700)
        if "path" in entry and entry["before"]:
            self.copy(from_json(entry["path"]), self.saved(entry))
            _sync(self.saved(entry))
            if mark_of(self.saved(entry)) != entry["before"]:
                raise Refused("Something else has just changed the file. Run the checks again.")
        self.entries.append(entry)
        self._store()

    def _settle(self, entry):
        # type: (Entry) -> None
        """A file in neither state has been changed by someone else. It then counts as repaired and not undone."""
        now, undoes = mark_of(from_json(entry["path"])), entry.get("undoes")
        is_made = now == entry["after"] if undoes else now != entry["before"]
        entry["state"] = DONE if is_made else NOT_MADE
        if self.read_only:
            return
        _remove(os.path.join(os.path.dirname(from_json(entry["path"])), _HIDDEN))
        if is_made == bool(undoes):
            self._clear_up_after(self.entries[undoes - 1] if undoes else entry)
        self._store()

    def _clear_up_after(self, entry):
        # type: (Entry) -> None
        """Remove what a change needed beside the file, now that the change is not in force."""
        other_name = self.other_name(entry)
        if os.path.lexists(other_name) and os.lstat(other_name).st_nlink > 1:
            os.unlink(other_name)
        for folder in map(from_json, reversed(entry["folders"])):
            if os.path.isdir(folder) and not os.listdir(folder):
                os.rmdir(folder)

    def _store(self):
        # type: () -> None
        new = self._file + b".new"
        write_whole(new, encoded(json.dumps(self.entries, indent=1, sort_keys=True)))
        _sync(new)
        os.rename(new, self._file)
        _sync(self.folder)

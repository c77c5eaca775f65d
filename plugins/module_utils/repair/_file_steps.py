# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The steps that write or edit any file. They work on bytes, so that whatever they do not change stays as it is."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections
import json
import re

from ._machine import Refused, content_of, encoded
from ._step import EDITS, FileStep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ._machine import Machine  # noqa: F401


def existing(content, path):
    # type: (bytes | None, str) -> bytes
    if content is None:
        raise Refused("There is no %s. Run the checks again." % path)
    return content


class SetMode(FileStep):
    title = "Set a file's mode"

    def __init__(self, path, mode):
        # type: (str, str) -> None
        self.path, self.mode = path, mode

    def words(self):
        # type: () -> str
        return "Give %s the mode %s" % (self.path, self.mode)

    def edit(self, content, machine):
        # type: (bytes | None, Machine) -> bytes
        return existing(content, self.path)


class WriteFile(FileStep):
    """Writes a whole file. The content is in the playbook, so it must hold no secret."""

    title = "Write a file"

    def __init__(self, path, content, mode="0644"):
        # type: (str, str, str) -> None
        self.path, self.content, self.mode = path, content, mode

    def words(self):
        # type: () -> str
        return "Write " + self.path

    def edit(self, content, machine):
        # type: (bytes | None, Machine) -> bytes
        return encoded(self.content)


class CopyFile(FileStep):
    title = "Copy a file"
    replaces_link = True

    def __init__(self, source, path, mode="0600"):
        # type: (str, str, str) -> None
        self.source, self.path, self.mode = source, path, mode

    def words(self):
        # type: () -> str
        return "Copy %s to %s" % (self.source, self.path)

    def edit(self, content, machine):
        # type: (bytes | None, Machine) -> bytes
        return existing(content_of(self.source), self.source)

    def for_diff(self, content):
        # type: (bytes) -> bytes
        return b""  # With its values hidden, a key or a certificate would show nothing.


class KeepLines(FileStep):
    """Copies lines from another file, each under its section.

    They may hold secrets, so the step has only their numbers.
    """

    title = "Keep the site's lines in a drop-in"
    mode = "0600"

    def __init__(self, source, path, lines):
        # type: (str, str, list[list[Any]]) -> None
        """``lines`` has the number and the key of each."""
        self.source, self.path, self.lines = source, path, lines

    def words(self):
        # type: () -> str
        keys = sorted(set(key for _number, key in self.lines))
        return "Copy the site's %s from %s to %s" % (", ".join(keys), self.source, self.path)

    def edit(self, content, machine):
        # type: (bytes | None, Machine) -> bytes
        lines, kept = existing(content_of(self.source), self.source).split(b"\n"), content or b""
        for number, key in self.lines:
            entry = re.match(b"(?:.*\\\\\r?\n)*.*", b"\n".join(lines[number - 1 :]))
            line = entry.group().strip() if entry else b""
            if not re.match(re.escape(encoded(key)) + b"(?![\\w-])", line):
                raise Refused("LEFT ALONE: %s has changed since the checks. Run the checks again." % self.source)
            if b"\n" + line + b"\n" not in b"\n" + kept + b"\n":
                section = _last_section(lines[: number - 1])
                heading = [section] if section != _last_section(kept.split(b"\n")) else []
                kept += b"\n".join([b""] * (kept[-1:] not in (b"", b"\n")) + heading + [line, b""])
        return kept


def _last_section(lines):
    # type: (list[bytes]) -> bytes
    return next((line.strip() for line in reversed(lines) if line.lstrip().startswith(b"[")), b"")


class ReplaceText(FileStep):
    """The pattern is a regular expression that matches within one line."""

    order = EDITS
    title = "Edit a file"

    def __init__(self, path, pattern, replacement, purpose):
        # type: (str, str, str, str) -> None
        """``purpose`` is a phrase such as "Comment out listen-address"."""
        self.path, self.pattern, self.replacement, self.purpose = path, pattern, replacement, purpose

    def words(self):
        # type: () -> str
        return "%s in %s" % (self.purpose, self.path)

    def edit(self, content, machine):
        # type: (bytes | None, Machine) -> bytes
        pattern = re.compile(encoded(self.pattern), re.MULTILINE)
        return pattern.sub(encoded(self.replacement), existing(content, self.path))


class SetJsonKey(FileStep):
    """Without a key, the step sets the whole section. Without a value, it removes the key."""

    order = EDITS
    title = "Correct a key"

    def __init__(self, path, section, key, value):
        # type: (str, str, str | None, Any) -> None
        self.path, self.section, self.key, self.value = path, section, key, value

    def words(self):
        # type: () -> str
        name, value = ".".join(filter(None, [self.section, self.key])), json.dumps(self.value)
        if self.value is None:
            return "Remove %s from %s" % (name, self.path)
        return "Set %s%s in %s" % (name, " to " + value if len(value) <= 60 else "", self.path)

    def edit(self, content, machine):
        # type: (bytes | None, Machine) -> bytes
        content = existing(content, self.path)
        document = self._parsed(content)
        holder = document if self.key is None else document.setdefault(self.section, {})
        name = self.key or self.section
        if not isinstance(holder, dict):
            raise Refused("%s in %s is not a JSON object. Run the checks again." % (self.section, self.path))
        if holder.get(name) == self.value and (self.value is not None or name not in holder):
            return content
        holder[name] = self.value
        if self.value is None:
            del holder[name]
        return self._indented(document) if b"\n" in content.strip() else encoded(json.dumps(document))

    def for_diff(self, content):
        # type: (bytes) -> bytes
        return self._indented(self._parsed(content))

    def _parsed(self, content):
        # type: (bytes) -> dict[str, Any]
        try:
            document = json.loads(content.decode("utf-8-sig"), object_pairs_hook=collections.OrderedDict)
        except ValueError:
            document = None
        if not isinstance(document, dict):
            raise Refused("%s is not a JSON object. Run the checks again." % self.path)
        return document

    def _indented(self, document):
        # type: (Any) -> bytes
        return encoded(json.dumps(document, indent=4, separators=(",", ": ")) + "\n")

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""An inventory in INI form."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections
import re

from ._document import MOST_TRIES, Document, Insert, Replace, Splice, marked
from ._steps import UNORDERED_GROUP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Container  # noqa: F401

_SECTION = re.compile(r"\s*\[([^:\]\s]+)(?::(\w+))?\]\s*(?:#.*)?$")
_GROUP_VARIABLE = re.compile(r"\s*([^=\s]+)\s*=\s*")
_WORD = re.compile(r"""\s*((?:[^\s'"#\\]|\\.|"(?:\\.|[^"\\])*"|'[^']*')+)""")

_Definition = collections.namedtuple("_Definition", "name line is_of_host start end")
_Listing = collections.namedtuple("_Listing", "group line end has_variables")
_Section = collections.namedtuple("_Section", "group kind header lines")


class Ini(Document):
    def __init__(self, path, text, changing):
        # type: (str, str, Container[str]) -> None
        super(Ini, self).__init__(path, text, changing)
        self._listings = {}  # type: dict[str, list[_Listing]]
        self._sections = [_Section("ungrouped", "hosts", -1, [])]
        for number, line in enumerate(self.texts):
            header, section = _SECTION.match(line), self._sections[-1]
            if header:
                self._sections.append(_Section(header.group(1), header.group(2) or "hosts", number, []))
                self._public.add(number)
            elif line.strip() and line.lstrip()[0] not in "#;":
                section.lines.append(number)
                self._read(number, section)

    def _read(self, number, section):
        # type: (int, _Section) -> None
        line = self.texts[number]
        if section.kind == "children":
            self._public.add(number)
        elif section.kind == "hosts":
            self._read_host(number, section.group)
        else:
            match = _GROUP_VARIABLE.match(line)
            if match:
                self.definitions.append(_Definition(match.group(1), number, False, match.start(1), len(line)))
            if match and self._may_show_variable(match.group(1), line) and not re.search(r"\s;", line):
                self._public.add(number)

    def _read_host(self, number, group):
        # type: (int, str) -> None
        words, word = [], _WORD.match(self.texts[number])
        while word:
            words.append(word)
            word = _WORD.match(self.texts[number], word.end())
        if not words:
            return
        listing = _Listing(group, number, words[-1].end(), len(words) > 1)
        self._listings.setdefault(re.sub(r":\d+$", "", words[0].group(1)), []).append(listing)
        variables = [(each.group(1).partition("=")[0].strip("'\""), each) for each in words[1:]]
        self.definitions += [_Definition(name, number, True, each.start(), each.end()) for name, each in variables]
        is_whole = listing.end == len(self.bare(number).rstrip())
        if is_whole and all(self._may_show_variable(name, each.group()) for name, each in variables):
            self._public.add(number)

    def has_group(self, group):
        # type: (str) -> bool
        return any(section.group == group for section in self._sections)

    def with_markers(self, markers):
        # type: (list[tuple[_Definition, str]]) -> str
        """The text in which each of these definitions has its marker as its value, and defines the marker too."""
        lines = list(self.texts)
        for each, marker in reversed(markers):
            line = lines[each.line]
            new = (" {0}={1} {1}={1}" if each.is_of_host else "{0}={1}\n{1}={1}").format(each.name, marker)
            lines[each.line] = line[: each.start] + new + line[each.end :]
        return "\n".join(lines)

    def set(self, definition, step):
        # type: (_Definition, Any) -> Any
        return self._splice(definition, " " + _word(step) if definition.is_of_host else _assignment(step))

    def remove(self, definition):
        # type: (_Definition) -> Any
        if definition.is_of_host:
            return self._splice(definition, "")
        block = self.block(definition.line, definition.line)
        return block and [Replace(block, definition.line, definition.line, ())]

    def _splice(self, definition, text):
        # type: (_Definition, str) -> Any
        block = self.block(definition.line, definition.line)
        return block and [Splice(block, definition.line, definition.start, definition.end, text)]

    def add_host_variable(self, step):
        # type: (Any) -> Any
        # The group that the step names comes first: a reader looks for a node's variables under [nodes].
        for listing in sorted(self._listings.get(step.host, ()), key=lambda each: each.group != step.group):
            block = self.block(listing.line, listing.line)
            if block:
                return [Splice(block, listing.line, listing.end, listing.end, " " + _word(step))]
        return None

    def add_group_variable(self, step):
        # type: (Any) -> Any
        own = [section for section in self._sections if section.group == step.group]
        if not own and step.group != "all":
            return None
        for section in own:
            block = section.kind == "vars" and self.block(section.header, section.header)
            if block:
                return [Insert(block, section.header, True, (), (_assignment(step),), None)]
        return self._in_a_new_section(own + self._sections, step.group + ":vars", (_assignment(step),), None)

    def add_host(self, host, group, moved=None):
        # type: (str, str, Any) -> Any
        """The host goes as late in its group as the patch can put it."""
        own = [section for section in self._sections if (section.group, section.kind) == (group, "hosts")]
        filled, lines = [section for section in own if section.lines], () if moved else (marked(host),)
        for line in filled[-1].lines[:-MOST_TRIES:-1] if filled else [section.header for section in own]:
            block = self.block(line, line)
            if block:
                return [Insert(block, line, True, (), lines, moved)]
        later = [section for section in self._sections if not filled or section.header > filled[0].header]
        return self._in_a_new_section(later + (self._sections if group == UNORDERED_GROUP else []), group, lines, moved)

    def move_host(self, host, group, old_group):
        # type: (str, str, str) -> Any
        listings, changes = self._listings.get(host, []), []
        for listing in [each for each in listings if each.group == old_group]:
            block = self.block(listing.line, listing.line)
            is_there = not listing.has_variables and any(each.group == group for each in listings)
            addition = [] if is_there else self.add_host(host, group, (listing.line, listing.line, 0))
            if block is None or addition is None:
                return None
            changes += [Replace(block, listing.line, listing.line, ())] + addition
        return changes

    def _in_a_new_section(self, successors, title, lines, moved):
        # type: (list[_Section], str, tuple[str, ...], Any) -> Any
        """Add a section before an existing header.

        At the file's end, it would take over lines that were added meanwhile.
        """
        for section in successors:
            block = self.block(section.header, section.header)
            if block:
                return [Insert(block, section.header, False, (marked("[%s]" % title),), lines, moved)]
        return None


def _assignment(step):
    # type: (Any) -> str
    return "%s=%s" % (step.name, step.ini)


def _word(step):
    # type: (Any) -> str
    """Ansible splits a host's line as a shell does."""
    return "%s=%s" % (step.name, step.ini_word)

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""An inventory in INI form."""

import re
from shlex import quote
from typing import Any, Dict, List

from ..basics._step_words import ini_value
from ._document import Document, Entry, hosts_of

_SECTION = re.compile(r"\s*\[([^:\]\s]+)(?::(\w+))?\]\s*(?:#.*)?$")
_GROUP_VARIABLE = re.compile(r"\s*([^=\s]+)\s*=\s*")
_WORD = re.compile(r"""\s*((?:[^\s'"#\\]|\\.|"(?:\\.|[^"\\])*"|'[^']*')+)""")
_COMMENT = re.compile(r"""\s+[#;][^'"]*$""")


class Ini(Document):
    def __init__(self, path: str, text: str) -> None:
        super().__init__(path, text)
        self._section_ends: Dict[str, int] = {}
        self._listings: Dict[str, List[Entry]] = {}
        group, kind = "ungrouped", "hosts"
        for number in range(len(self.lines)):
            line = self.text_of(number)
            if not line.strip() or line.lstrip()[0] in "#;":
                continue
            header = _SECTION.match(line)
            if header:
                group, kind = header.group(1), header.group(2) or "hosts"
            elif kind == "vars":
                self._read_group_variable(number, group)
            elif kind == "children":
                self.children.append((group, line.split()[0]))
            else:
                self._read_host(number, group)
            self._section_ends[f"{group}:{kind}"] = number

    def _read_group_variable(self, number: int, group: str) -> None:
        line = self.text_of(number)
        match, comment = _GROUP_VARIABLE.match(line), _COMMENT.search(line)
        if match:
            end = max(match.end(), comment.start() if comment else len(line.rstrip()))
            editable = not self.may_hold_a_secret(number, number)
            self.entries.append(
                Entry(match.group(1), group, (), number, number, match.start(1), match.end(), end, editable)
            )

    def _read_host(self, number: int, group: str) -> None:
        line, words, position = self.text_of(number), [], 0
        for word in _WORD.finditer(line):
            if word.start() != position:
                break
            words.append(word)
            position = word.end()
        if not words:
            return
        hosts, editable = hosts_of(words[0].group(1)), not self.may_hold_a_secret(number, number)
        listing = Entry(None, group, hosts, number, number, 0, words[0].end(), position, editable and len(hosts) == 1)
        self.entries.append(listing)
        for host in hosts:
            self._listings.setdefault(host, []).append(listing)
        for word in words[1:]:
            name = word.group(1).partition("=")[0]
            value_start = word.start(1) + len(name) + 1
            self.entries.append(
                Entry(name, None, hosts, number, number, word.start(), value_start, word.end(), editable)
            )

    def set(self, entry: Entry, value: Any) -> None:
        if entry.group is None:
            self.splice(entry.line, entry.value_start, entry.end, quote(ini_value(value)))
        else:
            line = self.text_of(entry.line)[: entry.value_start] + ini_value(value)
            self.replace(entry.line, entry.line, self._comment_of(entry) + [line])

    def remove(self, entry: Entry) -> None:
        if entry.group is None:
            self.splice(entry.line, entry.start, entry.end, "")
        else:
            self.replace(entry.line, entry.line, self._comment_of(entry))

    def _comment_of(self, entry: Entry) -> List[str]:
        """In a section of variables, Ansible would take it for a part of the value."""
        return list(filter(None, [self.text_of(entry.line)[entry.end :].strip()]))

    def add_group_variable(self, group: str, name: str, value: Any) -> bool:
        knows_group = group == "all" or any(key.partition(":")[0] == group for key in self._section_ends)
        if knows_group:
            self._add_to_section(group + ":vars", f"{name}={ini_value(value)}")
        return knows_group

    def add_host_variable(self, host: str, name: str, value: Any) -> bool:
        if host not in self._listings:
            return False
        listing, word = self._listings[host][-1], f" {name}={quote(ini_value(value))}"
        if listing.editable:
            self.splice(listing.line, listing.end, listing.end, word)
        else:
            self.add_after(listing.line, [quote(host) + word])  # The later line wins.
        return True

    def add_host(self, group: str, host: str) -> bool:
        """Without such a section, the file that lists the host gets one."""
        has_a_place = group + ":hosts" in self._section_ends or host in self._listings
        if has_a_place:
            self._add_to_section(group + ":hosts", quote(host))
        return has_a_place

    def move_host(self, listing: Entry, group: str) -> bool:
        """After every other edit, which its line takes along."""
        if group + ":hosts" not in self._section_ends:
            return False
        line = self.edited(listing.line)
        self.replace(listing.line, listing.line, [])
        if len(line.split()) > 1 or all(each.group != group for each in self._listings[listing.hosts[0]]):
            self._add_to_section(group + ":hosts", line)
        return True

    def _add_to_section(self, section: str, line: str) -> None:
        if section in self._section_ends:
            self.add_after(self._section_ends[section], [line])
        else:
            self.new_sections.setdefault(section, ["", f"[{section}]".replace(":hosts]", "]")]).append(line)

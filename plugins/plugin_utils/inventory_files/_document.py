# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A file of the inventory as text: where each thing stands in it, and the edits that it is given."""

import re
import string
from typing import Dict, List, NamedTuple, Optional, Sequence, Tuple

_RANGE = re.compile(r"\[(\w*):(\w+)(?::(\d+))?\]")
_MOST_OF_A_RANGE = 100000
_SECRET = re.compile(
    r"(?i)pass|secret|token|credential|vault|_(key|ak|users|providers|env_vars)\b|_pw|private|:[^\s/]*@|[\udc80-\udcff]"
)


class Entry(NamedTuple):
    """A variable's definition, or a host's listing in a group. Lines and columns count from 0."""

    name: Optional[str]  # None for a listing.
    group: Optional[str]  # None for a host's variable.
    hosts: Sequence[str]
    line: int
    last_line: int
    start: int
    value_start: int
    end: int  # On the first line, before any comment.
    editable: bool = True


class Document:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.lines = re.findall(r"[^\n]*\n|[^\n]+", text)
        self.newline = "\r\n" if self.lines and self.lines[0].endswith("\r\n") else "\n"
        self.entries: List[Entry] = []
        self.children: List[Tuple[str, str]] = []  # Of groups: the parent, and the child.
        self.new_sections: Dict[str, List[str]] = {}  # They follow all else.
        self._spans: Dict[int, List[Tuple[int, int, str]]] = {}
        self._replaced: Dict[int, List[str]] = {}
        self._added: Dict[int, List[str]] = {}

    def text_of(self, line: int) -> str:
        return self.lines[line].rstrip("\r\n")

    def may_hold_a_secret(self, first: int, last: int) -> bool:
        """A patch shows each line that it changes. Bytes that are not UTF-8 count too: it could not carry them."""
        # These two name no secret, and openshift-ansible's inventories are full of them.
        text = re.sub(r"manage_htpasswd|oreg_auth_credentials_replace", "", "".join(self.lines[first : last + 1]))
        return bool(_SECRET.search(text))

    def splice(self, line: int, start: int, end: int, text: str) -> None:
        self._spans.setdefault(line, []).append((start, end, text))

    def replace(self, first: int, last: int, lines: Sequence[str]) -> None:
        self._replaced.update(dict.fromkeys(range(first, last + 1), []))
        self._replaced[first] = list(lines)

    def add_after(self, line: int, lines: Sequence[str]) -> None:
        self._added.setdefault(line, []).extend(lines)

    def is_removed(self, line: int) -> bool:
        return self._replaced.get(line) == []

    def edited(self, line: int) -> str:
        text = self.text_of(line)
        for start, end, new in sorted(self._spans.get(line, ()), key=lambda span: span[:2])[::-1]:
            text = text[:start] + new + text[end:]
        return text

    def changes(self) -> List[Tuple[int, int, List[str]]]:
        """From which old line to which, and the new lines with their ends."""
        changes, additions, last = [], dict(self._added), len(self.lines) - 1
        for section in self.new_sections.values():
            additions[last] = additions.get(last, []) + section
        for line in sorted({*self._spans, *self._replaced, *additions}):
            added = [text + self.newline for text in additions.get(line, ())]
            is_unended = line >= 0 and not self.lines[line].endswith("\n")
            if line not in self._spans and line not in self._replaced and not is_unended:
                changes.append((line + 1, line + 1, added))
                continue
            end = self.lines[line][len(self.text_of(line)) :] or self.newline
            new = [text + end for text in self._replaced.get(line, [self.edited(line)])] + added
            if is_unended and new:
                new[-1] = new[-1].rstrip("\r\n")
            changes.append((line, line + 1, new))
        return changes


def hosts_of(pattern: str) -> List[str]:
    """The names that a host's line stands for: node[1:3].example.com:22 is three."""
    match = _RANGE.search(pattern)
    if not match:
        return [re.sub(r"^([^:]*):\d+$", r"\1", pattern)]
    first, last, stride = match.group(1) or "0", match.group(2), int(match.group(3) or 1) or 1
    if first.isdigit() and last.isdigit():
        numbers = range(int(first), int(last) + 1, stride)[:_MOST_OF_A_RANGE]
        parts: Sequence[str] = [str(number).zfill(len(first) if first.startswith("0") else 0) for number in numbers]
    else:
        parts = string.ascii_letters[string.ascii_letters.find(first) : string.ascii_letters.find(last) + 1 : stride]
    return [name for part in parts for name in hosts_of(pattern[: match.start()] + part + pattern[match.end() :])]

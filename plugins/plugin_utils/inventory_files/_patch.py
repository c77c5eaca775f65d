# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Applies changes to a file's lines, and writes them as a unified diff."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections
import re

from ._document import MARK, Insert, Replace, Splice, marked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

    from ._document import Document  # noqa: F401


class Patched:
    """One file with its changes."""

    def __init__(self, document, changes):
        # type: (Document, list[Any]) -> None
        self.document = document
        self._new = {}  # type: dict[int, list[str]]  # By old line, the lines that stand in its place.
        for splice in sorted((each for each in changes if isinstance(each, Splice)), key=lambda each: each[1:4])[::-1]:
            (text,) = self._at(splice.line)
            self._new[splice.line] = [text[: splice.start] + splice.text + text[splice.end :]]
        self._make(changes)
        self._new = dict((line, new) for line, new in self._new.items() if line < 0 or new != [document.texts[line]])
        blocks = _joined(change.block for change in changes if change.block)
        self._blocks = [each for each in blocks if any(line in self._new for line in range(each[0], each[1] + 1))]
        self.is_changed = bool(self._new)
        for first, last in self._blocks:
            if not any(self._at(line) for line in range(first, last + 1)):  # `patch -R` needs a line to find.
                indent, name = re.findall(r"^(\s*)\W*([\w.-]*)", document.texts[first])[0]
                self._new[first] = ["%s%s removed %s" % (indent, MARK, name)]

    def _at(self, line):
        # type: (int) -> list[str]
        return self._new[line] if line in self._new else [self.document.texts[line]] if line >= 0 else []

    def _make(self, changes):
        # type: (list[Any]) -> None
        """A host that moves takes the other changes to its lines along, so it moves last."""
        inserts = [change for change in changes if isinstance(change, Insert)]
        moving = set(line for each in inserts if each.moved for line in range(each.moved[0], each.moved[1] + 1))
        starts = set(each.moved[0] for each in inserts if each.moved)
        for change in changes:
            if isinstance(change, Replace) and change.first not in starts:
                self._new.update((line, []) for line in range(change.first, change.last + 1))
                self._new[change.first] = list(change.lines)
        self._insert([each for each in inserts if each.line in moving and not each.moved])
        inserts = [
            each._replace(lines=self._moved(*each.moved)) if each.moved else each
            for each in inserts
            if each.moved or each.line not in moving
        ]
        self._new.update((line, []) for line in moving)
        self._insert(inserts)

    def _moved(self, first, last, shift):
        # type: (int, int, int) -> list[str]
        texts = [text for line in range(first, last + 1) for text in self._at(line)]
        texts = [" " * shift + text[max(-shift, 0) :] for text in texts]
        return [marked(texts[0])] + texts[1:]

    def _insert(self, inserts):
        # type: (list[Any]) -> None
        places = collections.OrderedDict()  # type: dict[tuple[int, bool, tuple[str, ...]], list[str]]
        for each in inserts:
            places.setdefault((each.line, each.is_after, each.head), list(each.head)).extend(each.lines)
        for line in set(each.line for each in inserts if each.line >= 0).difference(self._new):
            self._new[line] = [marked(self.document.texts[line])]
        for (line, is_after, _head), texts in places.items():
            self._new[line] = self._at(line) + texts if is_after else texts + self._at(line)

    def text(self):
        # type: () -> str
        return "".join(
            text + "\n" if line in self._new or line < 0 else self.document.lines[line]
            for line in range(-1, len(self.document.lines))
            for text in self._at(line)
        )

    def diff(self, name):
        # type: (str) -> Iterator[str]
        document, shift = self.document, 0
        yield "--- %s\n+++ %s\n" % (_quoted(name) if document.lines else "/dev/null", _quoted(name))
        if not document.lines:
            yield "@@ -0,0 +1,%d @@\n%s" % (len(self._at(-1)), "".join("+%s\n" % text for text in self._at(-1)))
        for first, last in self._blocks:
            old, new = last - first + 1, sum(len(self._at(line)) for line in range(first, last + 1))
            yield "@@ -%d,%d +%d,%d @@\n" % (first + 1, old, first + 1 + shift, new)
            shift += new - old
            for line in range(first, last + 1):
                text = document.lines[line]
                if first < line < last and line not in self._new:
                    yield " " + text
                    continue
                yield "-" + text + ("" if text.endswith("\n") else "\n\\ No newline at end of file\n")
                for each in self._at(line):
                    yield "+" + each + (text[len(document.texts[line]) :] or document.newline)


def _joined(blocks):
    # type: (Iterator[tuple[int, int]]) -> list[tuple[int, int]]
    joined = []  # type: list[tuple[int, int]]
    for first, last in sorted(blocks):
        if joined and first <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(last, joined[-1][1])
        else:
            joined.append((first, last))
    return joined


def _quoted(path):
    # type: (str) -> str
    raw = bytearray(path.encode("utf-8"))
    text = "".join(chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\' else "\\%03o" % byte for byte in raw)
    return text if re.match(r"[\w./@+-]+$", text) else '"%s"' % text

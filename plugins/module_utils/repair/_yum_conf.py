# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Options of yum.conf and of .repo files, read and edited as text.

An excluder's script takes every line that holds "exclude=" for its own, even a comment, and it only finds a name that
has a space on each side. So the repair writes the list in the one form that both yum and that script read alike.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ._machine import Refused, encoded

_VALUE = r"[ \t]*[=:][ \t]*([^\r\n]*(?:\r?\n[ \t]+[^\s#;][^\r\n]*)*)"  # An indented line continues the value.


def _patterns(value):
    # type: (str) -> list[str]
    return value.replace(",", " ").split()


class YumFile:
    def __init__(self, content, section):
        # type: (bytes, str) -> None
        self._text = content.decode("latin-1")  # This encoding gives back every byte.
        name = re.escape(encoded(section).decode("latin-1"))
        headers = list(re.finditer(r"(?m)^\[%s\][^\r\n]*" % name, self._text))
        if len(headers) != 1:
            raise Refused("The file has %d sections named [%s]. Edit it by hand." % (len(headers), section))
        self._start = headers[0].end()
        following = re.compile(r"(?m)^\[").search(self._text, self._start)
        self._end = following.start() if following else len(self._text)

    def _lines_of(self, option):
        # type: (str) -> list[re.Match[str]]
        return list(re.compile("(?m)^" + option + _VALUE).finditer(self._text, self._start, self._end))

    def value(self, option):
        # type: (str) -> str | None
        """If an option stands twice, yum and dnf take the last."""
        lines = self._lines_of(option)
        return lines[-1].group(1) if lines else None

    def with_value(self, option, value):
        # type: (str, str) -> bytes
        lines = self._lines_of(option)
        return self._replaced(lines[-1].span(1), value) if lines else self._added("%s=%s" % (option, value))

    def excludes(self):
        # type: () -> list[str]
        return _patterns(self.value("exclude") or "")

    def excludes_of_every_line(self):
        # type: () -> list[str]
        """An excluder's script adds a second option beside "exclude = ...", and so takes the effect from one."""
        patterns = _patterns(" ".join(line.group(1) for line in self._lines_of("exclude")))
        return sorted(set(patterns), key=patterns.index)

    def with_excludes(self, patterns):
        # type: (list[str]) -> bytes
        line, lines = "exclude=" + "".join(" %s " % each for each in patterns), self._lines_of("exclude")
        if len(lines) > 1:
            commented = re.sub("(?m)^", "#", lines[0].group())
            return YumFile(self._replaced(lines[0].span(), commented), "main").with_excludes(patterns)
        content = self._replaced(lines[0].span(), line) if lines else self._added(line)
        return re.sub(b"(?m)^[ \t]*[#;].*", lambda comment: comment.group().replace(b"exclude=", b"exclude ="), content)

    def _added(self, line):
        # type: (str) -> bytes
        return self._replaced((self._start, self._start), ("\r\n" if "\r\n" in self._text else "\n") + line)

    def _replaced(self, span, text):
        # type: (tuple[int, int], str) -> bytes
        return (self._text[: span[0]] + text + self._text[span[1] :]).encode("latin-1")

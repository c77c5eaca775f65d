# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Options of yum.conf and of .repo files, read and edited as text.

An excluder's script takes every line that holds "exclude=" for its own, even a comment, and it only finds a name that
has a space on each side. So the repair writes the list in the one form that both yum and that script read alike.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import glob
import os
import re

from ._machine import Refused, content_of, encoded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

# The package manager reads the first of these that exists.
YUM_CONFIGS = ("/etc/yum/yum.conf", "/etc/yum.conf", "/etc/dnf/dnf.conf")
_REPOSITORY_FOLDERS = "/etc/yum.repos.d /etc/yum/repos.d /etc/distro.repos.d"

_SECTION = re.compile(r"(?m)^\[([^\]\r\n]+)\][^\r\n]*((?:\r?\n(?!\[)[^\r\n]*)*)")
# An indented line continues the value, even after blank lines and comments.
_VALUE = r"[ \t]*[=:][ \t]*([^\r\n]*(?:\r?\n(?:[ \t]*(?:[#;][^\r\n]*)?\r?\n)*[ \t]+[^\s#;][^\r\n]*)*)"
_COMMENT = re.compile(r"(?m)(?:^[ \t]*[#;]|[ \t]+;)[^\r\n]*")


def _patterns(value):
    # type: (str) -> list[str]
    return _COMMENT.sub("", value).replace(",", " ").split()


def _sections(content):
    # type: (bytes) -> list[str]
    return [section.group(1) for section in _SECTION.finditer(content.decode("latin-1"))]


class YumFile:
    """One section of a file. As in yum, sections of one name are joined, and an option's name may be in any case."""

    def __init__(self, content, section):
        # type: (bytes, Any) -> None
        self._text = content.decode("latin-1")  # This encoding gives back every byte.
        self._newline = "\r\n" if "\r\n" in self._text else "\n"
        name = encoded(section).decode("latin-1")
        self._spans = [each.span(2) for each in _SECTION.finditer(self._text) if each.group(1) == name]
        if not self._spans:
            raise Refused("The file has no section named [%s]. Edit it by hand." % section)

    def _lines_of(self, option):
        # type: (str) -> list[re.Match[str]]
        pattern = re.compile("(?im)^" + option + _VALUE)
        return [line for start, end in self._spans for line in pattern.finditer(self._text, start, end)]

    def words(self, option):
        # type: (str) -> list[str]
        """If an option stands twice, yum and dnf take the last."""
        lines = self._lines_of(option)
        return _patterns(lines[-1].group(1)) if lines else []

    def is_enabled(self):
        # type: () -> bool
        """yum takes a value that it does not understand for the default, which is on."""
        return " ".join(self.words("enabled")).lower() not in ("0", "false", "no", "off")

    def with_value(self, option, value):
        # type: (str, str) -> bytes
        lines = self._lines_of(option)
        if not lines:
            return self._added("%s=%s" % (option, value))
        start, old = lines[-1].start(1), _COMMENT.split(lines[-1].group(1))[0].rstrip()
        return self._replaced((start, start + len(old)), value)

    def excludes_of_every_line(self):
        # type: () -> list[str]
        """Return the patterns of every exclude line.

        An excluder's script adds a second line beside "exclude = ...", and then only one of them takes effect.
        """
        patterns = [pattern for line in self._lines_of("exclude") for pattern in _patterns(line.group(1))]
        return sorted(set(patterns), key=patterns.index)

    def with_excludes(self, patterns):
        # type: (list[str]) -> bytes
        line, lines = "exclude=" + "".join(" %s " % each for each in patterns), self._lines_of("exclude")
        if len(lines) > 1:
            commented = re.sub("(?m)^", "#", lines[0].group())
            return YumFile(self._replaced(lines[0].span(), commented), "main").with_excludes(patterns)
        if lines:
            comments = [comment.lstrip() for comment in _COMMENT.findall(lines[0].group(1))]
            content = self._replaced(lines[0].span(), self._newline.join([line] + comments))
        else:
            content = self._added(line)
        return re.sub(b"(?m)^[ \t]*[#;].*", lambda comment: comment.group().replace(b"exclude=", b"exclude ="), content)

    def _added(self, line):
        # type: (str) -> bytes
        start = self._spans[0][0]
        return self._replaced((start, start), self._newline + line)

    def _replaced(self, span, text):
        # type: (tuple[int, int], str) -> bytes
        return (self._text[: span[0]] + text + self._text[span[1] :]).encode("latin-1")


def main_option(config, option):
    # type: (bytes, str) -> list[str]
    return YumFile(config, "main").words(option) if "main" in _sections(config) else []


def repository_globs(config):
    # type: (bytes) -> list[str]
    """Return the patterns of the .repo files that go with this configuration."""
    folders = [each.encode("latin-1").decode("utf-8", "replace") for each in main_option(config, "reposdir")]
    return [os.path.normpath(folder + "/*.repo") for folder in folders or _REPOSITORY_FOLDERS.split()]


def config_in_force():
    # type: () -> bytes
    return next((content for content in map(content_of, YUM_CONFIGS) if content is not None), b"")


def enabled_repositories():
    # type: () -> list[str]
    config = config_in_force()
    paths = [path for pattern in repository_globs(config) for path in glob.glob(encoded(pattern))]
    files = [config] + [content_of(path) or b"" for path in paths if os.path.isfile(path)]
    names = [(content, name.encode("latin-1")) for content in files for name in _sections(content) if name != "main"]
    return sorted(set(name.decode("utf-8", "replace") for text, name in names if YumFile(text, name).is_enabled()))

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A file of the inventory as lines: which of them a patch may show, and how a patch finds them again.

`patch` ignores context that does not match, and it cannot compare a checksum. It does insist on the lines that a hunk
replaces. So every change lies inside a *block* of replaced lines that occurs once in the file.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Container  # noqa: F401

    Block = tuple[int, int]  # The first line and the last.

MARK = "# inventory.patch"
OUR_COMMENT = re.compile(r"\s*# inventory\.patch( \d+| removed [\w.-]+)?\s*$")
# This many of a group's hosts are tried as the place for a new host.
MOST_TRIES = 20

_MOST_NEIGHBOURS = 8
# A patch shows the variables that it changes, and these where they share a line or a block with one.
_BYSTANDER = re.compile(
    r"(openshift_((public_)?(ip|hostname)|node_(labels|group_name)|kubelet_name_override|schedulable|release|image_tag"
    r"|pkg_version|deployment_type)|ansible_((ssh_)?(host|port|user)|become|connection|python_interpreter)"
    r"|deployment_type|containerized|etcd_ip|glusterfs_(devices|ip|zone))$"
)
_SECRET = re.compile(
    r"(?i)pass|secret|token|credential|vault|private|_pw|(_|access|api)key\b|_(ak|users|providers|env_vars)\b"
    r"|:[^\s/]*@|\?\S*="
)
_NO_SECRET = re.compile(r"manage_htpasswd|oreg_auth_credentials_replace")

# Lines and columns count from 0. In the place of `lines`, an Insert may have `moved`: the first line and the last to
# take from elsewhere, and how much further to indent them. Inserts at one place share their `head`.
Splice = collections.namedtuple("Splice", "block line start end text")
Replace = collections.namedtuple("Replace", "block first last lines")
Insert = collections.namedtuple("Insert", "block line is_after head lines moved")


class Document:
    """The subclasses find a file's definitions, and return the changes that edit them, or None if they cannot."""

    def __init__(self, path, text, changing):
        # type: (str, str, Container[str]) -> None
        """`changing` has the names of the variables that the patch is to change."""
        self.path = path
        self.lines = re.findall(r"[^\n]*\n|[^\n]+", text)
        self.texts = [line.rstrip("\r\n") for line in self.lines]
        self.newline = "\r\n" if self.lines and self.lines[0].endswith("\r\n") else "\n"
        self.is_vaulted = False
        self.definitions = []  # type: list[Any]
        self._changing = changing
        self._public = set(number for number, line in enumerate(self.texts) if not self.bare(number).strip())
        self._runs = {}  # type: dict[int, dict[tuple[str, ...], int]]

    def bare(self, number):
        # type: (int) -> str
        """The line without the comment that an earlier patch left on it."""
        return OUR_COMMENT.sub("", self.texts[number]) if MARK in self.texts[number] else self.texts[number]

    def _may_show_variable(self, name, text):
        # type: (str, str) -> bool
        is_listed = name in self._changing or _BYSTANDER.match(name)
        return bool(is_listed) and not _SECRET.search(_NO_SECRET.sub("", text))

    def _may_show(self, number):
        # type: (int) -> bool
        """Whether the patch may show this line. A comment may hold anything, such as an old password."""
        return number in self._public and not re.search(r"#|[^\t -~]", self.bare(number))

    def block(self, first, last):
        # type: (int, int) -> Block | None
        """These lines, with as many neighbours as make them unique. None if the patch may not show them all."""
        if self.is_vaulted or not all(self._may_show(number) for number in range(first, last + 1)):
            return None
        for _neighbour in range(_MOST_NEIGHBOURS):
            if self._is_unique(first, last):
                return first, last
            if self._may_show(first - 1):
                first -= 1
            elif self._may_show(last + 1):
                last += 1
        return None

    def tidying(self, changes):
        # type: (list[Any]) -> dict[Any, Any]
        """Map each change that needs a follow-up change to that change, or to None if the patch cannot make it."""
        return {}

    def _is_unique(self, first, last):
        # type: (int, int) -> bool
        if any(self._count(number, 1) == 1 for number in range(first, last + 1)):
            return True
        return last - first < 2 * _MOST_NEIGHBOURS and self._count(first, last - first + 1) == 1

    def _count(self, first, length):
        # type: (int, int) -> int
        if length not in self._runs:
            self._runs[length] = collections.Counter(zip(*(self.texts[offset:] for offset in range(length))))
        return self._runs[length][tuple(self.texts[first + offset] for offset in range(length))]


def marked(text):
    # type: (str) -> str
    """Add a comment to the line, so that the hunk which replaces it applies only once."""
    earlier = OUR_COMMENT.search(text)
    number = re.search(r"patch (\d+)", earlier.group()) if earlier else None
    count = " %d" % (int(number.group(1)) + 1 if number else 2) if earlier else ""
    return "%s  %s%s" % (OUR_COMMENT.sub("", text).rstrip(), MARK, count)


def place_marker(number):
    # type: (int) -> str
    """Return a marker for one definition.

    Ansible itself then shows which hosts get it, and where it takes precedence.
    """
    return "preflight_private_place_%d" % number

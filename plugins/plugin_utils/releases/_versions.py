# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""OpenShift's releases and openshift-ansible's builds, as tuples. Ordering rpms is the package manager's job."""

import re
from typing import ClassVar, List, Optional, Tuple

Version = Tuple[int, ...]

_NUMBERS = re.compile(r"\d{1,9}(?:\.\d{1,9})*")


def numbers(text: object) -> Version:
    """The first dotted number in a text such as ``v3.11.59``, ``-3.9*`` or ``3.5.48-1``. Empty if there is none."""
    match = _NUMBERS.search(str(text))
    return tuple(int(part) for part in match.group().split(".")) if match else ()


def release_of(text: object) -> Optional[Version]:
    """The release that a version belongs to, in enterprise's numbering: origin's 1.5 is 3.5."""
    version = numbers(text)
    if len(version) < 2:
        return None
    return (3, version[1]) if version[0] == 1 and version[1] <= 5 else version[:2]


def dotted(version: Optional[Version]) -> str:
    return ".".join(str(part) for part in version) if version else "?"


class Builds:
    """A set of openshift-ansible builds, given as inclusive ranges. ``3.9`` stands for all of that release's builds.

    ``Builds("3.5.78-3.5.80", "3.10.58-")`` is three builds of 3.5, and everything from 3.10.58 on.
    """

    declared: ClassVar[List["Builds"]] = []

    def __init__(self, *ranges: str) -> None:
        self.declared.append(self)
        self._texts = ranges
        self._ranges = []  # type: List[Tuple[Version, Version]]
        for text in ranges:
            first, dash, last = text.partition("-")
            end = numbers(last if dash else first) or (99,)
            self._ranges.append((numbers(first), end[:-1] + (end[-1] + 1,)))

    def __repr__(self) -> str:
        return "Builds({0})".format(", ".join(f'"{text}"' for text in self._texts))

    def __contains__(self, build: Version) -> bool:
        return any(first <= build < beyond for first, beyond in self._ranges)

    def edges(self) -> List[Version]:
        """The builds at which membership changes."""
        return [edge for pair in self._ranges for edge in pair]

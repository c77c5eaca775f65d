# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""OpenShift's releases and openshift-ansible's builds, as tuples. Ordering rpms is the package manager's job."""

import re
from typing import Callable, Dict, List, Optional, Tuple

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
    """A set of openshift-ansible builds, given as spans from a first to a last build.

    A release such as ``(3, 9)`` stands for all of its builds, and ``()`` leaves that end of the span open.
    """

    def __init__(self, *spans: Tuple[Version, Version]) -> None:
        self._spans = spans
        self._bounds = [(first, last[:-1] + (last[-1] + 1,) if last else (99,)) for first, last in spans]
        self._holds: Dict[Version, bool] = {}  # This is a cache, as the rules ask again for every host.

    def __contains__(self, build: Version) -> bool:
        if build not in self._holds:
            self._holds[build] = any(first <= build < beyond for first, beyond in self._bounds)
        return self._holds[build]

    def edges(self) -> List[Version]:
        """The builds at which membership changes."""
        return [edge for pair in self._bounds for edge in pair]

    def in_words(self) -> str:
        """Describe the builds, as in "3.10 from 3.10.54, from 3.11.23"."""
        return ", ".join(_span_in_words(first, last) for first, last in self._spans)


# The type of Upgrade.does, for functions that need nothing else from the upgrade.
Does = Callable[[Builds], bool]


def _span_in_words(first: Version, last: Version) -> str:
    if not first:
        return f"to {dotted(last)}" if last else "all"
    if not last:
        return f"from {dotted(first)}"
    if first == last:
        return dotted(first)
    return f"{dotted(last)} from {dotted(first)}" if first[:2] == last else f"{dotted(first)} to {dotted(last)}"

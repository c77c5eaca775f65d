# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The ranges of builds that knowledge/ records. ``BUILDS.CHECKS_IMAGES`` is the section ``[range CHECKS_IMAGES]``."""

import re
from types import SimpleNamespace
from typing import Dict, List, NamedTuple, Optional, Sequence, Tuple

from ..basics._knowledge import sections
from ._releases import RELEASES
from ._versions import Builds, Version, numbers

_EDGE = re.compile(r"(starts|ends) (?:with|between (\S+) and) ([^\s,]+)(?:, (.+))?")
_ROW = " | "


class Edge(NamedTuple):
    """Two neighbouring tags, of which only one has a behaviour."""

    starts: bool
    before: Optional[str]  # None if the very first tag has the behaviour.
    after: str
    cause: Optional[str] = None

    @staticmethod
    def parse(line: str) -> "Edge":
        parts = _EDGE.fullmatch(line)
        if not parts:
            raise ValueError(f"Not an edge: {line}")
        return Edge(parts[1] == "starts", parts[2], parts[3], parts[4])

    def sides(self) -> Tuple[Version, Version]:
        """Return the last build before the edge and the first after it, or the two releases that the edge separates."""
        before, after = numbers(self.before), numbers(self.after)
        if not before:
            return (), ()
        if before[:2] != after[:2] or after[2:] == (0,):
            return max((release for release in RELEASES if release < after[:2]), default=()), after[:2]
        # Of a build that was tagged twice, the later tag counts.
        return before if before < after else after[:-1] + (after[-1] - 1,), after


def between(edges: Sequence[Edge]) -> Builds:
    """The builds from each edge that starts a behaviour to the next edge, which ends it."""
    firsts = [edge.sides()[1] for edge in edges if edge.starts]
    lasts: List[Version] = [edge.sides()[0] for edge in edges if not edge.starts]
    return Builds(*zip(firsts, [*lasts, ()]))


RANGES = {name: between([*map(Edge.parse, section.lines("edges"))]) for name, section in sections("range").items()}
BUILDS = SimpleNamespace(**RANGES)


def table(name: str) -> Dict[str, Builds]:
    """The sections ``[range NAME | KEY]`` by key, in the order of their file."""
    rows = {key[len(name + _ROW) :]: builds for key, builds in RANGES.items() if key.startswith(name + _ROW)}
    if not rows:
        raise KeyError(f"knowledge/ has no section [range {name}{_ROW}...].")
    return rows


def version_table(name: str) -> Dict[Version, Builds]:
    """A table whose keys are versions."""
    return {numbers(key): builds for key, builds in table(name).items()}

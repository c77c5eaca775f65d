# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Lookups by build."""

from typing import List, Mapping, TypeVar

from ._builds import RANGES
from ._releases import RELEASES
from ._versions import Builds, Version

Value = TypeVar("Value")


def value_for(build: Version, table: Mapping[Value, Builds]) -> Value:
    """The first key of a table whose range has this build."""
    return next(value for value, builds in table.items() if build in builds)


def distinct_builds(release: Version) -> List[Version]:
    """Return the first build of each span of a release in which no behaviour changes, oldest first."""
    edges = {edge for builds in RANGES.values() for edge in builds.edges()}
    first, last = RELEASES[release].first_build, RELEASES[release].last_build
    return sorted({first} | {edge for edge in edges if first < edge <= last})


def first_build_without(behaviour: Builds, build: Version) -> str:
    """Return the first later build from which the rest of the release lacks the behaviour, or an empty value."""
    later = [each for each in distinct_builds(build[:2]) if each > build]
    affected = [each for each in later if each in behaviour]
    clean = [each for each in later if each > max(affected, default=build)]
    return ".".join(str(part) for part in clean[0]) if clean else ""

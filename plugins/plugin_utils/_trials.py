# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Judging under each build of a release, without repeating the work for builds that a rule cannot tell apart.

A release has a dozen distinct builds, and one rule minds few of the differences. Rules are pure and learn about a
build only by comparing it, so another build that answers those comparisons alike gives the same findings.
"""

import operator
from typing import Any, Callable, Dict, List, Sequence, Tuple, TypeVar

from ._versions import Version

Outcome = TypeVar("Outcome")
Comparison = Callable[[Any, Any], Any]


def under_each(builds: Sequence[Version], trial: Callable[[Version], Outcome]) -> List[Outcome]:
    """``[trial(build) for build in builds]``. A trial must remember nothing of an earlier one."""
    tried: List[Tuple[_WatchedBuild, Outcome]] = []
    outcomes = []
    for build in builds:
        alike = [outcome for watched, outcome in tried if watched.answered_like(build)]
        if not alike:
            watched = _WatchedBuild(build)
            tried.append((watched, trial(watched)))
        outcomes.append(alike[0] if alike else tried[-1][1])
    return outcomes


def _noting(compare: Comparison) -> Comparison:
    def method(build: "_WatchedBuild", other: Version) -> Any:
        answer = build.answers[compare, other] = compare(build.plain, other)
        return answer

    return method


class _WatchedBuild(Tuple[int, ...]):
    """A build that notes what it is compared with."""

    def __init__(self, build: Version) -> None:
        self.plain = build
        self.answers: Dict[Tuple[Comparison, Version], bool] = {}

    __lt__ = _noting(operator.lt)
    __le__ = _noting(operator.le)
    __gt__ = _noting(operator.gt)
    __ge__ = _noting(operator.ge)
    __eq__ = _noting(operator.eq)
    __ne__ = _noting(operator.ne)

    def __hash__(self) -> int:
        # As the key of a cache it may be answered without a comparison, so it then stands for no other build.
        self.answers[operator.eq, self.plain] = True
        return hash(self.plain)

    def answered_like(self, build: Version) -> bool:
        return all(compare(build, other) == answer for (compare, other), answer in self.answers.items())

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""With the build unknown, each check is judged under every build of the release that its rule can tell apart.

Rules are pure and learn about a build only by comparing it, so another build that answers those comparisons alike
gives the same findings.
"""

import operator
from typing import Any, Callable, List, NamedTuple, Sequence, Tuple, TypeVar

from ..basics._finding import FAIL, PASS, SKIPPED, WARN, Finding, Fix
from ..basics._memo import dependencies, depends_on
from ..basics._words import listed
from ..releases._versions import Version, dotted

Outcome = TypeVar("Outcome")


class _Comparison(NamedTuple):
    compare: Callable[[Any, Any], Any]
    other: Version
    answer: bool


def _noting(compare: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def method(build: Version, other: Version) -> Any:
        answer = compare(tuple(build), other)
        depends_on(_Comparison(compare, other, answer))
        return answer

    return method


class WatchedBuild(Tuple[int, ...]):
    """A build that notes what it is compared with."""

    __lt__ = _noting(operator.lt)
    __le__ = _noting(operator.le)
    __gt__ = _noting(operator.gt)
    __ge__ = _noting(operator.ge)
    __eq__ = _noting(operator.eq)
    __ne__ = _noting(operator.ne)

    def __hash__(self) -> int:
        # As the key of a cache it may be answered without a comparison, so it then stands for no other build.
        depends_on(_Comparison(operator.eq, tuple(self), True))
        return hash(tuple(self))


def under_each(builds: Sequence[Version], judge: Callable[[Version], Outcome]) -> List[Outcome]:
    """``[judge(build) for build in builds]``, where ``judge`` compares a WatchedBuild."""
    judged: List[Tuple[List[_Comparison], Outcome]] = []
    outcomes = []
    for build in builds:
        alike = [
            outcome
            for asked, outcome in judged
            if all(each.compare(build, each.other) == each.answer for each in asked)
        ]
        if not alike:
            with dependencies() as noted:
                alike = [judge(build)]
            judged.append(([each for each in noted if isinstance(each, _Comparison)], alike[0]))
        outcomes.append(alike[0])
    return outcomes


def of_all_builds(findings: Sequence[Finding], builds: Sequence[Version]) -> Finding:
    """The last build's finding, or a warning where only earlier builds fail."""
    failing = [index for index, finding in enumerate(findings) if finding.status == FAIL]
    if not failing or findings[-1].status not in (PASS, SKIPPED):
        return findings[-1]
    starts = [index for index in failing if index - 1 not in failing]
    ends = [index for index in failing if index + 1 not in failing]
    stretches = [
        ("" if start == 0 else f"from {dotted(builds[start])} to ") + "before " + dotted(builds[end + 1])
        for start, end in zip(starts, ends)
    ]
    finding = findings[failing[-1]]
    return finding._replace(
        status=WARN,
        summary=f"With openshift-ansible {listed(stretches)}: {finding.summary}",
        fix=Fix(f"Use {dotted(builds[ends[-1] + 1])} or later. Name your build in preflight_installer_version."),
    )

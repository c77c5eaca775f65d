# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which of a package manager's filters hide which builds."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections

from ..host._types import TypedDict
from ._package_manager import identity, without

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

    from ._package_manager import PackageManager  # noqa: F401

_Filter = collections.namedtuple("_Filter", ["kind", "pattern", "hidden"])

HiddenBy = TypedDict("HiddenBy", {"kind": str, "pattern": "str | None"})


def reasons_for_hiding(manager, packages):
    # type: (PackageManager, list[Any]) -> list[list[HiddenBy]]
    """Return each package's reasons, in the order of the packages."""
    reasons = collections.defaultdict(list)  # type: dict[Any, list[HiddenBy]]
    for kind, pattern, hidden in _filters(manager, packages):
        reason = {"kind": kind, "pattern": pattern}  # type: HiddenBy
        for key in map(identity, hidden):
            if reason not in reasons[key]:
                reasons[key].append(reason)
    return [reasons[identity(package)] for package in packages]


def _filters(manager, packages):
    # type: (PackageManager, list[Any]) -> list[_Filter]
    in_main = list(_pattern_filters(manager, None, packages))
    in_repos = []  # type: list[_Filter]
    for repo in manager.repos():
        in_repos.extend(_pattern_filters(manager, repo, [package for package in packages if package.repoid == repo.id]))
    # As in yum, each filter sees only what the earlier ones left. The excludes of [main] are the exception, because the
    # upgrade lifts them.
    left = without(packages, [package for each in in_repos for package in each.hidden])
    outranked = manager.outranked(left)
    locked_out = manager.locked_out(without(left, outranked))
    return in_main + in_repos + [_Filter("priority", None, outranked), _Filter("versionlock", None, locked_out)]


def _pattern_filters(manager, repo, packages):
    # type: (PackageManager, Any, list[Any]) -> Iterator[_Filter]
    excludes, includes = manager.patterns_in_force(repo)
    for pattern, matches in manager.match(excludes, packages):
        yield _Filter("exclude" if repo is None else "repo_exclude", pattern, matches)
    if includes:
        included = [package for _pattern, matches in manager.match(includes, packages) for package in matches]
        yield _Filter("includepkgs", None, without(packages, included))

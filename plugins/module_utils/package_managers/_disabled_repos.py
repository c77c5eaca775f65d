# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Looks through a host's disabled repositories for a release that no enabled one offers."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ._repo_loading import load_repos
from ._repo_plugins import Plugins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: F401

    from ..host._context import Context  # noqa: F401
    from ._package_manager import PackageManager  # noqa: F401

_MOST_REPOSITORIES = 20
_SECONDS, _SHARE_OF_TIME = 30, 0.5
# A subscription lists hundreds of Red Hat's repositories, and CentOS dozens. Those with OpenShift say so in their ids.
_OF_THE_DISTRIBUTION = re.compile(r"^C\d|^(cr|fasttrack|centosplus|c7-media)$|debug|source")
_OF_RED_HAT = re.compile(r"/content/(dist|beta|htb|eus|aus|e4s|els|tus|fastrack)/")
_LIKELY = re.compile(r"(?i)ose|ocp|okd|openshift|origin|paas")


def releases_in_disabled_repos(manager, another_manager, wanted, context):
    # type: (PackageManager, Callable[[], PackageManager], dict[str, Any], Context) -> dict[str, list[str]]
    """Return by repository which of the missing releases it offers. ``wanted`` has the rpm's name and the releases."""
    missing = set(wanted["releases"]).difference(map(_release, manager.available([wanted["name"]])))
    candidates = _candidates(manager) if missing else []
    if not candidates:
        return {}
    # What these repositories hold must not show in the answer about the enabled ones.
    other = another_manager()
    for repo in other.repos():
        (repo.enable if repo.id in candidates else repo.disable)()
    share = min(_SHARE_OF_TIME, _SECONDS / max(1.0, context.seconds_left()))
    load_repos(other, Plugins(other), set(), context.shortened(share))
    found = {}  # type: dict[str, set[str]]
    for package in other.available([wanted["name"]]):
        if _release(package) in missing:
            found.setdefault(package.repoid, set()).add(_release(package))
    return dict((repo, sorted(releases)) for repo, releases in found.items())


def _candidates(manager):
    # type: (PackageManager) -> list[str]
    disabled = [repo for repo in manager.repos() if not repo.enabled and not _OF_THE_DISTRIBUTION.search(repo.id)]
    ids = [repo.id for repo in disabled if not _OF_RED_HAT.search(" ".join(repo.baseurl))]
    return sorted(ids, key=lambda name: not _LIKELY.search(name))[:_MOST_REPOSITORIES]


def _release(package):
    # type: (Any) -> str
    return ".".join(package.version.split(".")[:2])

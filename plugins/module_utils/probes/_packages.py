# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which builds of some packages a host has and can get, and what hides them from its package manager."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import functools
import os
import re
import sys
import tempfile

from ..host._probe import ProbeError
from ..host._types import TypedDict
from ..package_managers._added_repos import added_repos
from ..package_managers._disabled_repos import releases_in_disabled_repos
from ..package_managers._hiding import reasons_for_hiding
from ..package_managers._repo_loading import load_repos
from ..package_managers._repo_plugins import Plugins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401
    from ..package_managers._hiding import HiddenBy  # noqa: F401
    from ..package_managers._package_manager import PackageManager  # noqa: F401
    from ..package_managers._repo_loading import Repository  # noqa: F401

OPENS_RPM_DATABASE = True

_EXCLUDE_LINE = re.compile(r"^[ \t#]*exclude[^\r\n]*", re.MULTILINE)

PackageBuild = TypedDict(
    "PackageBuild", {"version": str, "release": str, "repo": "str | None", "hidden_by": "list[HiddenBy]"}
)
LockHolder = TypedDict("LockHolder", {"pid": int, "command": str})
Packages = TypedDict(
    "Packages",
    {
        "manager": str,
        "config": str,
        "repos": "list[Repository]",
        "unmatched_repos": "list[str]",
        "excludes": "list[str]",
        "exclude_lines": "list[str]",
        "builds": "dict[str, list[PackageBuild]]",  # By name, oldest first. The installed one has no repo.
        "lock_holder": "LockHolder | None",
        "unfinished_transactions": int,
    },
)


def probe(request, context):
    # type: (dict[str, Any], Context) -> Packages
    manager = _open_package_manager(context.scratch)
    # This comes before the downloads, whose processes must not inherit an open rpm database.
    installed = manager.installed(request["names"])
    plugins = Plugins(manager)
    plugins.add_channels()
    added = _add_repos(manager, request, context)
    enabled_on_host = set(repo.id for repo in manager.repos() if repo.enabled)
    unmatched = _switch_repos(manager, request)
    repos = load_repos(manager, plugins, added, context)
    elsewhere = _search_disabled(manager, request.get("wanted"), context)
    for repo in repos:
        if repo["id"] in elsewhere and repo["state"] == "disabled":
            repo["releases"] = elsewhere[repo["id"]]
        if (repo["state"] != "disabled") != (repo["id"] in enabled_on_host):
            repo["switched"] = True
    return {
        "manager": manager.name,
        "config": manager.config_path,
        "repos": repos,
        "unmatched_repos": unmatched,
        "excludes": manager.excludes(),
        "exclude_lines": _EXCLUDE_LINE.findall(context.read_text(manager.config_path) or ""),
        "builds": _builds(manager, request["names"], installed),
        "lock_holder": _lock_holder(context, manager.lock_files),
        "unfinished_transactions": manager.unfinished_transactions(),
    }


def _search_disabled(manager, wanted, context):
    # type: (PackageManager, dict[str, Any] | None, Context) -> dict[str, list[str]]
    def another_manager():
        # type: () -> PackageManager
        return _open_package_manager(tempfile.mkdtemp(dir=context.scratch))

    try:
        return releases_in_disabled_repos(manager, another_manager, wanted, context) if wanted else {}
    except ProbeError:  # The search only improves a fix, so it must not cost the answer.
        return {}


def _open_package_manager(scratch):
    # type: (str) -> PackageManager
    sys.dont_write_bytecode = True  # Importing a plugin would leave a .pyc file on the host.
    # RHEL 7's rpm starts NSS on import, and NSS may then refuse TLS in the processes forked for the downloads.
    os.environ["NSS_STRICT_NOFORK"] = "DISABLED"

    from ..package_managers._yum import HAS_YUM, Yum

    if HAS_YUM:
        return Yum(scratch)

    from ..package_managers._dnf import HAS_DNF, Dnf

    if HAS_DNF:
        return Dnf(scratch)
    raise ProbeError("missing_tool", "%s can import neither yum nor dnf" % sys.executable)


def _add_repos(manager, request, context):
    # type: (PackageManager, dict[str, Any], Context) -> set[str]
    added = added_repos(
        context.variables.get("openshift_additional_repos"),
        request["added_repos_enabled_by_default"],
        [repo.id for repo in manager.repos()],
    )
    for repo_id, options in added.items():
        manager.put_repo(repo_id, options)
    return set(added)


def _switch_repos(manager, request):
    # type: (PackageManager, dict[str, Any]) -> list[str]
    """Switch repositories in memory, and return the patterns that match none.

    Enabling comes last, so that a user can disable all and then enable a few.
    """
    for pattern in request["disable_repos"]:
        for repo in manager.find_repos(pattern):
            repo.disable()
    for pattern in request["enable_repos"]:
        for repo in manager.find_repos(pattern):
            repo.enable()
    patterns = request["enable_repos"] + request["disable_repos"]
    return [pattern for pattern in patterns if not manager.find_repos(pattern)]


def _builds(manager, names, installed):
    # type: (PackageManager, list[str], list[Any]) -> dict[str, list[PackageBuild]]
    available = sorted(manager.available(names), key=lambda package: package.repoid)
    reasons = reasons_for_hiding(manager, available)
    found = [(package, package.repoid, hidden_by) for package, hidden_by in zip(available, reasons)]
    found += [(package, None, []) for package in installed]
    by_version = functools.cmp_to_key(manager.compare)
    builds = dict((name, []) for name in names)  # type: dict[str, list[PackageBuild]]
    for package, repo_id, hidden_by in sorted(found, key=lambda item: by_version(item[0])):
        build = PackageBuild(version=package.version, release=package.release, repo=repo_id, hidden_by=hidden_by)
        if build not in builds[package.name]:  # A library's 32-bit twin is the same build.
            builds[package.name].append(build)
    return builds


def _lock_holder(context, lock_files):
    # type: (Context, list[str]) -> LockHolder | None
    for path in lock_files:
        pid = (context.read_text(path) or "").strip()
        status = context.read_text("/proc/%s/status" % pid) if re.match(r"[0-9]{1,10}$", pid) else None
        process = dict(re.findall(r"^(Name|State):\t(.*)", status or "", re.MULTILINE))
        if process and not process["State"].startswith("Z"):
            return {"pid": int(pid), "command": process["Name"]}
    return None

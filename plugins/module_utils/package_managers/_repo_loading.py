# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Gets each repository's package list from its server, or from the host's cache if it needs a plugin."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os
import time

from ..host._files import as_bytes
from ..host._types import TypedDict
from ._downloads import OUT_OF_TIME, download_all
from ._repo_errors import NOT_CACHED, SLOW, diagnose, unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from typing_extensions import Literal, NotRequired  # noqa: F401

    from ..host._context import Context  # noqa: F401
    from ..host._types import Error  # noqa: F401
    from ._package_manager import PackageManager  # noqa: F401
    from ._repo_plugins import Plugins  # noqa: F401

# These are shares of the remaining time. After a silent mirror there must be time to try the next, and after a slow one
# to read the other repositories.
_SHARE_FOR_SILENCE = 0.25
_SHARE_FOR_DOWNLOADS = 0.7
# By default, yum itself trusts its cache for this long.
_SECONDS_FRESH = 6 * 3600
_CURABLE_BY_A_PLUGIN = ("forbidden", "not_found", "tls", "unreachable")

Repository = TypedDict(
    "Repository",
    {
        "id": str,
        "state": "Literal['ok', 'disabled', 'failed']",
        "added": bool,  # Whether openshift_additional_repos adds it.
        "skip_if_unavailable": bool,
        "file": "NotRequired[str | None]",  # The .repo file that defines it.
        "error": "Error | None",
        "plugin": "NotRequired[str]",  # The plugin that it needs. It is then read from the host's cache.
        "stale": "NotRequired[bool]",  # Whether that cache is out of date.
        "switched": "NotRequired[bool]",  # Whether it was enabled or disabled in memory only.
        "releases": "NotRequired[list[str]]",  # If it is disabled, the OpenShift releases that only it offers.
    },
)


def load_repos(manager, plugins, added, context):
    # type: (PackageManager, Plugins, set[str], Context) -> list[Repository]
    """Describe every repository, load the enabled ones, and switch off those that fail."""
    notes = dict((repo.id, _describe(repo, repo.id in added)) for repo in manager.repos())
    enabled = [repo for repo in manager.repos() if repo.enabled]
    patience = max(1, int(context.seconds_left() * _SHARE_FOR_SILENCE))
    for repo in enabled:
        repo.timeout = min(repo.timeout or patience, patience)
        repo.skip_if_unavailable = False
        repo.repo_gpgcheck = False  # Checking needs a key ring, which the libraries write to.
    _fetch(manager, plugins, enabled, notes, context)
    _fall_back_on_cache(manager, plugins, enabled, notes, context)
    for repo in enabled:
        if notes[repo.id]["error"]:
            repo.disable()
    for repo in enabled:
        if repo.enabled and not manager.load(repo):
            notes[repo.id]["error"] = unreadable(context).as_data()
            repo.disable()
        if notes[repo.id]["error"]:
            notes[repo.id]["state"] = "failed"
    return [notes[repo.id] for repo in manager.repos()] + [_skipped(path) for path in manager.skipped_files]


def _skipped(path):
    # type: (str) -> Repository
    """Describe a skipped .repo file in place of the repositories that it should define."""
    return {
        "id": path,
        "state": "failed",
        "added": False,
        "skip_if_unavailable": True,
        "file": path,
        "error": {"kind": "skipped_file", "message": "it has a stray line, or a value that dnf refuses"},
    }


def _describe(repo, added):
    # type: (Any, bool) -> Repository
    path = as_bytes(getattr(repo, "repofile", None) or "").decode("utf-8", "replace")
    return {
        "id": repo.id,
        "state": "ok" if repo.enabled else "disabled",
        "added": added,
        "skip_if_unavailable": bool(repo.skip_if_unavailable),
        "file": os.path.normpath(path) if path else None,  # The file's digest is recorded under this form.
        "error": None,
    }


def _fetch(manager, plugins, repos, notes, context):
    # type: (PackageManager, Plugins, list[Any], dict[str, Repository], Context) -> None
    needed = dict((repo.id, plugins.needed_by(repo)) for repo in repos)

    def fetch(repo):
        # type: (Any) -> None
        (manager.copy_cached if needed[repo.id] else manager.download)(repo)

    for repo, failure in zip(repos, download_all(fetch, repos, context.seconds_left() * _SHARE_FOR_DOWNLOADS)):
        plugin = needed[repo.id]
        if plugin:
            cause = SLOW if failure == OUT_OF_TIME else NOT_CACHED
            notes[repo.id].update({"plugin": plugin, "stale": _is_stale(manager, repo)})
            notes[repo.id]["error"] = cause.as_data() if failure else None
        elif failure == OUT_OF_TIME and manager.has_answered(repo):
            # The library gives up on a silent server well before this.
            notes[repo.id]["error"] = SLOW.as_data()
        else:
            notes[repo.id]["error"] = diagnose(failure, repo.sslclientcert, context) if failure else None


def _fall_back_on_cache(manager, plugins, repos, notes, context):
    # type: (PackageManager, Plugins, list[Any], dict[str, Repository], Context) -> None
    """Read refused repositories from the cache if the host has an unknown plugin.

    A fresh cache shows that the host can reach them with that plugin.
    """
    errors = [(repo, notes[repo.id]["error"]) for repo in repos]
    refused = [repo for repo, error in errors if error and error["kind"] in _CURABLE_BY_A_PLUGIN]
    suspect = plugins.suspect() if refused else None
    if not suspect:
        return
    for repo in refused:
        notes[repo.id].update({"plugin": suspect, "stale": _is_stale(manager, repo)})
    fresh = [repo for repo in refused if not notes[repo.id]["stale"]]
    failures = download_all(manager.copy_cached, fresh, context.seconds_left() * _SHARE_FOR_DOWNLOADS)
    for repo, failure in zip(fresh, failures):
        if not failure:
            notes[repo.id]["error"] = None


def _is_stale(manager, repo):
    # type: (PackageManager, Any) -> bool
    """Whether the host's cache is old.

    Downloads keep the server's times, so this reads the one file that yum and dnf touch whenever they find the cache
    current.
    """
    paths = [
        os.path.join(folder, name) for folder, _folders, names in os.walk(manager.host_cache(repo)) for name in names
    ]
    return not any(os.lstat(path).st_mtime > time.time() - _SECONDS_FRESH for path in paths)

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the package probe needs from yum or dnf, and the little that works the same on both.

Repositories and packages are the libraries' own objects, whose common attributes have the same names.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import glob
import os
import stat

from ..host._probe import ProbeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable, Iterator  # noqa: F401


class DownloadError(Exception):
    """Carries all that the library said about a failed download."""


class PackageManager:
    name = ""
    config_path = ""
    lock_files = []  # type: list[str]
    host_folders = []  # type: list[str]  # Where the host's own runs keep their state and their cache.
    plugin_folders = []  # type: list[str]  # Empty where plugins are switched off.
    plugin_settings_folders = []  # type: list[str]
    skipped_files = []  # type: list[str]  # The .repo files that it cannot parse, and goes on without.

    def repos(self):
        # type: () -> list[Any]
        """Return every repository, sorted by id."""
        raise NotImplementedError

    def find_repos(self, pattern):
        # type: (str) -> list[Any]
        raise NotImplementedError

    def put_repo(self, repo_id, options):
        # type: (str, dict[str, str]) -> None
        """Add a repository in memory, in place of any with that id."""
        raise NotImplementedError

    def download(self, repo):
        # type: (Any) -> None
        """Bring the current package list into the private cache, or raise. Runs in a process of its own."""
        raise NotImplementedError

    def copy_cached(self, repo):
        # type: (Any) -> None
        """Like download, but take the host's cache as it stands, and ask no server."""
        raise NotImplementedError

    def has_answered(self, repo):
        # type: (Any) -> bool
        """Whether a download got as far as repomd.xml."""
        raise NotImplementedError

    def host_cache(self, repo):
        # type: (Any) -> str
        """Return the folder in which the host caches this repository. It need not exist."""
        raise NotImplementedError

    def load(self, repo):
        # type: (Any) -> bool
        """Read the downloaded package list, and say whether that worked."""
        raise NotImplementedError

    def excludes(self):
        # type: () -> list[str]
        raise NotImplementedError

    def available(self, names):
        # type: (list[str]) -> list[Any]
        """Return the loaded repositories' packages, hidden or not."""
        raise NotImplementedError

    def installed(self, names):
        # type: (list[str]) -> list[Any]
        """Return the installed packages. Close the rpm database, as the probe ends without Python's clean-up."""
        raise NotImplementedError

    def compare(self, package, other):
        # type: (Any, Any) -> int
        raise NotImplementedError

    def patterns_in_force(self, repo):
        # type: (Any) -> tuple[list[str], list[str]]
        """Return a repository's exclude and includepkgs patterns, or for None those of [main]."""
        raise NotImplementedError

    def match(self, patterns, packages):
        # type: (list[str], list[Any]) -> Iterator[tuple[str, list[Any]]]
        """Yield each pattern with those of the packages that it matches."""
        raise NotImplementedError

    def outranked(self, packages):
        # type: (list[Any]) -> list[Any]
        """Return the packages that lose to one of the same name in a repository of better priority."""
        raise NotImplementedError

    def locked_out(self, packages):
        # type: (list[Any]) -> list[Any]
        """Return those that the versionlock plugin hides."""
        raise NotImplementedError

    def unfinished_transactions(self):
        # type: () -> int
        raise NotImplementedError


def identity(package):
    # type: (Any) -> tuple[Any, ...]
    """Return a key that includes the repository.

    yum treats one build in two repositories as one package, but each copy can be hidden separately.
    """
    return package.repoid, package.pkgtup


def without(packages, others):
    # type: (Iterable[Any], Iterable[Any]) -> list[Any]
    unwanted = set(map(identity, others))
    return [package for package in packages if identity(package) not in unwanted]


def plugins_other_than(wanted, folders):
    # type: (str, Iterable[str]) -> list[str]
    """Return the plugins to disable.

    Enabling the wanted one by name would load it even if the site has switched it off.
    """
    paths = [path for folder in folders for path in glob.glob(os.path.join(folder, "*.py"))]
    return sorted({os.path.basename(path)[: -len(".py")] for path in paths} - {wanted})


def refused(manager, what):
    # type: (str, str) -> ProbeError
    """Return the error for a refused configuration. The library's own message would quote the faulty line."""
    return ProbeError("malformed", "%s cannot read %s" % (manager, what))


def refuse_pipe(path):
    # type: (str) -> None
    """Refuse a named pipe, on which the package manager would wait for ever."""
    if os.path.exists(path) and stat.S_ISFIFO(os.stat(path).st_mode):
        raise ProbeError("malformed", "%s is a named pipe, and not a file" % path)


def unreadable_rpmdb(manager):
    # type: (str) -> ProbeError
    return ProbeError("unreadable", "%s cannot read the rpm database" % manager)

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The package probe's back end for dnf 4."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import glob
import logging
import os
import shutil

from ..host._files import Files
from ..host._ini import ini_sections
from ._package_manager import (
    DownloadError,
    PackageManager,
    plugins_other_than,
    refuse_pipe,
    refused,
    unreadable_rpmdb,
    without,
)

try:
    import dnf
    import hawkey
    import libdnf
except ImportError:
    HAS_DNF = False
else:
    HAS_DNF = True

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

_REPOMD = "repodata/repomd.xml"
_TRY_NEXT_MIRROR, _GIVE_UP = 0, 1


class Dnf(PackageManager):
    name = "dnf"

    def __init__(self, scratch):
        # type: (str) -> None
        logging.getLogger("dnf").addHandler(logging.NullHandler())  # Its warnings quote files.
        try:
            self._base = dnf.Base()  # This looks up $releasever.
        except dnf.exceptions.Error:
            raise unreadable_rpmdb("dnf")
        self._conf = conf = self._base.conf
        self.config_path = conf.config_file_path
        try:
            conf.read(priority=dnf.conf.PRIO_MAINCONFIG)
        except dnf.exceptions.ConfigError:
            raise refused("dnf", self.config_path)
        conf.substitutions.update_from_etc(conf.installroot, conf.varsdir)
        if conf.releasever is None:
            del conf.substitutions["releasever"]  # No release rpm is installed, and libdnf takes only strings.
        self._host_cache = conf.cachedir
        self.plugin_folders = list(conf.pluginpath) if conf.plugins else []
        self.plugin_settings_folders = list(conf.pluginconfpath)
        self.lock_files = [
            os.path.join(conf.persistdir, "rpmdb_lock.pid"),
            os.path.join(conf.cachedir, "metadata_lock.pid"),
            os.path.join(conf.cachedir, "download_lock.pid"),
        ]
        conf.cachedir = conf.persistdir = conf.logdir = os.path.join(scratch, "dnf")
        conf.zchunk = conf.fastestmirror = False
        self._read_repos()
        # Not fill_sack(): that downloads file lists and advisories, and stops at the first repository that fails.
        self._sack = self._base._sack = dnf.sack._build_sack(self._base)
        try:
            self._sack.load_system_repo(build_cache=False)
        except (EnvironmentError, hawkey.Exception):
            raise unreadable_rpmdb("dnf")

    def _read_repos(self):
        # type: () -> None
        """Read the .repo files as read_all_repos does, but report a file that it would only log as unparsable."""
        self.skipped_files = []
        reader = dnf.conf.read.RepoReader(self._conf, None)
        repos_in = reader._get_repos

        def repos_in_or_skip(path):
            # type: (str) -> Iterator[Any]
            refuse_pipe(path)
            try:
                for repo in repos_in(path):
                    yield repo
            except dnf.exceptions.ConfigError:
                self.skipped_files.append(path)
            except (TypeError, UnicodeError):  # dnf itself stops at such a file.
                raise refused("dnf", "%s, which is not UTF-8" % path)

        reader._get_repos = repos_in_or_skip
        for repo in reader:
            if repo.id not in self._base.repos:
                self._base.repos.add(repo)

    def repos(self):
        # type: () -> list[Any]
        return sorted(self._base.repos.values(), key=lambda repo: repo.id)

    def find_repos(self, pattern):
        # type: (str) -> list[Any]
        return list(self._base.repos.get_matching(pattern))

    def put_repo(self, repo_id, options):
        # type: (str, dict[str, str]) -> None
        parser = libdnf.conf.ConfigParser()
        parser.setSubstitutions(self._conf.substitutions)
        parser.addSection(repo_id)
        for key, value in options.items():
            parser.setValue(repo_id, key, value)
        repo = dnf.repo.Repo(repo_id, self._conf)
        repo._populate(parser, repo_id, "openshift_additional_repos", dnf.conf.PRIO_REPOCONFIG)
        repo.cfg = parser
        self._base.repos[repo_id] = repo

    def download(self, repo):
        # type: (Any) -> None
        if not repo.mirrorlist and not repo.metalink:
            repo._repo.setMaxMirrorTries(len(repo.baseurl))
        _fetch(repo, _REPOMD)
        primary = _package_list(repo)
        if not _seed(repo, primary, self.host_cache(repo)):
            _fetch(repo, primary)

    def copy_cached(self, repo):
        # type: (Any) -> None
        host_cache = self.host_cache(repo)
        if not _seed(repo, _REPOMD, host_cache) or not _seed(repo, _package_list(repo), host_cache):
            raise DownloadError("not cached")

    def has_answered(self, repo):
        # type: (Any) -> bool
        path = os.path.join(repo._repo.getCachedir(), _REPOMD)
        return os.path.exists(path) and os.path.getsize(path) > 0  # librepo makes the file before it asks.

    def host_cache(self, repo):
        # type: (Any) -> str
        """Return the host's cache folder for a repository.

        Its name ends in a hash of the URL, which a plugin may have rewritten.
        """
        usual = os.path.join(self._host_cache, os.path.basename(repo._repo.getCachedir()))
        others = glob.glob(os.path.join(self._host_cache, repo.id + "-" + "[0-9a-f]" * 16))
        return str(usual if os.path.isdir(usual) or not others else max(others, key=os.path.getmtime))

    def load(self, repo):
        # type: (Any) -> bool
        # The parsed form of the package list. hawkey only reads it, and only if it fits the new repomd.xml.
        parsed = repo.id + ".solv"
        os.symlink(os.path.join(self._host_cache, parsed), os.path.join(self._conf.cachedir, parsed))
        try:
            _open_cache(repo)
            self._sack.load_repo(repo._repo, build_cache=False)
        except (libdnf.error.Error, RuntimeError, EnvironmentError, hawkey.Exception):
            return False
        return True

    def excludes(self):
        # type: () -> list[str]
        return list(self._conf.excludepkgs)

    def available(self, names):
        # type: (list[str]) -> list[Any]
        return list(self._sack.query().available().filter(name=names, arch=self._sack.list_arches()))

    def installed(self, names):
        # type: (list[str]) -> list[Any]
        return list(self._sack.query().installed().filter(name=names))

    def compare(self, package, other):
        # type: (Any, Any) -> int
        return int(package.evr_cmp(other))

    def patterns_in_force(self, repo):
        # type: (Any) -> tuple[list[str], list[str]]
        section, options = ("main", self._conf) if repo is None else (repo.id, repo)
        if {"all", section}.intersection(self._conf.disable_excludes):
            return [], []
        return list(options.excludepkgs), list(options.includepkgs)

    def match(self, patterns, packages):
        # type: (list[str], list[Any]) -> Iterator[tuple[str, list[Any]]]
        candidates = self._sack.query().filter(pkg=packages).apply()
        by_name = {"with_provides": False, "with_filenames": False}
        for pattern in patterns:
            subject = dnf.subject.Subject(pattern)
            # The whole sack decides how an ambiguous pattern is read, but is too slow to ask about every pattern.
            possible = subject.get_best_solution(self._sack, query=candidates, **by_name)["query"]
            matches = subject.get_best_query(self._sack, **by_name).filter(pkg=packages) if possible else []
            yield pattern, list(matches)

    def outranked(self, packages):
        # type: (list[Any]) -> list[Any]
        # dnf leaves priorities to its solver, and has no filter for them. For each name, the lowest number wins.
        worst_first = sorted(packages, key=lambda package: -package.repo.priority)
        best = dict((package.name, package.repo.priority) for package in worst_first)
        return [package for package in packages if package.repo.priority > best[package.name]]

    def locked_out(self, packages):
        # type: (list[Any]) -> list[Any]
        if self._has_an_empty_locklist():
            return []
        try:
            self._base.init_plugins(plugins_other_than("versionlock", self._conf.pluginpath))
            self._base.configure_plugins()
            self._base._plugins.run_sack()
        except dnf.exceptions.Error:
            raise refused("dnf", "the locklist that versionlock.conf names")
        return without(packages, self._sack.query().filter(pkg=packages))

    def _has_an_empty_locklist(self):
        # type: () -> bool
        """Whether versionlock's list is empty, as it is when installed.

        That saves loading the plugin, which imports all of dnf's command line.
        """
        texts = [Files().read_text(os.path.join(folder, "versionlock.conf")) for folder in self.plugin_settings_folders]
        paths = [ini_sections(text).get("main", {}).get("locklist") for text in texts if text is not None]
        return bool(paths) and all(path and os.path.isfile(path) and not os.path.getsize(path) for path in paths)

    def unfinished_transactions(self):
        # type: () -> int
        return 0  # Unlike yum, dnf keeps no journal of work that a later run must complete.


def _open_cache(repo):
    # type: (Any) -> None
    """Read repomd.xml, and verify whichever of the files that it lists are there."""
    repo._repo.loadCache(throwExcept=True, ignoreMissing=True)


def _package_list(repo):
    # type: (Any) -> str
    _open_cache(repo)
    path = dict(repo._repo.getMetadataLocations())["primary"]  # type: str
    if os.path.normpath(path).startswith(("/", "..")):
        raise DownloadError("repomd.xml points outside the repository")
    return path


def _seed(repo, path, host_cache):
    # type: (Any, str, str) -> bool
    """Take a file from the host's cache, if it is there and current."""
    original, copy = os.path.join(host_cache, path), os.path.join(repo._repo.getCachedir(), path)
    if not os.path.isfile(original):
        return False
    dnf.util.ensure_dir(os.path.dirname(copy))
    # A link will not do, because librepo writes a file's checksum into its extended attributes.
    shutil.copyfile(original, copy)
    if repo._repo.loadCache(throwExcept=False, ignoreMissing=True):
        return True
    os.remove(copy)
    return False


def _fetch(repo, path):
    # type: (Any, str) -> None
    """Download one file as if it were an rpm: with the repository's mirrors, proxy and certificates."""
    failures = {}  # type: dict[str, str]

    class Listener(libdnf.repo.PackageTargetCB):
        def mirrorFailure(self, message, url):
            # type: (str, str) -> int
            tried_before = url in failures
            failures[url] = message
            return _GIVE_UP if tried_before else _TRY_NEXT_MIRROR

    folder = os.path.join(repo._repo.getCachedir(), os.path.dirname(path))
    dnf.util.ensure_dir(folder)
    listener = Listener()
    unknown = 0  # The checksum's type, the size, and both ends of the byte range.
    target = libdnf.repo.PackageTarget(
        repo._repo, path, folder, unknown, None, unknown, None, False, unknown, unknown, listener
    )
    libdnf.repo.PackageTarget.downloadPackages(libdnf.repo.VectorPPackageTarget([target]), False)
    if target.getErr():
        raise DownloadError(target.getErr(), *failures.values())

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The package probe's back end for yum 3.4, which runs on Python 2 only."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import glob
import logging
import logging.handlers
import os
import shutil

from ..host._probe import ProbeError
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
    import yum
except ImportError:
    HAS_YUM = False
else:
    HAS_YUM = True

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

_UNPACKED = {"primary_db": "primary_db.sqlite", "primary": "primary.xml"}


class Yum(PackageManager):
    name = "yum"
    lock_files = ["/var/run/yum.pid"]

    def __init__(self, scratch):
        # type: (str) -> None
        self._log = logging.handlers.BufferingHandler(capacity=1000)
        logging.getLogger("yum").addHandler(self._log)
        self._base = base = yum.YumBase()
        # By default, reading the configuration opens yum.log, and prints warnings that quote files.
        base.doFileLogSetup = base.doLoggingSetup = _do_nothing
        # The probe needs the hidden builds too, and yum cannot remove a filter once it is applied.
        base.excludePackages = base.includePackages = base.costExcludePackages = _do_nothing
        base.preconf.init_plugins = False
        self.config_path = base.preconf.fn if os.path.exists(base.preconf.fn) else "/etc/yum.conf"
        try:
            self._conf = conf = base.conf
        except (yum.Errors.ConfigError, ValueError):
            raise refused("yum", self.config_path)
        except yum.Errors.YumBaseError:  # It looks up $releasever.
            raise unreadable_rpmdb("yum")
        self._host_cache, self._host_state = conf.cachedir, conf.persistdir
        self.host_folders = [self._host_state, self._host_cache]
        self.plugin_folders = conf.pluginpath if conf.plugins else []
        self.plugin_settings_folders = conf.pluginconfpath
        conf.cachedir = os.path.join(scratch, "yum-cache")
        conf.persistdir = conf._repos_persistdir = os.path.join(scratch, "yum-state")
        yum.default_grabber.opts.timedhosts = None  # This would write a file of mirror speeds into the host's cache.
        # Load the plugin before the repositories are read, because it defines the option "priority".
        self._priorities = self._load_plugin("priorities")
        self._versionlock = self._load_plugin("versionlock")
        self._repos = self._read_repos()
        for repo in self.repos():
            if repo.mediaid and not repo.baseurl and not repo.mirrorlist:
                repo.disable()  # This is an installation DVD's media.repo, which yum skips.

    def repos(self):
        # type: () -> list[Any]
        return sorted(self._repos.repos.values(), key=lambda repo: repo.id)

    def find_repos(self, pattern):
        # type: (str) -> list[Any]
        return list(self._repos.findRepos(pattern))

    def put_repo(self, repo_id, options):
        # type: (str, dict[str, str]) -> None
        section = yum.misc.to_utf8(repo_id)
        parser = yum.config.ConfigParser()
        parser.add_section(section)
        for key, value in options.items():
            text = yum.parser.varReplace(yum.misc.to_utf8(value), self._conf.yumvar)
            parser.set(section, yum.misc.to_utf8(key), text)
        try:
            repo = self._base.readRepoConfig(parser, section)
        except yum.Errors.YumBaseError:
            raise refused("yum", "an entry of openshift_additional_repos")
        repo.base_persistdir = self._conf.persistdir
        self._repos.repos.pop(section, None)
        self._repos.add(repo)

    def download(self, repo):
        # type: (Any) -> None
        repo.mdpolicy = "instant"  # yum then fetches only repomd.xml until more is asked for.
        repo.retries = 1
        self._log.flush()
        try:
            kind = "primary_db" if repo._check_db_version("primary_db") else "primary"
            self._seed(repo, repo.repoXML.getData(kind))
            # Unpacking RHEL's list takes long, so it is done here, beside the other repositories' work.
            yum.misc.repo_gen_decompress(repo.retrieveMD(kind), _UNPACKED[kind])
        except yum.Errors.YumBaseError as error:
            # yum only logs why it could not get a mirrorlist.
            raise DownloadError(error.value, [record.getMessage() for record in self._log.buffer])

    def copy_cached(self, repo):
        # type: (Any) -> None
        shutil.copy2(os.path.join(self.host_cache(repo), "repomd.xml"), repo.cachedir)
        repo.cache = 1
        self.download(repo)

    def has_answered(self, repo):
        # type: (Any) -> bool
        return os.path.exists(os.path.join(repo.cachedir, "repomd.xml"))

    def host_cache(self, repo):
        # type: (Any) -> str
        return str(os.path.join(self._host_cache, repo.id))

    def load(self, repo):
        # type: (Any) -> bool
        self._conf.cache = repo.cache = 1  # From here on yum asks no server.
        try:
            self._repos.populateSack(which=[repo])
        except yum.Errors.ConfigError:
            raise ProbeError("malformed", "yum refuses two different sslclientcert files with the same base name")
        except Exception:  # Each decompressor and parser lets its own errors through.
            return False
        return True

    def excludes(self):
        # type: () -> list[str]
        return [yum.misc.to_unicode(pattern) for pattern in self._conf.exclude]

    def available(self, names):
        # type: (list[str]) -> list[Any]
        return list(self._base.pkgSack.searchNames(names))

    def installed(self, names):
        # type: (list[str]) -> list[Any]
        try:
            return list(self._base.rpmdb.searchNames(names))
        except yum.Errors.YumBaseError:
            raise unreadable_rpmdb("yum")
        finally:
            self._base.closeRpmDB()

    def compare(self, package, other):
        # type: (Any, Any) -> int
        return int(package.verCMP(other))

    def patterns_in_force(self, repo):
        # type: (Any) -> tuple[list[str], list[str]]
        if repo is None:
            return ([] if _lifts(self._conf.disable_excludes, "main") else self._conf.exclude), []
        return (
            [] if _lifts(self._conf.disable_excludes, repo.id) else repo.exclude,
            [] if _lifts(getattr(self._conf, "disable_includes", []), repo.id) else repo.includepkgs,
        )

    def match(self, patterns, packages):
        # type: (list[str], list[Any]) -> Iterator[tuple[str, list[Any]]]
        spellings = yum.packages.buildPkgRefDict(packages, casematch=False) if patterns else {}
        for pattern in patterns:
            unused = dict(spellings)  # parsePackages removes the entries that it matches.
            exact, globbed, _unmatched = yum.packages.parsePackages(
                packages, [pattern], unique="repo-pkgkey", pkgdict=unused
            )
            yield yum.misc.to_unicode(pattern), exact + globbed

    def outranked(self, packages):
        # type: (list[Any]) -> list[Any]
        return self._hidden_by(self._priorities, packages)

    def locked_out(self, packages):
        # type: (list[Any]) -> list[Any]
        try:
            return self._hidden_by(self._versionlock, packages)
        except yum.plugins.PluginYumExit:
            raise refused("yum", "the locklist that versionlock.conf names")
        finally:
            self._base.closeRpmDB()  # With follow_obsoletes, the plugin opens it again.

    def unfinished_transactions(self):
        # type: () -> int
        return len(yum.misc.find_unfinished_transactions(self._host_state))

    def _read_repos(self):
        # type: () -> Any
        read_file = self._base.getReposFromConfigFile

        def read_or_name_file(path, *arguments, **keywords):
            # type: (str, *Any, **Any) -> None
            refuse_pipe(path)
            try:
                read_file(path, *arguments, **keywords)
            except yum.Errors.ConfigError:
                raise refused("yum", yum.misc.to_unicode(path))

        self._base.getReposFromConfigFile = read_or_name_file
        return self._base.repos

    def _load_plugin(self, name):
        # type: (str) -> Any
        """Load one plugin apart from the other and from yum's own run, to learn what it alone hides."""
        try:
            return yum.plugins.YumPlugins(
                self._base,
                self.plugin_folders,
                types=(yum.plugins.TYPE_CORE,),
                pluginconfpath=self._conf.pluginconfpath,
                disabled=plugins_other_than(name, self.plugin_folders),
            )
        except (yum.Errors.YumBaseError, ValueError):
            raise refused("yum", "%s.conf in %s" % (name, " or ".join(self._conf.pluginconfpath)))

    def _seed(self, repo, wanted):
        # type: (Any, Any) -> None
        """Copy the host's package list if it is current.

        Its repomd.xml is not copied, because yum would fall back on it.
        """
        host_cache = self.host_cache(repo)
        packed = os.path.join(host_cache, os.path.basename(wanted.location[1]))
        algorithm, checksum = wanted.checksum
        if os.path.isfile(packed) and yum.misc.checksum(algorithm, packed) == checksum:
            # These must be copies, because yum changes the files in place. They keep their times, by which yum pairs
            # them.
            shutil.copy2(packed, repo.cachedir)
            for unpacked in glob.glob(os.path.join(host_cache, "gen", "primary*")):
                shutil.copy2(unpacked, os.path.join(repo.cachedir, "gen"))

    def _hidden_by(self, plugin, packages):
        # type: (Any, list[Any]) -> list[Any]
        """Run a plugin on a sack that holds no other builds of these packages' names."""
        sack = self._base.pkgSack
        names = sorted({package.name for package in packages})
        for package in without(sack.searchNames(names), packages):
            sack.delPackage(package)
        plugin.run("exclude")
        return without(packages, sack.searchNames(names))


def _do_nothing(*_arguments):
    # type: (*Any) -> None
    pass


def _lifts(sections, section):
    # type: (list[str], str) -> bool
    return "all" in sections or section in sections

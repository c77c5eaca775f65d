"""A stand-in for the part of yum 3.4's API that the package probe uses. Python 2.7.

It keeps the habits of yum that the probe must guard against: it opens a log, writes to its cache and state folders,
loads every enabled plugin, trusts a warm cache, retries, skips unavailable repositories in silence, and keeps the rpm
database open.
"""

import glob
import logging
import os
import sys
from argparse import Namespace

from . import Errors, config, misc, packages, parser, plugins  # noqa: F401
from .grabber import default_grabber
from .repos import Repository, RepoStorage
from .rpmsack import RpmDatabase


class YumBase(object):
    def __init__(self):
        self.preconf = Namespace(fn="/etc/yum/yum.conf", init_plugins=True)
        self.rpmdb = RpmDatabase()
        self._conf = self._repos = self._sack = self._plugins = None

    @property
    def conf(self):
        if self._conf is None:
            path = self.preconf.fn if os.path.exists(self.preconf.fn) else "/etc/yum.conf"
            self._conf = conf = config.read_main(path, self.rpmdb)
            self.closeRpmDB()
            default_grabber.opts.timedhosts = os.path.join(conf.cachedir, "timedhosts")
            self.doLoggingSetup()
            self.doFileLogSetup(os.geteuid(), conf.logfile)
            if self.preconf.init_plugins and conf.plugins:
                self._plugins = plugins.YumPlugins(self, conf.pluginpath, pluginconfpath=conf.pluginconfpath)
        return self._conf

    @property
    def repos(self):
        if self._repos is None:
            self._repos = RepoStorage()
            self.getReposFromConfigFile(self.conf.config_file_path)
            for folder in self.conf.reposdir:
                for path in sorted(glob.glob(os.path.join(folder, "*.repo"))):
                    self.getReposFromConfigFile(path)
        return self._repos

    @property
    def pkgSack(self):
        if self._sack is None:
            self.repos.populateSack(self.repos.listEnabled())
            self._sack = self.repos.pkgSack
            self.excludePackages()
            for repo in self.repos.listEnabled():
                self.includePackages(repo)
                self.excludePackages(repo)
            if self._plugins:
                self._plugins.run("exclude")
        return self._sack

    def closeRpmDB(self):
        self.rpmdb.close()

    def doLoggingSetup(self):
        logging.getLogger("yum").addHandler(logging.StreamHandler(sys.stderr))

    def doFileLogSetup(self, uid, logfile):
        open(logfile, "a").close()

    def getReposFromConfigFile(self, path):
        sections = config.read_file(path, self.conf.yumvar)
        for section in sections.sections():
            if section != "main" and section not in self._repos.repos:
                try:
                    repo = self.readRepoConfig(sections, section)
                    repo.repofile = path
                    self._repos.add(repo)
                except Errors.ConfigError as error:
                    logging.getLogger("yum").warning(error.value)

    def readRepoConfig(self, sections, section):
        try:
            return Repository(section, dict(config.repo_options(sections, section, self.conf), cfg=sections), self.conf)
        except ValueError as error:
            raise Errors.ConfigError("Repository %s has a bad option: %s" % (section, error))

    def excludePackages(self, repo=None):
        if not {"all", repo.id if repo else "main"}.intersection(self.conf.disable_excludes):
            for package in self._sack.matching((repo or self.conf).exclude, repo):
                self._sack.delPackage(package)

    def includePackages(self, repo):
        if repo.includepkgs:
            included = set(self._sack.matching(repo.includepkgs, repo))
            for package in self._sack.returnPackages(repo):
                if package not in included:
                    self._sack.delPackage(package)

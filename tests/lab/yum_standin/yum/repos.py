"""Repositories and their cache, laid out as yum's is."""

import fnmatch
import hashlib
import logging
import os
import sqlite3
import time
from argparse import Namespace
from xml.etree import cElementTree

from . import misc
from .Errors import RepoError
from .grabber import GrabError, grab
from .packages import Package
from .sacks import PackageSack

_FRESH_FOR_SECONDS = 6 * 3600
_REPOMD = "{http://linux.duke.edu/metadata/repo}"
_PRIMARY = "{http://linux.duke.edu/metadata/common}"


class RepoStorage(object):
    def __init__(self):
        self.repos = {}
        self.pkgSack = PackageSack()

    def add(self, repo):
        self.repos[repo.id] = repo

    def findRepos(self, pattern):
        return [repo for repo in self.repos.values() if fnmatch.fnmatchcase(repo.id, pattern)]

    def listEnabled(self):
        return [repo for _, repo in sorted(self.repos.items()) if repo.enabled]

    def populateSack(self, which):
        for repo in which:
            if repo.mediaid and not repo.baseurl and not repo.mirrorlist:
                repo.disable()
                continue
            try:
                if repo.id not in self.pkgSack.by_repo:
                    self.pkgSack.by_repo[repo.id] = repo.read_packages()
            except RepoError:
                if not repo.skip_if_unavailable:
                    raise
                repo.disable()


class RepoMD(object):
    def __init__(self, text):
        self.repoData = {}
        for data in cElementTree.fromstring(text).iter(_REPOMD + "data"):
            checksum = data.find(_REPOMD + "checksum")
            location = (None, data.find(_REPOMD + "location").get("href"))
            self.repoData[data.get("type")] = Namespace(
                location=location, checksum=(checksum.get("type"), checksum.text)
            )

    def getData(self, kind):
        if kind not in self.repoData:
            raise RepoError("The repository has no %s" % kind)
        return self.repoData[kind]


class Repository(object):
    def __init__(self, repo_id, options, conf):
        self.__dict__.update(options)
        self.id = repo_id
        self.cache = 0
        self.base_persistdir = conf._repos_persistdir
        self._folder = os.path.join(conf.cachedir, repo_id)
        self._repomd = self._urls = None

    def enable(self):
        self.enabled = True

    def disable(self):
        self.enabled = False

    @property
    def cachedir(self):
        for folder in (os.path.join(self._folder, "gen"), os.path.join(self.base_persistdir, self.id)):
            if not os.path.isdir(folder):
                os.makedirs(folder)
        return self._folder

    @property
    def repoXML(self):
        if self._repomd is None:
            path = os.path.join(self.cachedir, "repomd.xml")
            cached = os.path.exists(path)
            if not cached or not (self.cache or time.time() - os.path.getmtime(path) < _FRESH_FOR_SECONDS):
                try:
                    self._download("repodata/repomd.xml", path, _is_xml)
                except RepoError:
                    if not cached:
                        raise
            with open(path) as stream:
                self._repomd = RepoMD(stream.read())
        return self._repomd

    def _check_db_version(self, kind):
        return kind in self.repoXML.repoData

    def retrieveMD(self, kind):
        data = self.repoXML.getData(kind)
        algorithm, checksum = data.checksum
        path = os.path.join(self.cachedir, os.path.basename(data.location[1]))
        if not os.path.exists(path) or misc.checksum(algorithm, path) != checksum:
            self._download(data.location[1], path, lambda body: hashlib.new(algorithm, body).hexdigest() == checksum)
        return path

    def read_packages(self):
        if self._check_db_version("primary_db"):
            database = sqlite3.connect(self._unpack("primary_db", "primary_db.sqlite"))
            database.text_factory = str
            rows = database.execute("select name, arch, epoch, version, release from packages")
        else:
            rows = map(_pkgtup, cElementTree.parse(self._unpack("primary", "primary.xml")).getroot())
        return [package for package in (Package(self.id, row) for row in rows) if package.fits_this_machine()]

    def _unpack(self, kind, name):
        return misc.repo_gen_decompress(self.retrieveMD(kind), name)

    def _mirrors(self):
        if self._urls is None:
            self._urls = list(self.baseurl)
            try:
                lines = grab(self.mirrorlist, self).splitlines() if self.mirrorlist else []
                self._urls += [line.strip() for line in lines if "://" in line and not line.startswith("#")]
            except GrabError as error:
                logging.getLogger("yum").error("No mirrorlist at %s : %s", self.mirrorlist, error)
        if not self._urls:
            raise RepoError("There is no valid baseurl")
        return self._urls

    def _download(self, relative, path, is_sound):
        if self.cache:
            raise RepoError("Only the cache may be used, and it lacks %s" % relative)
        failures = []
        for mirror in self._mirrors():
            url = "%s/%s" % (mirror.rstrip("/"), relative)
            try:
                body = self._grab_with_retries(url)
                if not is_sound(body):
                    raise GrabError("The file is damaged")
            except GrabError as error:
                failures.append("%s: %s" % (url, error))
            else:
                with open(path, "wb") as stream:
                    return stream.write(body)
        raise RepoError("\n".join(failures))

    def _grab_with_retries(self, url):
        for _ in range(self.retries - 1):
            try:
                return grab(url, self)
            except GrabError as error:
                if not error.worth_retrying:
                    raise
        return grab(url, self)


def _is_xml(text):
    try:
        return cElementTree.fromstring(text) is not None
    except SyntaxError:
        return False


def _pkgtup(element):
    version = element.find(_PRIMARY + "version")
    name, arch = element.findtext(_PRIMARY + "name"), element.findtext(_PRIMARY + "arch")
    return name, arch, version.get("epoch"), version.get("ver"), version.get("rel")

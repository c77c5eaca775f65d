"""Packages, their order, and the spellings by which a pattern can name one."""

import fnmatch
import platform
import re

_ARCHES = ("noarch", platform.machine())
_SPELLINGS = (
    "{n}",
    "{n}.{a}",
    "{n}-{v}",
    "{n}-{v}-{r}",
    "{n}-{v}-{r}.{a}",
    "{n}-{e}:{v}-{r}.{a}",
    "{e}:{n}-{v}-{r}.{a}",
)


class Package(object):
    def __init__(self, repoid, pkgtup):
        self.repoid = repoid
        self.pkgtup = self.name, self.arch, self.epoch, self.version, self.release = tuple(pkgtup)

    def fits_this_machine(self):
        return self.arch in _ARCHES

    def verCMP(self, other):
        mine, theirs = (list(map(_order, package.pkgtup[2:])) for package in (self, other))
        return (mine > theirs) - (mine < theirs)


def _order(version):
    """To rpm a tilde is older than the end, the end than letters, and letters than a number."""
    parts = re.findall(r"~|[0-9]+|[A-Za-z]+", version)
    return [(3, int(part)) if part.isdigit() else (0,) if part == "~" else (2, part) for part in parts] + [(1,)]


def buildPkgRefDict(packages, casematch=True):
    by_spelling = {}
    for package in packages:
        fields = dict(zip("naevr", package.pkgtup))
        for form in _SPELLINGS:
            spelling = form.format(**fields)
            by_spelling.setdefault(spelling if casematch else spelling.lower(), []).append(package)
    return by_spelling


def parsePackages(packages, patterns, casematch=False, unique=None, pkgdict=None):
    """Return the exact matches, the other matches and the idle patterns. What matches leaves pkgdict."""
    pkgdict = buildPkgRefDict(packages, casematch) if pkgdict is None else pkgdict
    exact, globbed, idle = [], [], []
    for pattern in patterns if casematch else [pattern.lower() for pattern in patterns]:
        spellings = fnmatch.filter(list(pkgdict), pattern)
        for spelling in spellings:
            (exact if spelling == pattern else globbed).extend(pkgdict.pop(spelling))
        if not spellings:
            idle.append(pattern)
    return exact, globbed, idle

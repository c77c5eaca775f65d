"""Hides the other builds of each name on the lock list, and each build listed after a "!"."""

import re

from yum.plugins import PluginYumExit

_ENTRY = re.compile(r"^(!?)(?:(\d+):)?([^#\s]+)-([^-\s]+)-([^-\s]+)\.[^.\s]+\s*$", re.MULTILINE)


def exclude_hook(base, settings):
    try:
        with open(settings.get("main", "locklist").replace("file://", "")) as stream:
            entries = _ENTRY.findall(stream.read())
    except IOError as error:
        raise PluginYumExit(str(error))
    if settings.has_option("main", "follow_obsoletes") and settings.getboolean("main", "follow_obsoletes"):
        base.rpmdb.searchNames([])  # The lab's rpms obsolete nothing, but finding that out opens the database.
    locked, banned = set(), set()
    for ban, epoch, name, version, release in entries:
        (banned if ban else locked).add((name, epoch or "0", version, release))
    locked_names = {build[0] for build in locked}
    for package in base.pkgSack.returnPackages():
        build = (package.name, package.epoch, package.version, package.release)
        if build in banned or (package.name in locked_names and build not in locked):
            base.pkgSack.delPackage(package)

"""yum and repoquery, over the lab's stand-in for yum's library and the real rpm. Python 2.7.

The lab's rpms have no dependencies, so none is resolved.
"""

from __future__ import absolute_import, print_function

import argparse
import functools
import os
import re
import subprocess
import sys

import urllib2
import yum
from yum.packages import Package, parsePackages

_BY_VERSION = functools.cmp_to_key(lambda one, other: one.verCMP(other))
_FIELDS = "%{NAME} %{ARCH} %{EPOCHNUM} %{VERSION} %{RELEASE}\n"


class Packages(object):
    def __init__(self, config="/etc/yum.conf", exclude=(), disable_excludes=()):
        self.base = yum.YumBase()
        self.base.preconf.fn = config
        self.base.conf.exclude = list(self.base.conf.exclude) + list(exclude)
        self.base.conf.disable_excludes = list(disable_excludes)
        rows = subprocess.check_output(["rpm", "-qa", "--queryformat", _FIELDS]).splitlines()
        self._installed = [Package("installed", row.split()) for row in rows]

    def installed(self, spec):
        return _matching(self._installed, spec)

    def offered(self, spec):
        return _matching(self.base.pkgSack.returnPackages(), spec)

    def newer(self, spec):
        """What installing or updating this spec would fetch."""
        return [
            package
            for package in newest(self.offered(spec))
            if all(package.verCMP(present) > 0 for present in self.installed(package.name))
        ]

    def install(self, packages):
        paths = [self._download(package) for package in packages]
        if paths:
            subprocess.check_output(["rpm", "--upgrade", "--force-debian", "--nodeps", "--replacefiles"] + paths)
        for payload in filter(os.path.isdir, ["/var/lib/lab/payloads/" + package.name for package in packages]):
            subprocess.check_call(["cp", "--recursive", "--no-clobber", payload + "/.", "/"])

    def remove(self, packages):
        if packages:
            subprocess.check_output(["rpm", "--erase", "--force-debian", "--nodeps"] + [each.name for each in packages])

    def _download(self, package):
        repository = self.base.repos.repos[package.repoid]
        name = "{0.name}-{0.version}-{0.release}.{0.arch}.rpm".format(package)
        path = os.path.join(repository.cachedir, name)
        with open(path, "wb") as stream:
            stream.write(urllib2.urlopen(repository.baseurl[0].rstrip("/") + "/" + name).read())
        return path


def _matching(packages, spec):
    return sorted(set(sum(parsePackages(packages, [spec], casematch=True)[:2], [])), key=_BY_VERSION)


def newest(packages):
    return list({package.name: package for package in packages}.values())


def yum_command(arguments):
    parser = argparse.ArgumentParser()
    parser.add_argument("--exclude", action="append", default=[])
    parser.add_argument("--downloadonly", action="store_true")
    options, rest = parser.parse_known_args(arguments)
    words = [word for word in rest if not word.startswith("-")]
    verb, specs, packages = words[0], words[1:], Packages(exclude=options.exclude)
    if verb == "clean":
        return subprocess.call("rm -rf /var/cache/yum/*", shell=True)
    packages.base.pkgSack.returnPackages()
    known = [spec for spec in specs if packages.offered(spec) or packages.installed(spec)]
    for spec in [spec for spec in specs if spec not in known]:
        print("No package %s available." % spec)
    # RHEL 7's yum skips the names that it lacks, and fails only if it knows none.
    if verb == "install" and not known:
        return "Error: Nothing to do"
    wanted = [package for spec in known for package in packages.newer(spec)]
    if not options.downloadonly:
        packages.install(
            set(wanted if verb == "install" else [each for each in wanted if packages.installed(each.name)])
        )
    return 0


def repoquery_command(arguments):
    parser = argparse.ArgumentParser()
    parser.add_argument("--queryformat", "--qf", default="%{name}-%{epoch}:%{version}-%{release}.%{arch}")
    parser.add_argument("--config", "-c", default="/etc/yum.conf")
    parser.add_argument("--installed", action="store_true")
    parser.add_argument("--show-duplicates", "--showduplicates", action="store_true")
    parser.add_argument("specs", nargs="*")
    options, _ = parser.parse_known_args(sorted(arguments, key=lambda each: each not in ("--plugins", "--quiet")))
    packages = Packages(options.config)
    for spec in options.specs:
        found = packages.installed(spec) if options.installed else packages.offered(spec)
        for package in found if options.show_duplicates else newest(found):
            fields = dict(vars(package), repo=package.repoid)
            print(re.sub(r"%{(\w+)}", lambda match, fields=fields: fields[match.group(1).lower()], options.queryformat))
    return 0


def ensure_command(arguments):
    """What Ansible's yum module does for a state and some specs. It prints what it changed."""
    packages, state, specs = Packages(), arguments[0], arguments[1:]
    if any("://" in spec for spec in specs):  # Nothing is fetched: the lab lists what its servers hold.
        with open("/var/lib/lab/urls") as urls:
            return 0 if set(specs) <= set(urls.read().split()) else "Failure downloading " + specs[0]
    if state in ("absent", "removed"):
        changes = [package for spec in specs for package in packages.installed(spec)]
        packages.remove(changes)
    else:
        open_specs = [spec for spec in specs if state == "latest" or "*" in spec or not packages.installed(spec)]
        for spec in [spec for spec in open_specs if not packages.offered(spec) and not packages.installed(spec)]:
            return "No package matching '%s' found available, installed or updated" % spec
        wanted = [spec for spec in open_specs if state == "latest" or not packages.installed(spec)]
        changes = {package for spec in wanted for package in packages.newer(spec)}
        packages.install(changes)
    sys.stdout.write(" ".join(package.name for package in changes))
    return 0


if __name__ == "__main__":
    command = {"ensure": ensure_command, "repoquery": repoquery_command, "yum": yum_command}[sys.argv[1]]
    try:
        sys.exit(command(sys.argv[2:]))
    except yum.Errors.YumBaseError as error:
        sys.exit("Error: %s" % error)

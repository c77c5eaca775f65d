# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The steps that change what yum offers, and what it has installed."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import fnmatch
import re

from ._checked_state import OPENSHIFT_RPMS
from ._file_steps import existing
from ._machine import Refused, text_of
from ._step import EXCLUDES, PACKAGES, REPOSITORIES, FileStep, SettingStep
from ._yum_conf import YumFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ._machine import Machine  # noqa: F401


class ExcludesStep(FileStep):
    """``path`` is the package manager's configuration."""

    order = EXCLUDES
    harmless_line = r"[ \t#;]*exclude[ \t]*[=:]"

    def edit(self, content, machine):
        # type: (bytes | None, Machine) -> bytes
        config = YumFile(existing(content, self.path), "main")
        return config.with_excludes(self.patterns(config.excludes_of_every_line()))

    def patterns(self, present):
        # type: (list[str]) -> list[str]
        return present


class TidyExcludes(ExcludesStep):
    """Every package that an exclude option names stays excluded."""

    title = "Rewrite the exclude line"

    def __init__(self, path):
        # type: (str) -> None
        self.path = path

    def words(self):
        # type: () -> str
        return "Rewrite the exclude line of %s in the excluders' form" % self.path


class PutExcluderBack(ExcludesStep):
    """Restores an excluder's patterns.

    Its own script would edit the file outside the journal, or write into a comment.
    """

    title = "Put an excluder back"
    protects_openshift = True

    def __init__(self, name, path):
        # type: (str, str) -> None
        self.name, self.path = name, path

    def words(self):
        # type: () -> str
        return "Put back " + self.name

    def patterns(self, present):
        # type: (list[str]) -> list[str]
        names = re.search(r'(?m)^PACKAGE_LIST="([ !#-~]+)"', text_of("/usr/sbin/" + self.name))
        if not names:
            raise Refused("/usr/sbin/%s is missing, or lists no packages. Reinstall that rpm." % self.name)
        return [name for name in names.group(1).split() if name not in present] + present


class RemoveExclude(ExcludesStep):
    order = REPOSITORIES
    title = "Stop excluding a package"

    def __init__(self, path, pattern):
        # type: (str, str) -> None
        self.path, self.pattern = path, pattern

    @property
    def exposes_openshift(self):  # type: ignore[override]
        # type: () -> bool
        return bool(fnmatch.filter(OPENSHIFT_RPMS, self.pattern))

    def words(self):
        # type: () -> str
        return "Stop excluding %s in %s" % (self.pattern, self.path)

    def patterns(self, present):
        # type: (list[str]) -> list[str]
        return [each for each in present if each != self.pattern]


class SwitchRepository(FileStep, SettingStep):
    """``manager`` is yum, dnf or subscription-manager. Without the path of a file to edit, its command is used."""

    order = REPOSITORIES
    title = "Switch a repository"
    harmless_line = r"enabled[ \t]*[=:][ \t]*\w+\s*$"
    is_reversible = True

    def __init__(self, repository, enabled, manager, path=None):
        # type: (str, bool, str, Any) -> None
        self.repository, self.enabled, self.manager, self.path = repository, enabled, manager, path

    @property
    def edits_file(self):
        # type: () -> bool
        return bool(self.path)

    @property
    def exposes_openshift(self):  # type: ignore[override]
        # type: () -> bool
        return self.enabled and self.repository not in ("extras", "rhel-7-server-extras-rpms")

    @property
    def wanted(self):
        # type: () -> Any
        return self.enabled

    def words(self):
        # type: () -> str
        return "%s %s" % ("Enable" if self.enabled else "Disable", self.repository)

    def edit(self, content, machine):
        # type: (bytes | None, Machine) -> bytes
        content = existing(content, self.path)
        repository = YumFile(content, self.repository)
        if repository.is_enabled() == self.enabled:
            return content
        return repository.with_value("enabled", "%d" % self.enabled)

    def read(self, machine):
        # type: (Machine) -> bool
        if self.manager == "subscription-manager":
            return self.repository in machine.run(self.manager, "repos", "--list-enabled").split()
        query = ["dnf", "config-manager", "--dump"] if self.manager == "dnf" else ["yum-config-manager"]
        return bool(re.search(r"(?m)^enabled = (1|True)$", machine.run(*(query + [self.repository]))))

    def write(self, machine, value):
        # type: (Machine, bool) -> None
        machine.run(*self.command(value))

    def command(self, enabled):
        # type: (bool) -> list[str]
        verb = "enable" if enabled else "disable"
        return {
            "subscription-manager": ["subscription-manager", "repos", "--%s=%s" % (verb, self.repository)],
            "dnf": ["dnf", "config-manager", "--set-%sd" % verb, self.repository],
            "yum": ["yum-config-manager", "--" + verb, self.repository],
        }[self.manager]


class InstallPackage(SettingStep):
    """``manager`` is yum or dnf."""

    order = PACKAGES
    title = "Install a package"

    def __init__(self, name, manager, latest=False):
        # type: (str, str, bool) -> None
        self.name, self.manager, self.latest = name, manager, latest

    @property
    def happens_once(self):  # type: ignore[override]
        # type: () -> bool
        return self.latest

    def words(self):
        # type: () -> str
        return "%s %s" % ("Update" if self.latest else "Install", self.name)

    def read(self, machine):
        # type: (Machine) -> bool
        return machine.ask("rpm", "--query", "--whatprovides", self.name)[0] == 0

    def write(self, machine, value):
        # type: (Machine, bool) -> None
        machine.run(self.manager, "-y", "update" if self.read(machine) else "install", self.name)

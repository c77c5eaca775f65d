# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The steps that change a host's services, its name or a label."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ._step import EDITS, OBJECTS, SERVICES, UNITS, SettingStep, Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ._machine import Machine  # noqa: F401


class SetSelinuxType(SettingStep):
    order = EDITS
    title = "Label a folder"
    is_reversible = True

    def __init__(self, path, type):
        # type: (str, str) -> None
        self.path, self.type = path, type

    @property
    def wanted(self):
        # type: () -> Any
        return self.type

    def words(self):
        # type: () -> str
        return "Label %s as %s" % (self.path, self.type)

    def read(self, machine):
        # type: (Machine) -> str
        return "".join(machine.run("stat", "-L", "-c", "%C", self.path).split(":")[2:3])

    def write(self, machine, value):
        # type: (Machine, str) -> None
        machine.run("chcon", "-t", value, self.path)


class UnmaskService(SettingStep):
    order = UNITS
    title = "Unmask a service"

    def __init__(self, unit):
        # type: (str) -> None
        self.unit = unit

    def words(self):
        # type: () -> str
        return "Unmask " + self.unit

    def read(self, machine):
        # type: (Machine) -> bool
        return "masked" not in machine.ask("systemctl", "is-enabled", self.unit)[1]

    def write(self, machine, value):
        # type: (Machine, bool) -> None
        machine.run("systemctl", "unmask", self.unit)


class SetHostname(SettingStep):
    order = UNITS
    title = "Give the host its Node's name"

    def __init__(self, name):
        # type: (str) -> None
        self.name = name

    @property
    def wanted(self):
        # type: () -> Any
        return self.name

    def words(self):
        # type: () -> str
        return "Set the hostname to " + self.name

    def read(self, machine):
        # type: (Machine) -> str
        return machine.run("uname", "-n").strip()

    def write(self, machine, value):
        # type: (Machine, str) -> None
        machine.run("hostnamectl", "set-hostname", value)


class StartService(SettingStep):
    order = SERVICES
    title = "Start a service"

    def __init__(self, unit, enabled=False):
        # type: (str, bool) -> None
        """With ``enabled``, the service also starts at boot."""
        self.unit, self.enabled = unit, enabled

    def words(self):
        # type: () -> str
        return "%s %s" % ("Enable and start" if self.enabled else "Start", self.unit)

    def read(self, machine):
        # type: (Machine) -> bool
        questions = ["is-active"] + ["is-enabled"] * self.enabled
        return all(machine.ask("systemctl", question, self.unit)[0] == 0 for question in questions)

    def write(self, machine, value):
        # type: (Machine, bool) -> None
        for verb in ["enable"] * self.enabled + ["start"]:
            machine.run("systemctl", verb, self.unit)


class RestartService(SettingStep):
    order = SERVICES
    title = "Restart a service"
    happens_once = True

    def __init__(self, unit):
        # type: (str) -> None
        self.unit = unit

    def words(self):
        # type: () -> str
        return "Restart " + self.unit

    def write(self, machine, value):
        # type: (Machine, bool) -> None
        machine.run("systemctl", "restart", self.unit)


class RefreshFacts(Step):
    """Ansible's own setup module takes this step, which replaces the facts that the controller has cached."""

    order = OBJECTS

    def words(self):
        # type: () -> str
        return "Gather the facts anew"

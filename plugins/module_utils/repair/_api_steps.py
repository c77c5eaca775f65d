# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The steps that change the API's objects, through a master's oc."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import json

from ._step import IN_API, OBJECTS, SettingStep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Mapping  # noqa: F401

    from ._machine import Machine  # noqa: F401


class PatchObject(SettingStep):
    where = IN_API
    order = OBJECTS
    title = "Patch an object"
    is_reversible = True

    def __init__(self, resource, name, field, value):
        # type: (str, str, list[str], Any) -> None
        """``field`` has the keys that lead to the value. A value of None removes the field."""
        self.resource, self.name, self.field, self.value = resource, name, field, value

    @property
    def wanted(self):
        # type: () -> Any
        return self.value or None  # The API leaves out what is false.

    def words(self):
        # type: () -> str
        if self.value is None:
            return "Remove %s from the %s %s" % (self.field[-1], self.resource, self.name)
        return "Set %s to %s in the %s %s" % (self.field[-1], json.dumps(self.value), self.resource, self.name)

    def read(self, machine):
        # type: (Machine) -> Any
        found = json.loads(machine.oc("get", self.resource, self.name, "-o", "json"))
        for key in self.field:
            found = (found or {}).get(key)
        return found

    def write(self, machine, value):
        # type: (Machine, Any) -> None
        for key in reversed(self.field):
            value = {key: value}
        machine.oc("patch", self.resource, self.name, "-p", json.dumps(value))


class CreateObject(SettingStep):
    where = IN_API
    order = OBJECTS
    title = "Create an object"

    def __init__(self, resource, manifest):
        # type: (str, Mapping[str, Any]) -> None
        self.resource, self.manifest = resource, manifest

    def words(self):
        # type: () -> str
        return "Create the %s %s" % (self.resource, self.manifest["metadata"]["name"])

    def read(self, machine):
        # type: (Machine) -> bool
        names = machine.oc("get", self.resource, "-o", "jsonpath={.items[*].metadata.name}")
        return self.manifest["metadata"]["name"] in names.split()

    def write(self, machine, value):
        # type: (Machine, bool) -> None
        machine.oc("create", "-f", "-", stdin=json.dumps(self.manifest))

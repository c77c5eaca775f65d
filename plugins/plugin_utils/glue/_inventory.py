# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Reads from Ansible what the judge asks for, and turns it into plain JSON."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import numbers
import re

from ansible import constants
from ansible.release import __version__ as ansible_version
from ansible.template import Templar

from ._bridge import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable  # noqa: F401

_TEXT = type(b"".decode("ascii"))
_FACTS = {
    "machine_id": ("machine_id",),
    "nodename": ("nodename",),
    "fqdn": ("fqdn",),
    "address": ("default_ipv4", "address"),
}
# The upgrade gathers facts before it reads a variable, so variables may refer to them. The judge fills these in.
_FACT_MARKS = {
    "ansible_nodename": "<fact:nodename>",
    "ansible_hostname": "<fact:hostname>",
    "ansible_fqdn": "<fact:fqdn>",
    "ansible_default_ipv4": {"address": "<fact:address>"},
}


def plain(value):
    # type: (Any) -> Any
    """Strip Ansible's wrappers: vaulted, tagged, unsafe and lazy values."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if hasattr(value, "keys"):
        return dict((plain(key), plain(value[key])) for key in value)
    if isinstance(value, (list, tuple, set)):
        return [plain(item) for item in value]
    return value.decode("utf-8", "replace") if isinstance(value, bytes) else "".join([_TEXT(value), ""])


class Unreadable(Exception):
    """The cause, in words that never quote the value."""


class Scope:
    """One host's variables, templated on demand."""

    def __init__(self, loader, variables):
        # type: (Any, dict[str, Any]) -> None
        self.raw = variables
        self._loader = loader
        self._templar = None  # type: Any

    def value(self, name):
        # type: (str) -> Any
        raw = self.raw[name]
        if isinstance(raw, (numbers.Real, _TEXT, str)) and "{" not in "%s" % (raw,):
            return plain(raw)
        if self._templar is None:
            self._templar = Templar(loader=self._loader, variables=dict(_FACT_MARKS, **self.raw))
        try:
            return plain(self._templar.template(raw))
        except Exception as error:  # Filters and lookups raise what they like.
            raise Unreadable(_cause(error))


def _cause(error):
    # type: (Exception) -> str
    text = "%s %s" % (type(error).__name__, error)
    if re.search("(?i)vault|decrypt", text):
        return "it is vaulted, and no password opens it"
    undefined = re.search(r"'(\w+)' is undefined|has no attribute '(\w+)'", text)
    return (
        "it refers to %s, which is undefined" % (undefined.group(1) or undefined.group(2))
        if undefined
        else "its template fails"
    )


class Inventory:
    def __init__(self, loader, task_vars):
        # type: (Any, dict[str, Any]) -> None
        self._loader = loader
        self._task_vars = task_vars

    def scope(self, host):
        # type: (str) -> Scope
        hostvars = self._task_vars["hostvars"]
        # Indexing hostvars would hide an undefined variable, and before Ansible 2.5 would template them all.
        return Scope(self._loader, dict(hostvars.raw_get(host), hostvars=hostvars))

    def settings(self, options):
        # type: (Iterable[str]) -> dict[str, Any]
        """The task's preflight_* variables. The first master's fill the gaps, as the task may run on any host."""
        masters = self._task_vars["groups"].get("masters", [])[:1]
        settings = {}
        for scope in [self.scope(master) for master in masters] + [Scope(self._loader, self._task_vars)]:
            for option in [option for option in options if "preflight_" + option in scope.raw]:
                try:
                    settings[option] = scope.value("preflight_" + option)
                except Unreadable as cause:
                    raise Refusal("preflight_%s cannot be read: %s." % (option, cause))
        return without_unset(settings)

    def controller(self):
        # type: () -> dict[str, Any]
        variables = self._task_vars
        sources = variables.get("ansible_inventory_sources") or [variables.get("inventory_file")]
        return {
            "ansible_version": ansible_version,
            "gathering": plain(constants.DEFAULT_GATHERING),
            "inventory_sources": [plain(source) for source in sources if source],
        }

    def describe(self, needs, only=None):
        # type: (dict[str, Any], str | None) -> dict[str, Any]
        """The cluster's groups and its hosts' variables: of every host, or of one and the first master."""
        groups = dict(
            (group, plain(self._task_vars["groups"][group]))
            for group in needs["groups"]
            if group in self._task_vars["groups"]
        )
        names = (
            [only] + groups.get("masters", [])[:1] if only else [name for hosts in groups.values() for name in hosts]
        )
        wanted = _Wanted(needs)
        return {
            "groups": groups,
            "hosts": dict((name, _entry(self.scope(name), wanted)) for name in sorted(set(names))),
        }


def without_unset(settings):
    # type: (dict[str, Any]) -> dict[str, Any]
    return dict((name, value) for name, value in settings.items() if value not in (None, ""))


class _Wanted(dict):
    """Maps a variable's name to "read", "noted" or None. Hosts share most names, so each is matched once."""

    def __init__(self, needs):
        # type: (dict[str, Any]) -> None
        super(_Wanted, self).__init__()
        self._needs = needs

    def __missing__(self, name):
        # type: (str) -> str | None
        how = self[name] = next((how for how in ("read", "noted") if re.match(self._needs[how], "%s" % name)), None)
        return how


def _entry(scope, wanted):
    # type: (Scope, _Wanted) -> dict[str, Any]
    variables, unreadable = {}, {}
    for name in [name for name in scope.raw if wanted[name]]:
        try:
            variables[plain(name)] = scope.value(name) if wanted[name] == "read" else True
        except Unreadable as cause:
            unreadable[plain(name)] = str(cause)
    extras = {"unreadable": unreadable, "cached_facts": _cached_facts(scope.raw)}
    return dict(((key, value) for key, value in extras.items() if value), variables=variables)


def _cached_facts(variables):
    # type: (dict[str, Any]) -> dict[str, Any]
    """The pre-flight gathers nothing, so any fact that a host has comes from Ansible's cache."""
    facts, found = variables.get("ansible_facts") or {}, {}
    for name, path in _FACTS.items():
        value = facts.get(path[0]) if facts else variables.get("ansible_" + path[0])
        for key in path[1:]:
            value = (value or {}).get(key)
        if value:
            found[name] = plain(value)
    return found

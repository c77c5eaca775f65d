# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Compares the inventory as Ansible reads it before and after a patch, and objects to whatever was not intended."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import json

from ._steps import ADD, LOCALHOST, MOVE, REMOVE, SET, UNORDERED_GROUP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable, Iterator  # noqa: F401

    from ._steps import Step  # noqa: F401

_ABSENT = object()


def objections(before, after, steps):
    # type: (Any, Any, Iterable[Step]) -> dict[Step, str]
    """Why each of these steps cannot be offered. Empty if the patch does what they ask and nothing else.

    `before` and `after` are readings: see glue/_readings.py.
    """
    steps = list(steps)
    proof = _Proof(before, after, steps)
    found = dict((step, reason) for step in steps for reason in [proof.unmet(step)] if reason)
    causes = {}  # type: dict[Any, str]
    for cause, reason in proof.side_effects():
        causes.setdefault(cause, reason)
    for step in steps:
        for cause in [cause for cause in _causes_of(step) if cause in causes]:
            found.setdefault(step, causes[cause])
    if causes and not found:  # If no step can be blamed, no part of the patch can be trusted.
        return dict.fromkeys(steps, min(causes.values()))
    return found


def _causes_of(step):
    # type: (Step) -> list[Any]
    if step.kind in (ADD, MOVE):
        return [("host", step.host), ("group", step.group), ("group", step.old_group)]
    return [("variable", step.name), ("variable", step.name, step.host)]


class _Proof:
    def __init__(self, before, after, steps):
        # type: (Any, Any, list[Step]) -> None
        self._before, self._after = before, after
        self._regrouped = set(step.host for step in steps if step.kind in (ADD, MOVE))
        self._joining = set((step.group, step.host) for step in steps if step.kind in (ADD, MOVE))
        self._leaving = set((step.old_group, step.host) for step in steps if step.kind == MOVE)
        self._members = dict((group, set(hosts)) for group, hosts in after.groups.items())
        self._wanted = {}  # type: dict[tuple[str, str | None], set[str | None]]
        for step in steps:
            self._wanted.setdefault((step.name, step.host), set()).add(step.as_json)
        self._equal = {}  # type: dict[tuple[int, int], bool]
        self._json = {}  # type: dict[int, str]

    def _as_json(self, host, name):
        # type: (str, str) -> str | None
        value = self._after.variables.get(host, {}).get(name, _ABSENT)
        if value is not _ABSENT and id(value) not in self._json:
            self._json[id(value)] = json.dumps(value, sort_keys=True)
        return self._json.get(id(value))

    def unmet(self, step):
        # type: (Step) -> str | None
        if step.kind == SET and self._as_json(step.subject, step.name) != step.as_json:
            return "Ansible would not give %s the new value of %s." % (step.subject, step.name)
        if step.kind == REMOVE:
            for host in [step.host] if step.host else sorted(self._after.variables):
                if step.name in self._after.variables.get(host, ()):
                    return "Ansible would still give %s the variable %s." % (host, step.name)
        if step.kind in (ADD, MOVE) and step.host not in self._members.get(step.group, ()):
            return "Ansible would not find %s in [%s]." % (step.host, step.group)
        if step.kind == MOVE and step.host in self._members.get(step.old_group, ()):
            return "%s would still be in [%s], through another group." % (step.host, step.old_group)
        return None

    def side_effects(self):
        # type: () -> Iterator[tuple[Any, str]]
        changed = dict((host, self._changed(host)) for host in self._before.variables)
        for effects in (self._in_groups(), self._in_variables(changed), self._in_references(changed)):
            for effect in effects:
                yield effect

    def _changed(self, host):
        # type: (str) -> set[str]
        old, new = self._before.variables[host], self._after.variables.get(host, {})
        return set(name for name in set(old).union(new) if self._differ(old.get(name, _ABSENT), new.get(name, _ABSENT)))

    def _differ(self, old, new):
        # type: (Any, Any) -> bool
        """Hosts share their groups' values, so each pair is compared once."""
        key = id(old), id(new)
        if key not in self._equal:
            self._equal[key] = old == new
        return not self._equal[key]

    def _in_groups(self):
        # type: () -> Iterator[tuple[Any, str]]
        old, new = self._before, self._after
        for group, host in sorted((new.listings ^ old.listings) - self._joining - self._leaving):
            yield ("host", host), "The patch would also change whether %s is in [%s]." % (host, group)
        for parent, child in sorted(new.children ^ old.children):
            yield ("group", child), "The patch would change whether [%s] is a child of [%s]." % (child, parent)
        for group in sorted(set(group for group, _host in self._joining if group != UNORDERED_GROUP)):
            first = old.groups.get(group, [])[:1]
            if first and new.groups.get(group, [])[:1] != first:
                yield ("group", group), "%s would no longer be the first host of [%s]." % (first[0], group)

    def _in_variables(self, changed):
        # type: (dict[str, set[str]]) -> Iterator[tuple[Any, str]]
        for host in sorted(changed):
            for name in sorted(changed[host]):
                wanted = self._wanted.get((name, host)) or self._wanted.get((name, None))
                is_a_bystander = host == LOCALHOST and self._after.is_localhost_implicit
                if not is_a_bystander and not (wanted and self._as_json(host, name) in wanted):
                    had, has = name in self._before.variables[host], name in self._after.variables.get(host, ())
                    verb = "get another value of" if had and has else "lose" if had else "gain"
                    cause = ("host", host) if host in self._regrouped else ("variable", name)
                    yield cause, "With the patch, %s would also %s %s." % (host, verb, name)

    def _in_references(self, changed):
        # type: (dict[str, set[str]]) -> Iterator[tuple[Any, str]]
        """Find the variables that refer to a changed one, and so would change too or become undefined."""
        anywhere = set(name for names in changed.values() for name in names)
        groups = set(group for group, _host in self._joining | self._leaving)
        for host in sorted(changed):
            for name, reach in self._after.references(host):
                causes = dict(
                    (other, ("variable", other, host if (other, host) in self._wanted else None))
                    for other in reach.names & changed[host]
                )  # type: dict[str, Any]
                if reach.names & {"hostvars", "vars"} or "vars" in reach.lookups:
                    causes.update((other, ("variable", other)) for other in reach.keys & anywhere)
                if "groups" in reach.names:
                    causes.update(("[%s]" % group, ("group", group)) for group in reach.keys & groups)
                if "group_names" in reach.names and host in self._regrouped:
                    causes["group_names"] = ("host", host)
                for other in sorted(causes):
                    yield causes[other], "%s of %s refers to %s, which the patch would change." % (name, host, other)

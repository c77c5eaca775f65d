# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Handles preflight_* variables that differ between hosts, or that are misspelt."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import json

from ._bridge import Refusal
from ._plain import TEXT, plain
from ._scope import Unreadable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable  # noqa: F401

    from ._inventory import Inventory  # noqa: F401
    from ._scope import Scope  # noqa: F401

_PREFIX = "preflight_"


def values_by_host(inventory, options):
    # type: (Inventory, Iterable[str]) -> dict[str, list[dict[str, Any]]]
    """For each of these options on which the hosts differ, return its values and the hosts that have them."""
    found = {}
    for option in [option for option in options if not _is_the_plays(inventory, _PREFIX + option)]:
        name, values = _PREFIX + option, {}  # type: tuple[str, dict[str, dict[str, Any]]]
        for hosts in _alike(inventory, name):
            value = _value(inventory.scope(hosts[0]), name, hosts[0])
            if value not in (None, ""):
                values.setdefault(json.dumps(value, sort_keys=True), {"value": value, "hosts": []})["hosts"] += hosts
        if any(len(each["hosts"]) < len(inventory.hosts) for each in values.values()):
            found[option] = sorted(values.values(), key=lambda each: each["hosts"])
    return found


def _alike(inventory, name):
    # type: (Inventory, str) -> list[list[str]]
    """Group the hosts that define the variable, so that one evaluation serves each group."""
    sets = {}  # type: dict[Any, list[str]]
    for host in [host for host in inventory.hosts if name in inventory.scope(host).raw]:
        sets.setdefault(inventory.scope(host).ingredients(name) or host, []).append(host)
    return sorted(sets.values())


def _value(scope, name, host):
    # type: (Scope, str, str) -> Any
    try:
        return scope.value(name, for_upgrade=False)
    except Unreadable as failure:
        if failure.kind == "not_probed":
            return None
        raise Refusal("%s of %s cannot be read: %s." % (name, host, failure.cause))


def _is_the_plays(inventory, name):
    # type: (Inventory, str) -> bool
    """Whether a play or a role sets the variable. Its value then overrides the inventory's."""
    of_task, of_host = inventory.task_scope().raw, inventory.scope(inventory.task_host).raw
    return name in of_task and (name not in of_host or _differ(of_task[name], of_host[name]))


def _differ(one, other):
    # type: (Any, Any) -> bool
    return one is not other and bool(one != other)


def overruled(inventory, options):
    # type: (Inventory, Iterable[str]) -> dict[str, list[str]]
    """Return, by variable, the hosts whose value was ignored. A run has only one value of each of these options."""
    used = dict(inventory.scope(inventory.first_master).raw if inventory.first_master else {})
    used.update(inventory.task_scope().raw)
    found = {}
    for name in [_PREFIX + option for option in options if not _is_the_plays(inventory, _PREFIX + option)]:
        values = [(host, inventory.scope(host).raw.get(name)) for host in inventory.hosts]
        hosts = [host for host, value in values if value is not None and _differ(value, used.get(name))]
        if hosts:
            found[name] = hosts
    return found


def names_like_settings(inventory, options):
    # type: (Inventory, Iterable[str]) -> list[str]
    """Find the variables that may be misspelt settings. A registered result or a setting's input is not one."""
    task = inventory.task_scope()
    scopes = [task] + [inventory.scope(host) for host in inventory.hosts]
    names = set().union(*(scope.raw for scope in scopes))  # type: set[Any]
    names = set(name for name in names if isinstance(name, (TEXT, str)) and name.lower().startswith("pre"))
    for name in names.intersection(_PREFIX + option for option in options):
        names -= next(scope for scope in scopes if name in scope.raw).reach(name).names
    results = [name for name in names if isinstance(task.raw.get(name), dict) and "changed" in task.raw[name]]
    return sorted(plain(names.difference(results)))

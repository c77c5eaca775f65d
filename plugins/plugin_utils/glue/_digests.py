# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Digests each inventory variable as it is written. The judge adds a secret key before they enter the snapshot."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import hashlib
import json
import re

from ansible.errors import AnsibleError

from ._plain import TEXT, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Container  # noqa: F401

_NOT_KNOWN = ""
# These get no digest: Ansible's and AWX's own variables, facts, and the checks' settings.
_NOT_THE_UPGRADES = re.compile(
    r"ansible_(?!service_broker_|(ssh_)?(host|port|user)$|become$)|inventory_|_*preflight_|awx_|tower_"
    r"|(groups|group_names|hostvars|vars|omit|playbook_dir|play_hosts|role_names)$"
)


class Digests:
    """Caches the digests, because hosts share most names and their groups' values."""

    def __init__(self):
        # type: () -> None
        self._counts = {}  # type: dict[Any, bool]
        # Holding the value keeps its id from being reused.
        self._digests = {}  # type: dict[int, tuple[Any, str]]

    def of(self, variables, set_by_tasks=()):
        # type: (dict[str, Any], Container[str]) -> dict[str, str]
        for name in set(variables).difference(self._counts):
            self._counts[name] = isinstance(name, (TEXT, str)) and not _NOT_THE_UPGRADES.match(name)
        return dict(
            (name, _NOT_KNOWN if name in set_by_tasks else self._digest(value))
            for name, value in variables.items()
            if self._counts[name]
        )

    def _digest(self, value):
        # type: (Any) -> str
        if id(value) not in self._digests:
            try:
                text = json.dumps(_untyped(plain(value)), sort_keys=True)
                self._digests[id(value)] = value, hashlib.sha256(text.encode("ascii")).hexdigest()
            except AnsibleError:  # It is vaulted, and no password opens it.
                self._digests[id(value)] = value, _NOT_KNOWN
        return self._digests[id(value)][1]


def _untyped(value):
    # type: (Any) -> Any
    """Ignore a value's type. Ansible's releases differ in which INI words they read as numbers and booleans."""
    if isinstance(value, dict):
        return dict((TEXT(key), _untyped(item)) for key, item in value.items())
    if isinstance(value, list):
        return [_untyped(item) for item in value]
    return {"True": "true", "False": "false"}.get(TEXT(value), TEXT(value))

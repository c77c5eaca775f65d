# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The files that Ansible has read for an inventory, and what each of them is."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os

from ._ini import Ini
from ._places import Places
from ._yaml import Yaml, is_for_a_plugin, mapping_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Container  # noqa: F401


class Site:
    def __init__(self, reading, context, names, changing):
        # type: (Any, dict[str, Any], Container[str], Container[str]) -> None
        """`names` are the variables whose places are wanted, and `changing` those that a patch is to change."""
        self.variables = reading.variables
        self.inventories = []  # type: list[Any]
        self.home = reading.home
        self._extra = context["extra"]
        self._by_owner = {}  # type: dict[str, list[Any]]
        documents = []
        for file in reading.files.values():
            document = _document(file, changing)
            if document is None:
                continue
            document.is_vaulted = file.is_vaulted
            documents.append(document)
            if file.is_inventory:
                self.inventories.append(document)
            for owner in () if file.is_inventory else _owners(file.name):
                self._by_owner.setdefault(owner, []).insert(0, document)
        self.programs = sorted(set(reading.sources).difference(document.path for document in documents))
        self.places = Places(documents, names, context["root"])

    def files_of(self, owner):
        # type: (str) -> list[Any]
        """The files of group_vars or host_vars that the inventory has for a group or a host, the last first."""
        return self._by_owner.get(owner, [])

    def source_of(self, name, host):
        # type: (str, str) -> str
        if name in self._extra:
            return "-e"
        winner = self.places.winner(name, host)
        if winner:
            return winner.in_words
        return (
            " or ".join(["the inventory script or plugin " + path for path in self.programs[:3]]) or "a task or a fact"
        )


def _document(file, changing):
    # type: (Any, Container[str]) -> Any
    """None for a source that is neither INI nor YAML."""
    if not file.is_inventory:
        return Yaml(file.path, file.text, changing, False)
    root = mapping_in(file.text)
    if root is None:
        return None if file.name.endswith(".toml") else Ini(file.path, file.text, changing)
    return None if is_for_a_plugin(root) else Yaml(file.path, file.text, changing, True)


def _owners(path):
    # type: (str) -> set[str]
    """A file of variables, or its folder, is named after its host or its group."""
    folder, name = os.path.split(path)
    stem, extension = os.path.splitext(name)
    return {stem if extension in (".yml", ".yaml", ".json") else name, os.path.basename(folder)}

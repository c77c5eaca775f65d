# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The step that changes one setting of a YAML file, and leaves its other lines, comments included, as they are."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import json

from ._file_steps import existing
from ._machine import Refused
from ._step import EDITS, FileStep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ._machine import Machine  # noqa: F401


class SetYamlKey(FileStep):
    """The setting is a path of keys with dots between them, and must be in the file. Without a value, it is removed."""

    order = EDITS
    title = "Correct a setting"

    def __init__(self, path, setting, value):
        # type: (str, str, Any) -> None
        self.path, self.setting, self.value = path, setting, value

    def words(self):
        # type: () -> str
        value = json.dumps(self.value)
        if self.value is None:
            return "Remove %s from %s" % (self.setting, self.path)
        return "Set %s%s in %s" % (self.setting, " to " + value if len(value) <= 60 else "", self.path)

    def edit(self, content, machine):
        # type: (bytes | None, Machine) -> bytes
        import yaml  # Only the masters need it, and they have it.

        content = existing(content, self.path)
        bom = content[:3] if content.startswith(b"\xef\xbb\xbf") else b""
        try:
            text = content.decode("utf-8-sig")
            holder = wanted = yaml.safe_load(text)
            node = yaml.compose(text, yaml.SafeLoader)
            keys = self.setting.split(".")
            for key in keys[:-1]:
                holder, node = holder[key], _yaml_entry(node, key)[1]
            if holder.get(keys[-1]) == self.value and (self.value is not None or keys[-1] not in holder):
                return content
            edited = self._spliced(text, node, keys[-1])
            holder[keys[-1]] = self.value
            if self.value is None:
                del holder[keys[-1]]
            if yaml.safe_load(edited) == wanted:
                return bom + edited.encode("utf-8")
        except (yaml.YAMLError, ValueError, LookupError, TypeError, AttributeError):
            pass
        raise Refused("%s in %s is written in a way that this step cannot edit." % (self.setting, self.path))

    def _spliced(self, text, mapping, name):
        # type: (str, Any, str) -> str
        key, value = _yaml_entry(mapping, name)
        start, end = key.start_mark.index, _yaml_end(value)
        if self.value is not None:
            entry = "%s: %s" % (name, json.dumps(self.value))
        elif len(mapping.value) == 1:
            entry = "" if mapping.flow_style else "{}"
        elif mapping.flow_style:
            entry, end = "", len(text) - len(text[end:].lstrip(" ,"))
        else:
            entry, start, end = "", text.rfind("\n", 0, start) + 1, text.find("\n", end) + 1 or len(text)
        return text[:start] + entry + text[end:]


def _yaml_entry(mapping, name):
    # type: (Any, str) -> Any
    return [(key, value) for key, value in mapping.value if key.value == name][-1]


def _yaml_end(node):
    # type: (Any) -> int
    """A block's own end lies at the next key, beyond any comments."""
    if node.id == "scalar" or node.flow_style:
        return int(node.end_mark.index)
    return _yaml_end(node.value[-1][1] if node.id == "mapping" else node.value[-1])

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Writes the repair's playbooks as YAML. Ansible always brings PyYAML, which the judge's python3 may lack."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections
import json
import textwrap

import yaml

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

_WIDTH = 118


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow=False, indentless=False):
        # type: (bool, bool) -> None
        """Ansible's style indents a list under its key."""
        yaml.SafeDumper.increase_indent(self, flow, False)


def _represent(dumper, mapping):
    # type: (Any, dict[str, Any]) -> Any
    """The judge wraps text that Ansible must not template in a mapping with the one key !unsafe."""
    if list(mapping) == ["!unsafe"]:
        return dumper.represent_scalar("!unsafe", mapping["!unsafe"], "|" if "\n" in mapping["!unsafe"] else None)
    return dumper.represent_dict(list(mapping.items()))


_Dumper.add_representer(collections.OrderedDict, _represent)


def playbook_text(document):
    # type: (dict[str, Any]) -> Any
    plays = json.loads(document["plays"], object_pairs_hook=collections.OrderedDict)
    comments = "".join(("# " + part).rstrip() + "\n" for line in document["header"] for part in _wrapped(line))
    return "---\n" + comments + "\n" + yaml.dump(plays, Dumper=_Dumper, default_flow_style=False, width=_WIDTH)


def _wrapped(line):
    # type: (str) -> list[str]
    """A command, which is indented by four, stays on one line so that it can be pasted."""
    if line.startswith("    ") or not line:
        return [line]
    indent = "  " if line.startswith("- ") else ""
    return textwrap.wrap(line, _WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)

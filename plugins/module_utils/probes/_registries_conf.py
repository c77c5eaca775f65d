# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The lists in /etc/containers/registries.conf."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401

_LIST = re.compile(r"^\[registries\.(search|insecure|block)\]\s*registries\s*=\s*\[([^\]]*)", re.MULTILINE)
# Hosts that were installed before RHEL 7.5 have the file in YAML.
_YAML_LIST = re.compile(r"^(?:(insecure|block)_)?registries:((?:\s*-[ \t]+\S+)*)", re.MULTILINE)
_ENTRY = re.compile(r"""[^\s"',]+""")


def probe(request, context):
    # type: (dict[str, Any], Context) -> dict[str, list[str]]
    """Return the lists search, insecure and block, as far as the file has them."""
    text = re.sub(r"#.*", "", context.read_text("/etc/containers/registries.conf") or "")
    lists = _LIST.findall(text) + [
        (name or "search", re.sub(r"\s-\s", " ", entries)) for name, entries in _YAML_LIST.findall(text)
    ]
    # An entry may start with a login.
    return dict((name, [entry.rpartition("@")[2] for entry in _ENTRY.findall(entries)]) for name, entries in lists)

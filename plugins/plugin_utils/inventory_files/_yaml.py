# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""An inventory in YAML, or a file of group_vars or host_vars. The judge's Python may have no PyYAML.

Block mappings are followed by their indentation. What stands in braces is found, and not edited.
"""

import json
import re
from typing import Any, Dict, List, Optional, Sequence

from ._document import Document, Entry, hosts_of

_KEY = re.compile(r"""(\ufeff?)( *)("[^"]*"|'[^']*'|[^\s#'"{\[-][^\s#]*?) *:(?: +|$)""")
_VALUE = re.compile(r"""("(?:\\.|[^"\\])*"|'[^']*'|\S#|[^#])*""")
_KEY_IN_BRACES = re.compile(r"""(?:^|[{,])\s*["']?(\w+)["']?\s*:""")
_PLAIN = re.compile(r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z_/][\w./=-]*")


class _Node:
    def __init__(self, key: str, line: int, indent: int, value_start: int = 0, value: str = "") -> None:
        self.key, self.line, self.last_line, self.indent = key, line, line, indent
        self.value_start, self.value = value_start, value
        self.below: List["_Node"] = []

    def child(self, key: str) -> Optional["_Node"]:
        return next((node for node in self.below if node.key == key), None)


class Yaml(Document):
    """``group`` or ``host`` says whose variables the file holds. With neither, it is an inventory."""

    def __init__(self, path: str, text: str, group: Optional[str] = None, host: Optional[str] = None) -> None:
        super().__init__(path, text)
        self._of_groups: Dict[str, _Node] = {}
        self._of_hosts: Dict[str, _Node] = {}
        self._lists: Dict[str, _Node] = {}
        self._parents: Dict[int, _Node] = {}
        root = self._outline()
        if group or host:
            self._read_variables(root, group, [host] if host else [])
        else:
            for node in root.below:
                self._read_group(node)

    def _outline(self) -> _Node:
        root = _Node("", -1, -2)
        path = [root]
        for number in range(len(self.lines)):
            line = self.text_of(number)
            if re.match(r"\ufeff?(\s*(#.*)?$|---|\.\.\.)", line):
                root.last_line = root.last_line if root.below or root.value else number
                continue
            key, indent = _KEY.match(line), len(line) - len(line.lstrip(" "))
            while path[-1].indent > indent or (key and path[-1].indent == indent):
                path.pop()
            if key and not path[-1].value:
                value = _VALUE.match(line, key.end()).group().rstrip()  # type: ignore[union-attr]
                path.append(_Node(key.group(3).strip("\"'"), number, indent, key.end(), value))
                path[-2].below.append(path[-1])
            elif not path[-1].below:
                path[-1].value = path[-1].value or line.strip()  # A list, or a text that starts on the next line.
            for node in path:
                node.last_line = number
        return root

    def _read_group(self, group: _Node) -> None:
        variables, hosts, children = (group.child(key) for key in ("vars", "hosts", "children"))
        if variables:
            self._read_variables(variables, group.key, [])
        if hosts:
            self._lists[group.key] = hosts
            for host in hosts.below:
                names = hosts_of(host.key)
                self._parents[host.line] = hosts
                self.entries.append(self._entry(host, None, group.key, names, len(names) == 1))
                self._read_variables(host, None, names)
        for child in children.below if children else ():
            self.children.append((group.key, child.key))
            self._read_group(child)

    def _read_variables(self, parent: _Node, group: Optional[str], hosts: Sequence[str]) -> None:
        if parent.value:
            for number in range(max(parent.line, 0), parent.last_line + 1):
                text = self.text_of(number)[parent.value_start if number == parent.line else 0 :]
                for name in _KEY_IN_BRACES.findall(text):
                    self.entries.append(Entry(name, group, hosts, number, number, 0, 0, 0, False))
            return
        if group:
            self._of_groups[group] = parent
        elif len(hosts) == 1 and (parent.below or hosts[0] not in self._of_hosts):
            self._of_hosts[hosts[0]] = parent
        for node in parent.below:
            self._parents[node.line] = parent
            self.entries.append(self._entry(node, node.key, group, hosts, True))

    def _entry(
        self, node: _Node, name: Optional[str], group: Optional[str], hosts: Sequence[str], whole: bool
    ) -> Entry:
        has_anchor = re.search(r"(^|\s)&\w", "".join(self.lines[node.line : node.last_line + 1]))
        editable = whole and not has_anchor and not self.may_hold_a_secret(node.line, node.last_line)
        end = _VALUE.match(self.text_of(node.line), node.value_start).group().rstrip()  # type: ignore[union-attr]
        span = (node.indent, node.value_start, node.value_start + len(end))
        return Entry(name, group, hosts, node.line, node.last_line, *span, editable)

    def set(self, entry: Entry, value: Any) -> None:
        first, *rest = _lines(str(entry.name), value, entry.start)
        comment = self.text_of(entry.line)[entry.end :]
        self.replace(entry.line, entry.last_line, [first + re.sub("^#", " #", comment), *rest])

    def remove(self, entry: Entry) -> None:
        comment = self.text_of(entry.line)[entry.end :].strip()
        self.replace(entry.line, entry.last_line, [" " * entry.start + comment] if comment else [])
        parent = self._parents[entry.line]
        parent.below = [node for node in parent.below if node.line != entry.line]
        if not parent.below and parent.key in ("vars", "hosts"):  # Ansible 2.4 warns of an empty one.
            self.splice(
                parent.line, parent.value_start, parent.value_start, " {}" if self._ends_at_colon(parent) else "{} "
            )

    def _ends_at_colon(self, node: _Node) -> bool:
        return self.text_of(node.line)[: node.value_start].endswith(":")

    def add_group_variable(self, group: str, name: str, value: Any) -> bool:
        return self._add_below(self._of_groups.get(group), name, value)

    def add_host_variable(self, host: str, name: str, value: Any) -> bool:
        return self._add_below(self._of_hosts.get(host), name, value)

    def add_host(self, group: str, host: str) -> bool:
        return self._add_below(self._lists.get(group), _scalar(host), None)

    def move_host(self, listing: Entry, group: str) -> bool:
        target = self._lists.get(group)
        if target is None or target.value:
            return False
        lines = [self.text_of(number) for number in range(listing.line, listing.last_line + 1)]
        lines += self._added.pop(listing.last_line, [])
        if not any(hosts_of(node.key) == list(listing.hosts) for node in target.below):
            indent = " " * _indent_below(target)
            self.add_after(target.last_line, [re.sub(f"^ {{{listing.start}}}", indent, line) for line in lines])
        elif len(lines) > 1:
            return False  # A mapping cannot have it twice, and its variables would be lost.
        self.remove(listing)
        return True

    def _add_below(self, parent: Optional[_Node], key: str, value: Any) -> bool:
        if parent is None or parent.value:
            return False
        self.add_after(parent.last_line, _lines(key, value, _indent_below(parent)))
        parent.below.append(_Node(key, -1, _indent_below(parent)))
        return True


def _indent_below(parent: _Node) -> int:
    return parent.below[0].indent if parent.below else parent.indent + 2


def _lines(key: str, value: Any, indent: int) -> List[str]:
    lead = " " * indent + key + ":"
    if not (isinstance(value, list) and value and isinstance(value[0], dict)):
        return [lead if value is None else f"{lead} {_scalar(value)}"]
    lines = [lead]
    for item in value:
        first, *rest = [line for name, each in item.items() for line in _lines(name, each, indent + 4)]
        lines += [" " * indent + "  - " + first.lstrip(), *rest]
    return lines


def _scalar(value: Any) -> str:
    return value if isinstance(value, str) and _PLAIN.fullmatch(value) else json.dumps(value)

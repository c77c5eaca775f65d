# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""An inventory in YAML, or a file of group_vars or host_vars. PyYAML's nodes say where each thing stands."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

import yaml

from ._document import MOST_TRIES, Document, Insert, Replace, Splice, marked
from ._steps import UNORDERED_GROUP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Container, Iterator  # noqa: F401

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
_TAG = "tag:yaml.org,2002:"
_ANCHOR_OR_ALIAS = re.compile(r"[\s,\[{][&*]\w")


def mapping_in(text):
    # type: (Any) -> Any
    """The root node, or None unless the text is a YAML mapping."""
    try:
        root = yaml.compose(text, Loader=_LOADER)
    except yaml.YAMLError:
        return None
    return root if isinstance(root, yaml.MappingNode) else None


def is_for_a_plugin(root):
    # type: (Any) -> bool
    return any(key.value == "plugin" for key, _value in root.value)


def skipped_parts(groups):
    # type: (Any) -> Iterator[str]
    """Yield the parts of an inventory's groups that Ansible skips with no more than a warning."""
    for _holder, name, group in _pairs(groups):
        if not isinstance(group, yaml.MappingNode) and group.tag != _TAG + "null":
            yield "the group %s on line %d is no mapping" % (name.value, name.start_mark.line + 1)
        for _holder, key, value in _pairs(group):
            if key.value not in ("vars", "hosts", "children"):
                yield "%s on line %d is not vars, hosts or children" % (key.value, key.start_mark.line + 1)
            elif key.value == "children":
                for part in skipped_parts(value):
                    yield part


def _pairs(node):
    # type: (Any) -> Iterator[tuple[Any, Any, Any]]
    """A mapping's keys and values, also those that it takes from others with <<, each after the node that holds it."""
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        if key.tag == _TAG + "merge":
            for merged in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                for each in _pairs(merged):
                    yield each
        elif isinstance(key, yaml.ScalarNode):
            yield node, key, value


def _last_line(node):
    # type: (Any) -> int
    """Return a node's last line. PyYAML's end mark for a block lies at the next item, beyond any comments."""
    while not isinstance(node, yaml.ScalarNode) and not node.flow_style:
        last = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
        if last.start_mark.index <= node.start_mark.index:  # It is an alias.
            break
        node = last
    return int(node.end_mark.line - (node.end_mark.column == 0))


class _Key:
    """A key of a mapping, with its value."""

    def __init__(self, parent, holder, key, value):
        # type: (Any, Any, Any, Any) -> None
        self.parent, self.holder, self.key, self.value = parent, holder, key, value
        self.name, self.line, self.indent = key.value, key.start_mark.line, key.start_mark.column
        self.last = max(self.line, _last_line(value))
        self.is_of_host = False
        self.below = {}  # type: dict[str, _Key]
        self.in_order = []  # type: list[_Key]
        is_alias = value.start_mark.index < key.start_mark.index
        # An edit replaces whole lines, and must not reach others through an alias.
        self.has_own_lines = not (
            is_alias or holder.flow_style or (parent and (holder is not parent.value or not parent.has_own_lines))
        )  # type: bool
        is_empty = value.tag == _TAG + "null" and not value.value
        is_scalar = isinstance(value, yaml.ScalarNode)
        is_block = value.style in ("|", ">") if is_scalar else not value.flow_style
        self.takes_keys = self.has_own_lines and (is_empty or (is_block and isinstance(value, yaml.MappingNode)))
        self.can_grow = is_empty or is_block  # A line that is added after it may become a part of it.

    @property
    def scope(self):
        # type: () -> int
        """The line that names the host or the group to which this key belongs."""
        return int(self.parent.line if self.parent and self.name in ("vars", "hosts") else self.line)


class Yaml(Document):
    def __init__(self, path, text, changing, is_inventory):
        # type: (str, str, Container[str], bool) -> None
        super(Yaml, self).__init__(path, text, changing)
        self._root = mapping_in(text)
        self._groups = {}  # type: dict[str, list[_Key]]
        self._listings = {}  # type: dict[str, list[_Key]]
        self._seen = set()  # type: set[Any]
        self._is_inventory = is_inventory
        self._public.update(number for number in range(len(self.texts)) if self.bare(number).rstrip() == "---")
        self._top = self._keys(None, self._root)
        for key in self._top:
            if is_inventory:
                self._read_group(key)
            else:
                self._read_variable(key, False)

    def _keys(self, parent, node):
        # type: (_Key | None, Any) -> list[_Key]
        keys = [_Key(parent, *pair) for pair in _pairs(node)]
        if parent:
            parent.in_order, parent.below = keys, dict((key.name, key) for key in keys)
        return keys

    def _open(self, key):
        # type: (_Key) -> list[_Key]
        """The keys below a group, a host, or a group's vars, hosts or children."""
        if key.takes_keys and self._has_no_anchor(key.line, key.line):
            self._public.add(key.line)
        return self._keys(key, key.value)

    def _has_no_anchor(self, first, last):
        # type: (int, int) -> bool
        return last < len(self.texts) and not _ANCHOR_OR_ALIAS.search(" ".join(self.texts[first : last + 1]))

    def _read_group(self, group):
        # type: (_Key) -> None
        self._groups.setdefault(group.name, []).append(group)
        for part in self._open(group):
            for key in self._open(part):
                if part.name == "children":
                    self._read_group(key)
                elif part.name == "vars":
                    self._read_variable(key, False)
                else:
                    self._listings.setdefault(re.sub(r":\d+$", "", key.name), []).append(key)
                    for variable in self._open(key):
                        self._read_variable(variable, True)

    def _read_variable(self, key, is_of_host):
        # type: (_Key, bool) -> None
        key.is_of_host = is_of_host
        if key.key not in self._seen:  # Through an alias, one definition stands in several places.
            self._seen.add(key.key)
            self.definitions.append(key)
        is_plain = key.has_own_lines and self._has_no_anchor(key.line, key.last)
        if is_plain and self._may_show_variable(key.name, " ".join(self.texts[key.line : key.last + 1])):
            self._public.update(range(key.line, key.last + 1))

    def has_group(self, group):
        # type: (str) -> bool
        return group in self._groups

    def with_markers(self, markers):
        # type: (list[tuple[_Key, str]]) -> Any
        """The text in which each of these definitions has its marker as its value, and defines the marker too."""
        originals = dict((key.holder, key.holder.value) for key, _marker in markers)
        for key, marker in markers:
            pairs = [(name, _text(marker) if name is key.key else value) for name, value in key.holder.value]
            # The newest Ansible masks each value of a vaulted file in all its output, so the marker must be a rare
            # text.
            key.holder.value = pairs + [(_text(marker), _text(marker))]
        text = yaml.serialize(self._root, Dumper=_DUMPER, encoding="utf-8").decode("utf-8")
        for holder, pairs in originals.items():
            holder.value = pairs
        return text

    def _block_of(self, key):
        # type: (_Key) -> Any
        """Return a key's lines.

        If its value can grow, add the next line, so that the hunk no longer fits once it has.
        """
        last = key.last + key.can_grow
        near = key.parent and key.line - key.parent.scope < 8 and self.block(key.parent.scope, last)
        return key.has_own_lines and (near or self.block(key.line, last))

    def set(self, definition, step):
        # type: (_Key, Any) -> Any
        return self._replace(definition, _lines(step.name, step.value, definition.indent))

    def remove(self, definition):
        # type: (_Key) -> Any
        return self._replace(definition, ())

    def _replace(self, key, lines):
        # type: (_Key, tuple[str, ...]) -> Any
        block = self._block_of(key)
        return [Replace(block, key.line, key.last, lines)] if block else None

    def add_host_variable(self, step):
        # type: (Any) -> Any
        if not self._is_inventory:
            return self._add_at_the_top(
                step.name, _lines(step.name, step.value, self._top[0].indent if self._top else 0)
            )
        listings = sorted(self._listings.get(step.host, ()), key=lambda key: key.parent.parent.name != step.group)
        return _first(self._add_variable(listing, (), step) for listing in listings)

    def add_group_variable(self, step):
        # type: (Any) -> Any
        if not self._is_inventory:
            return self.add_host_variable(step)
        groups = sorted(self._groups.get(step.group, ()), key=lambda group: "vars" not in group.below)
        if not groups and step.group == "all":
            return self._add_at_the_top("all", _lines(step.name, step.value, 4), ("all:", "  vars:"))
        return _first(self._add_variable(*_part(group, "vars"), step=step) for group in groups)

    def _add_variable(self, parent, head, step):
        # type: (_Key, tuple[str, ...], Any) -> Any
        if step.name in parent.below:
            return None
        return self._add_below(parent, head, _lines(step.name, step.value, _indent_below(parent) + 2 * len(head)))

    def add_host(self, host, group, listing=None):
        # type: (str, str, _Key | None) -> Any
        """The host goes as late in its group as the patch can put it."""

        def entry(indent):
            # type: (int) -> tuple[Any, Any]
            if listing:
                return (), (listing.line, listing.last, indent - listing.indent)
            return (marked("%s%s:" % (" " * indent, _scalar(host))),), None

        groups = sorted(self._groups.get(group, ()), key=lambda each: "hosts" not in each.below)
        if not groups:
            lines, moved = entry(4)
            return self._add_at_the_top(group, lines, (_scalar(group) + ":", "  hosts:"), moved)
        parent, head = _part(groups[0], "hosts")
        if host in parent.below:
            return None
        lines, moved = entry(_indent_below(parent) + 2 * len(head))
        later = parent.in_order[-MOST_TRIES:][:0:-1]
        changes = None if head else self._add_last(parent, lines, moved) or self._add_before(later, (), lines, moved)
        if changes or not (head or not parent.below or group == UNORDERED_GROUP):
            return changes
        return self._add_below(parent, head, lines, moved)

    def move_host(self, host, group, old_group):
        # type: (str, str, str) -> Any
        listings, changes = self._listings.get(host, []), []
        for listing in [each for each in listings if each.parent.parent.name == old_group]:
            is_there = not listing.below and any(each.parent.parent.name == group for each in listings)
            removal, addition = self.remove(listing), [] if is_there else self.add_host(host, group, listing)
            if removal is None or addition is None:
                return None
            changes += removal + addition
        return changes

    def _add_below(self, parent, head, lines, moved=None):
        # type: (_Key, tuple[str, ...], tuple[str, ...], Any) -> Any
        # The line after the parent's shows that its keys are still indented as they were.
        block = parent.takes_keys and self.block(parent.scope, parent.line + 1)
        if block:
            return [Insert(block, parent.line, True, head, lines, moved)]
        return self._add_before(parent.in_order[:MOST_TRIES], head, lines, moved)

    def _add_last(self, parent, lines, moved):
        # type: (_Key, tuple[str, ...], Any) -> Any
        """Add lines after a host without variables. The following line shows that the host still has none."""
        for key in [key for key in parent.in_order[-1:] if key.takes_keys and not key.below]:
            block = self.block(key.line, key.line + 1)
            if block:
                return [Insert(block, key.line, True, (), lines, moved)]
        return None

    def _add_before(self, keys, head, lines, moved):
        # type: (list[_Key], tuple[str, ...], tuple[str, ...], Any) -> Any
        """The key's line gets a comment, which a plain text over several lines could not take."""
        for key in keys:
            block = key.has_own_lines and (key.can_grow or key.line == key.last) and self.block(key.line, key.line)
            if block:
                return [Insert(block, key.line, False, head, lines, moved)]
        return None

    def _add_at_the_top(self, name, lines, head=(), moved=None):
        # type: (str, tuple[str, ...], tuple[str, ...], Any) -> Any
        if not self.lines:
            return [Insert(None, -1, True, ("---",), lines, None)]
        if any(key.name == name for key in self._top) or (self._root and self._root.flow_style):
            return None
        starts = [number for number in range(len(self.texts)) if self.bare(number).rstrip() == "---"]
        block = starts and self.block(starts[0], starts[0])
        at_the_start = [Insert(block, starts[0], True, head, lines, moved)] if block else None
        return self._add_before(self._top, head, lines, moved) or at_the_start

    def tidying(self, changes):
        # type: (list[Any]) -> dict[Any, Any]
        """Ansible 2.4 refuses a vars or a hosts that has lost its last key, unless it is written as {}."""
        removals = dict((each.first, each) for each in changes if isinstance(each, Replace) and not each.lines)
        anchors = set(change.line for change in changes if isinstance(change, Insert))
        parts = [part for groups in self._groups.values() for group in groups for part in group.in_order]
        tidied = {}
        for part in [part for part in parts if part.below and part.line not in anchors]:
            if all(key.line in removals and key.line not in anchors for key in part.in_order):
                block, end = self.block(part.scope, part.last + 1), len(self.bare(part.line).rstrip())
                tidied[removals[part.in_order[-1].line]] = block and Splice(block, part.line, end, end, " {}")
        return tidied


def _part(group, name):
    # type: (_Key, str) -> tuple[_Key, tuple[str, ...]]
    """The group's vars or hosts. If it has none, the group itself and the line that starts them."""
    return (group.below[name], ()) if name in group.below else (group, (" " * _indent_below(group) + name + ":",))


def _first(changes):
    # type: (Iterator[Any]) -> Any
    return next((each for each in changes if each), None)


def _indent_below(parent):
    # type: (_Key) -> int
    return int(parent.in_order[0].indent if parent.in_order else parent.indent + 2)


def _text(value):
    # type: (str) -> Any
    return yaml.ScalarNode(_TAG + "str", value)


def _lines(name, value, indent):
    # type: (str, Any, int) -> tuple[str, ...]
    if not value or not isinstance(value, (list, dict)):
        return ("%s%s: %s" % (" " * indent, name, _scalar(value)),)
    text = yaml.safe_dump({name: value}, default_flow_style=False, width=1 << 20)
    return tuple(" " * indent + line for line in text.splitlines())


def _scalar(value):
    # type: (Any) -> str
    return str(yaml.safe_dump([value], default_flow_style=False, width=1 << 20)[2:].rstrip("\n"))

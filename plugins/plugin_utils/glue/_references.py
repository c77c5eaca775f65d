# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Finds what a variable's templates refer to, by reading their text.

Evaluating them would not show it, because `| default()` and `is defined` hide a missing fact.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import numbers
import re

from ._plain import TEXT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

# Stands for a fact whose name is computed, as in 'ansible_' + interface.
ANY_FACT = "ansible_"

_FACT = re.compile(
    r"ansible_(?!(host|port|user|password|connection|version|verbosity|forks|limit|managed|timeout|config_file"
    r"|(check|diff)_mode|(run|skip)_tags|private_key_file|inventory_sources|search_path|\w+_interpreter)$"
    r"|ssh_(?!host_key)|become|sudo|su_|play|shell_|service_broker_)"
)
_MAGIC = frozenset(["groups", "group_names", "hostvars", "play_hosts", "vars"])
_CODE = re.compile(r"\{\{.*?(?:\}\}|$)|\{%.*?(?:%\}|$)", re.DOTALL)
_TOKEN = re.compile(r"""'([^']*)'|"([^"]*)"|(\.?)\b([A-Za-z_]\w*)""")
_LOOKUP = re.compile(r"""\b(?:lookup|query|q)\s*\(\s*(?:['"](?:ansible\.\w+\.)?([\w.]+)['"])?""")


def templates_in(value):
    # type: (Any) -> Iterator[Any]
    """Find the parts of a value that need evaluating: text with Jinja in it, and vaulted text."""
    if isinstance(value, (TEXT, str)):
        if ("{{" in value or "{%" in value) and not hasattr(value, "__UNSAFE__"):
            yield value
    elif isinstance(value, (dict, list, tuple)):
        for item in value.values() if isinstance(value, dict) else value:
            for template in templates_in(item):
                yield template
    elif value is not None and not isinstance(value, numbers.Real):
        yield value


def _words_in(value):
    # type: (Any) -> set[str]
    """List the names in a template. An attribute or a quoted name gets a leading dot, and a lookup a colon."""
    words = set()  # type: set[str]
    for text in [each for each in templates_in(value) if isinstance(each, (TEXT, str))]:
        for code in _CODE.findall(text):
            words.update(":" + plugin for plugin in _LOOKUP.findall(code))
            for single, double, dot, name in _TOKEN.findall(code):
                quoted = re.match(r"(\w+)(?:%s|\{\w*\})?$", single or double)
                words.update([dot + name] if name else ["." + quoted.group(1)] if quoted else [])
            if re.search(r"""ansible_facts(?!\s*\[\s*['"]|['"]\]|\.(?!get\b))""", code):
                words.add("." + ANY_FACT)
    # A template file can name any fact.
    return words | set([ANY_FACT] if ":template" in words else [])


class Reach:
    """Everything that one variable refers to, directly or through others."""

    def __init__(self, words):
        # type: (set[str]) -> None
        self.names = set(word for word in words if word[0] not in ".:")
        self.keys = set(word[1:] for word in words if word[0] == ".")
        self.lookups = set(word[1:] for word in words if word[0] == ":")
        by_key = any(_FACT.match(key) for key in self.keys)
        self.others_facts = by_key and "hostvars" in self.names
        by_vars = by_key and ("vars" in self.names or "vars" in self.lookups)
        self.own_facts = by_vars or any(_FACT.match(name) for name in self.names)


class References:
    def __init__(self, anywhere=None):
        # type: (dict[str, list[str]] | None) -> None
        # By variable, its words on any host: `hostvars[...].name` may lead to any of them.
        self.anywhere = anywhere or {}
        # Hosts share their groups' values, so each is read once. Holding the value keeps its id from being reused.
        self._read = {}  # type: dict[int, tuple[Any, set[str] | None]]

    def _words(self, name, value):
        # type: (str, Any) -> set[str] | None
        """Return the names that a value's templates use, or None if it has no template."""
        if id(value) not in self._read:
            if name in _MAGIC or _FACT.match("%s" % name):
                return None
            self._read[id(value)] = value, _words_in(value) if any(True for _each in templates_in(value)) else None
        return self._read[id(value)][1]

    def learn(self, variables):
        # type: (dict[str, Any]) -> list[str]
        """Record one host's variables, and return the names of those that need evaluating."""
        found = dict((name, self._words(name, value)) for name, value in variables.items())
        for name, words in found.items():
            if words:
                self.anywhere[name] = sorted(words.union(self.anywhere.get(name, [])))
        return [name for name, words in found.items() if words is not None]

    def reach(self, name, variables):
        # type: (str, dict[str, Any]) -> Reach
        words, pending = set(), [name]  # type: tuple[set[str], list[str]]
        while pending:
            word = pending.pop()
            if word[0] != ".":
                found = self._words(word, variables[word]) or set() if word in variables else set()
            else:
                found = set(each if each[0] in ".:" else "." + each for each in self.anywhere.get(word[1:], []))
            pending.extend(found - words)
            words |= found
        return Reach(words)

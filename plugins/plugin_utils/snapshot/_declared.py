# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How a check declares the inventory variables that it reads. Only declared variables enter a snapshot.

A plain string declares that the value is stored. Use Presence or Digest for anything that may be secret. Each name is
a regular expression, so that one can stand for a family of variables.
"""

import itertools
import re
from typing import Any, Callable, Iterator, List, NamedTuple, Union


class Presence(NamedTuple):
    """The snapshot holds only that the variable is defined."""

    name: str


class Digest(NamedTuple):
    """The snapshot holds only what the function makes of the value."""

    name: str
    function: Callable[[Any], Any]


Variable = Union[str, Presence, Digest]


def pattern_of(variable: Variable) -> str:
    return variable if isinstance(variable, str) else variable.name


def names_of(variable: Variable) -> List[str]:
    """The names that a declaration stands for, as an operator would write them. `.*` becomes `*`."""
    return _alternatives(iter(re.findall(r"\)\??|\w\?|.", pattern_of(variable).replace(".*", "*"))))


def _alternatives(tokens: Iterator[str]) -> List[str]:
    """Spell out the pattern up to the end of the open group."""
    done: List[str] = []
    names = [""]
    for token in tokens:
        if token.startswith(")"):
            return done + names + ([""] if token == ")?" else [])
        if token == "|":
            done, names = done + names, [""]
            continue
        endings = _alternatives(tokens) if token == "(" else [token[0], ""] if token.endswith("?") else [token]
        names = ["".join(parts) for parts in itertools.product(names, endings)]
    return done + names

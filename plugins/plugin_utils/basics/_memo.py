# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Remembering what the model has worked out, so that judging stays linear in the number of hosts.

A remembered value keeps the dependencies that were noted while it was worked out, and hands them to whoever uses it.
"""

import contextlib
import functools
from typing import Any, Callable, Generic, Hashable, Iterator, List, Set, TypeVar

Owner = TypeVar("Owner")
Value = TypeVar("Value")

_collecting: List[Set[Any]] = []


def depends_on(*dependencies: Hashable) -> None:
    if _collecting:
        _collecting[-1].update(dependencies)


@contextlib.contextmanager
def dependencies() -> Iterator[Set[Any]]:
    """All that the block depends on."""
    _collecting.append(set())
    try:
        yield _collecting[-1]
    finally:
        depends_on(*_collecting.pop())


def once_each(compute: Callable[[Owner], Value]) -> Callable[[Owner], Value]:
    """Keep a function's result on its one argument, an Upgrade or a Host."""
    key = f"{compute.__module__}.{compute.__name__}"

    @functools.wraps(compute)
    def remembered(owner: Owner) -> Value:
        memory = owner.__dict__
        if key in memory:
            value: Value = memory[key][0]
            if _collecting:
                _collecting[-1] |= memory[key][1]
        elif _collecting:
            with dependencies() as noted:
                value = compute(owner)
            memory[key] = (value, noted)
        else:
            value = compute(owner)
            memory[key] = (value, frozenset())
        return value

    return remembered


class cached_property(Generic[Value]):
    """once_each, for a method."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._remembered = once_each(compute)

    def __get__(self, instance: Any, owner: Any = None) -> Value:
        return self._remembered(instance)

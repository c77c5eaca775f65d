# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Remembering what the model has worked out, so that judging stays linear in the number of hosts."""

import functools
from typing import Any, Callable, Generic, TypeVar

Owner = TypeVar("Owner")
Value = TypeVar("Value")


class cached_property(Generic[Value]):
    """functools.cached_property, which Python 3.6 lacks."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute = compute

    def __get__(self, instance: Any, owner: Any = None) -> Value:
        value = instance.__dict__[self._compute.__name__] = self._compute(instance)
        return value


def once_each(compute: Callable[[Owner], Value]) -> Callable[[Owner], Value]:
    """Keep a function's result on its one argument, an Upgrade or a Host."""
    key = f"{compute.__module__}.{compute.__name__}"

    @functools.wraps(compute)
    def remembered(owner: Owner) -> Value:
        if key not in owner.__dict__:
            owner.__dict__[key] = compute(owner)
        value: Value = owner.__dict__[key]
        return value

    return remembered

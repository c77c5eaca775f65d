# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which inventory variables a check reads. Rules declare them by file, which is too coarse to tell an operator."""

import inspect
import re
from types import CodeType, FunctionType, ModuleType
from typing import Any, Iterator, List, Set

from ..model import _scope
from ..rules._check import Check, Reads
from ..snapshot._settings import VERSION_VARIABLES
from ._catalogue import READS

_DECLARED = re.compile(
    "|".join(
        [*VERSION_VARIABLES, *(name for reads in READS for name in (*reads.values, *reads.presence, *reads.digests))]
    )
)
_NAME = re.compile(r"[a-z]+(_[a-z0-9]+)+")


def variables_named_by(check: Check) -> List[str]:
    """The declared names among the texts of the rule, and of what it refers to. A computed name is missed."""
    texts = set(_texts(check.rule, set()))
    return sorted(text for text in texts if _NAME.fullmatch(text) and _DECLARED.fullmatch(text))


def _texts(value: Any, seen: Set[int]) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif id(value) not in seen and not isinstance(value, (Check, Reads)):
        seen.add(id(value))
        for part in _parts(value):
            yield from _texts(part, seen)


def _parts(value: Any) -> List[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, (list, tuple, set, frozenset)):
        return list(value)
    function = inspect.unwrap(value) if callable(value) else None
    if not isinstance(function, FunctionType) or ".plugin_utils." not in function.__module__:
        return []
    if function.__module__ == _scope.__name__:  # Nearly every rule asks it which hosts the phase upgrades.
        return []
    codes = list(_codes(function.__code__))
    names = {name for code in codes for name in code.co_names}
    referred = [function.__globals__[name] for name in names if name in function.__globals__]
    modules = [vars(each) for each in referred if isinstance(each, ModuleType) and ".plugin_utils." in each.__name__]
    constants = [constant for code in codes for constant in code.co_consts]
    return [*constants, *referred, *(module[name] for module in modules for name in names if name in module)]


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Validates a custom resource against its definition's schema. RHEL 7 hosts have no library for that."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import numbers
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: F401

_TEXT = type(b"".decode())


class _CannotTell(Exception):
    """The answer depends on a format, or on a pattern that Python and Go may read differently."""


def violates(value, schema):
    # type: (Any, dict[str, Any]) -> bool
    """True only if the API server will certainly refuse the value."""
    try:
        return not _fits(value, schema)
    except _CannotTell:
        return False


def _fits(value, schema):
    # type: (Any, Any) -> bool
    if not isinstance(schema, dict):
        return schema is not False
    kinds = _kinds_of(value)
    if schema.get("type") and schema["type"] not in kinds:
        return False
    if value is None:  # The server checks a null only against the type and the enum.
        return "enum" not in schema
    tests = dict(_FOR_ANY, **_BY_KIND.get(kinds[0], {}))
    doubt = None
    for keyword in set(schema).intersection(tests):
        try:
            if not tests[keyword](value, schema[keyword], schema):
                return False
        except _CannotTell as error:
            doubt = error
    if doubt:
        raise doubt
    return True


def _kinds_of(value):
    # type: (Any) -> list[str]
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        return ["number"] + ["integer"] * (value % 1 == 0)
    return [{dict: "object", list: "array", bool: "boolean", _TEXT: "string"}.get(type(value), "null")]


def _each_fits(pairs):
    # type: (list[tuple[Any, Any]]) -> bool
    """Whether every value fits its schema. A value that certainly fails decides, even if another cannot be judged."""
    try:
        return all(_fits(value, schema) for value, schema in pairs)
    except _CannotTell:
        if any(violates(value, schema) for value, schema in pairs):
            return False
        raise


def _matches(text, pattern, _schema):
    # type: (str, str, Any) -> bool
    if re.search(r"\[:|\\[pPzQ]", pattern):
        raise _CannotTell
    try:
        return bool(re.search(pattern, text))
    except re.error:
        raise _CannotTell


def _has_format(_text, _name, _schema):
    # type: (str, str, Any) -> bool
    raise _CannotTell


_FOR_ANY = {
    "enum": lambda value, options, _: any(value == each and _kinds_of(value) == _kinds_of(each) for each in options),
    "allOf": lambda value, parts, _: _each_fits([(value, part) for part in parts]),
    "anyOf": lambda value, parts, _: any(_fits(value, part) for part in parts),
    "oneOf": lambda value, parts, _: sum(_fits(value, part) for part in parts) == 1,
    "not": lambda value, part, _: not _fits(value, part),
}  # type: dict[str, Callable[[Any, Any, Any], bool]]
_BY_KIND = {
    "number": {
        "minimum": lambda value, low, schema: value > low if schema.get("exclusiveMinimum") else value >= low,
        "maximum": lambda value, top, schema: value < top if schema.get("exclusiveMaximum") else value <= top,
        "multipleOf": lambda value, step, _: not step or abs(value / step - round(value / step)) < 1e-9,
    },
    "string": {
        "minLength": lambda value, low, _: len(value) >= low,
        "maxLength": lambda value, top, _: len(value) <= top,
        "pattern": _matches,
        "format": _has_format,
    },
    "array": {
        "minItems": lambda value, low, _: len(value) >= low,
        "maxItems": lambda value, top, _: len(value) <= top,
        "items": lambda value, part, _: _each_fits([(each, part) for each in value]),
    },
    "object": {
        "required": lambda value, names, _: all(name in value for name in names),
        "minProperties": lambda value, low, _: len(value) >= low,
        "maxProperties": lambda value, top, _: len(value) <= top,
        "properties": lambda value, parts, _: _each_fits(
            [(value[name], parts[name]) for name in parts if name in value]
        ),
        "additionalProperties": lambda value, part, schema: _each_fits(
            [(value[name], part) for name in value if name not in schema.get("properties", ())]
        ),
    },
}  # type: dict[str, dict[str, Callable[[Any, Any, Any], bool]]]

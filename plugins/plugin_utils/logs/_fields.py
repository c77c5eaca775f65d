# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The texts in a task's result, as the default, yaml or debug callback printed it, whole or cut short."""

import json
import re
from typing import Any, Callable, Dict, Iterator, Tuple

Field = Tuple[Tuple[str, ...], str]  # The keys that lead to a text, and the text.
LoadYaml = Callable[[str], Any]  # Returns a document with every scalar as text, or None if it is not valid.

STATE = "<state>"  # This key marks a text that describes an API object's state, and not why a command failed.

_JSON_FIELD = re.compile(r"""["'](\w+)["']: ?\[?\s*u?(?:"((?:[^"\\]|\\.)*)|'((?:[^'\\]|\\.)*))""", re.DOTALL)
_COMMAND = re.compile(r'"cmd": \[([^\]]*)')
_FIRST_KEY = re.compile(r"\n( *)[\w.-]+:\s")
_DEBUG_HEADING = re.compile(r"\n(MSG|STDERR|STDOUT|MODULE_STDERR|MODULE_STDOUT):\n")
_ESCAPE = re.compile(r"\\(.)")
_TRACEBACK = re.compile(r"\n(Traceback \(most recent call last\):(?:\n .*)*\n?.*)")
_BAD_IF_TRUE = re.compile(r"Pressure|OutOfDisk|Unavailable|Fail|Deadlock")
_DEEPEST = 20


def no_yaml(_text: str) -> None:
    """Stand in for the YAML loader, for a caller that only asks whether there is a failure."""


def fields_of(body: str, load_yaml: LoadYaml) -> Iterator[Field]:
    body, *sections = _DEBUG_HEADING.split(body)
    yield from (((heading.lower(),), text) for heading, text in zip(sections[::2], sections[1::2]))
    if not body.startswith("{"):
        yield from _yaml_fields(body + "\n", load_yaml)
        return
    # A result that starts in its compact form has line breaks only where a terminal wrapped it.
    joined = body.replace("\n", "") if body.startswith('{"') else body
    try:
        yield from _walk((), json.JSONDecoder(strict=False).raw_decode(joined)[0])
    except (ValueError, RecursionError):
        for key, double, single in _JSON_FIELD.findall(joined):
            yield (STATE if key in ("reason", "message") else key,), _unescaped(double or single)
        yield from ((("cmd",), " ".join(re.findall(r'"([^"]*)', words)[::2])) for words in _COMMAND.findall(joined))
    # Ansible 1 prints these below the result.
    yield from (((key,), text) for key, text in re.findall(r"\n(msg|stderr|stdout): (.*)", body))
    yield from ((("exception",), text) for text in _TRACEBACK.findall(body)[:1])


def _yaml_fields(body: str, load_yaml: LoadYaml) -> Iterator[Field]:
    """Load each key separately, so that damage to a paste affects only one. A damaged scalar is quoted as it is."""
    first = _FIRST_KEY.search(body)
    indent = first.group(1) if first else ""
    _before, *pieces = re.split(rf"\n{indent}([\w.-]+):(?=\s)", body)
    for key, value in zip(pieces[::2], pieces[1::2]):
        is_scalar = bool(value.partition("\n")[0].strip())
        own_lines = value if is_scalar or not indent else re.split(r"\n(?=\S)", value)[0]
        document = load_yaml(f"{indent}{key}:{own_lines}\n")
        if isinstance(document, dict) and list(document) == [key]:
            yield from _walk((), document)
        elif is_scalar:
            yield (key,), value


def _walk(path: Tuple[str, ...], value: Any) -> Iterator[Field]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, list):
        for item in value:
            yield from _walk(path, item)
    elif isinstance(value, dict) and len(path) < _DEEPEST and not _is_an_item_that_succeeded(path, value):
        if "status" in path and ("reason" in value or "message" in value):
            yield from _state(path, value)
            return
        for key, item in value.items():
            yield from _walk((*path, key), item)


def _is_an_item_that_succeeded(path: Tuple[str, ...], result: Dict[str, Any]) -> bool:
    return path == ("results",) and "item" in result and result.get("failed") not in (True, "true")


def _state(path: Tuple[str, ...], state: Dict[str, Any]) -> Iterator[Field]:
    """A condition or a container's state has a code word in `reason`, and says why in `message`."""
    if state.get("status") != ("False" if _BAD_IF_TRUE.search(str(state.get("type"))) else "True"):
        yield (*path, STATE), ": ".join(str(state[key]) for key in ("reason", "message") if state.get(key))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: {"n": "\n", "t": "\t", "r": ""}.get(match.group(1), match.group(1)), text)

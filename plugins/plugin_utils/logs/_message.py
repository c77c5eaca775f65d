# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The message in a failed result, as the default, yaml or debug callback printed it, whole or cut short."""

import json
import re
from typing import Any, Iterator, List, NamedTuple, Optional, Sequence, Tuple

from . import _lines as lines
from ._secrets import SECRET_NAME, secrets_in, without_secrets

# In the order in which they are quoted. No other part of a result is: a task's arguments and items hold passwords.
_TELLING = (
    *("msg", "failures", "reason", "censored"),
    *("stderr", "module_stderr", "stdout", "module_stdout", "results", "exception"),
)
_ARGUMENTS = {"invocation", "item", "ansible_facts", "_ansible_item_label"}
_SAYS_NOTHING = re.compile(r"non-zero return code|All items completed|One or more items failed|<omitted>|\[\]|\{\}")
_OPENING = re.compile(r"=> ?(?=\{|\w+=(?:true|false)|\s*\n|\s*$)")
_JSON_FIELD = re.compile(r"""["'](\w+)["']: ?\[?\s*u?(?:"((?:[^"\\]|\\.)*)|'((?:[^'\\]|\\.)*))""", re.DOTALL)
_COMMAND = re.compile(r'"cmd": \[([^\]]*)')
_YAML_KEY = re.compile(r"( *(?:- )*)([\w.-]+):(?: +(.*))?$")
_DEBUG_HEADING = re.compile(r"\n(MSG|STDERR|STDOUT|MODULE_STDERR|MODULE_STDOUT):\n")
_NO_PART_OF_IT = re.compile(
    r"\n[ \t]*(?:to retry, use:|```|~~~|\w+day \d\d \w+ \d{4} |CHECK \[|<\S+> |Using module file )"
)
_PLAYBOOKS_SOURCE = re.compile(r"The offending line appears to be:.*", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)")
_A_FIELD = re.compile(r'"(?:msg|cmd|(?:module_)?std(?:err|out))": ["[{]')
_TRACEBACK = re.compile(r"\n(Traceback \(most recent call last\):(?:\n .*)*\n?.*)")
# A message that holds another's repr has it escaped, once or more. A blog or a mail has its own quotation marks.
_RESPELT = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"(?<!\\)\\+[nr]|\u00a0", " "),
        (r'(?<!\\)\\+"|[\u201c\u201d]|&quot;', '"'),
        (r"(?<!\\)\\+'|[\u2018\u2019]|&#0?39;", "'"),
    )
]
_LONGEST_QUOTE = 2000
_DEEPEST = 20

Field = Tuple[Tuple[str, ...], str]  # The keys that lead to a text, and the text.


class Message(NamedTuple):
    quote: str  # Fit to be shown.
    evidence: str  # For matching only: it has the command too, and whatever secrets.
    secrets: Sequence[str] = ()  # Those that the result marks as such.


def message_of(result: str) -> Message:
    text = _NO_PART_OF_IT.split(lines.LOG_PREFIX.sub("", result))[0]
    opening = _OPENING.search(text)
    if not opening:
        return plain_message(text.partition("=> ")[2] if re.match(r".*\](: FAILED!)? => ", text) else text)
    fields = list(_fields(text[opening.end() :]))
    own = [(path, value.strip()) for path, value in fields if path and _ARGUMENTS.isdisjoint(path)]
    parts = [_labelled(path, value) for key in _TELLING for path, value in own if path[-1] == key and value]
    said = "\n".join(dict.fromkeys(part for part in parts if not _SAYS_NOTHING.fullmatch(part))) or "".join(parts[:1])
    command = " ".join(value for path, value in own if path[-1] == "cmd")
    secrets = [value for path, value in fields if path and SECRET_NAME.search(path[-1])] + secrets_in(command)
    unreachable = "UNREACHABLE! " if "UNREACHABLE!" in text[: opening.start()] else ""
    ran = f"cmd: {command} " if command else ""
    return Message(_quote(said, secrets), _evidence(unreachable + ran + said), secrets)


def plain_message(text: str, secrets: Sequence[str] = ()) -> Message:
    return Message(_quote(text, secrets), _evidence(text))


def message_in_fragment(text: str) -> Optional[Message]:
    """Of a result that was pasted without its start."""
    return message_of("=> {\n" + text) if _A_FIELD.search(text) else None


def _evidence(text: str) -> str:
    text = _PLAYBOOKS_SOURCE.sub("", text)
    for pattern, plain in _RESPELT:
        text = pattern.sub(plain, text)
    return text


def _quote(text: str, secrets: Sequence[str]) -> str:
    """A long output has its error at one end or the other."""
    safe = without_secrets(_PLAYBOOKS_SOURCE.sub("", text), secrets).strip()
    half = _LONGEST_QUOTE // 2
    return safe if len(safe) <= _LONGEST_QUOTE else f"{safe[:half]}\n...\n{safe[-half:]}"


def _labelled(path: Tuple[str, ...], value: str) -> str:
    """A health check's message, as the installer's own summary words it."""
    return f'check "{path[1]}": {value}' if path[0] == "checks" and len(path) == 3 else value


def _fields(body: str) -> Iterator[Field]:
    body, *sections = _DEBUG_HEADING.split(body)
    yield from (((heading.lower(),), text) for heading, text in zip(sections[::2], sections[1::2]))
    if not body.startswith("{"):
        yield from _yaml_fields(body)
        return
    # A result of one line that has several was wrapped by a terminal.
    joined = body.replace("\n", "") if body.startswith('{"') else body
    try:
        yield from _walk((), json.JSONDecoder(strict=False).raw_decode(joined)[0])
    except (ValueError, RecursionError):
        yield from (((key,), _unescaped(double or single)) for key, double, single in _JSON_FIELD.findall(joined))
        yield from ((("cmd",), " ".join(re.findall(r'"([^"]*)', words)[::2])) for words in _COMMAND.findall(joined))
    # Ansible 1's forms.
    yield from (((key,), text) for key, text in re.findall(r"\n(msg|stderr|stdout): (.*)", body))
    yield from ((("exception",), text) for text in _TRACEBACK.findall(body)[:1])


def _walk(path: Tuple[str, ...], value: Any) -> Iterator[Field]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict) and len(path) < _DEEPEST:
        # Of a loop's results, only those that failed say anything.
        if not (path == ("results",) and "item" in value and not value.get("failed")):
            for key, item in value.items():
                yield from _walk((*path, key), item)
    elif isinstance(value, list):
        for item in value:
            yield from _walk(path, item)


def _yaml_fields(body: str) -> Iterator[Field]:
    """Only as much of YAML as the callback writes. RHEL 7's python3 has no parser, and a paste is seldom valid."""
    keys: List[Tuple[int, str]] = []
    value: List[str] = []
    for line in body.split("\n")[1:]:
        key = _YAML_KEY.match(line)
        indent = len(key.group(1)) if key else 0
        if key and not (value and indent > keys[-1][0]):
            yield tuple(name for _indent, name in keys), _scalar(value)
            keys = [each for each in keys if each[0] < indent] + [(indent, key.group(2))]
            value = [key.group(3)] if key.group(3) else []
        elif keys and (value or line.strip()):
            value.append(line.strip())
    yield tuple(name for _indent, name in keys), _scalar(value)


def _scalar(rows: List[str]) -> str:
    if rows and re.fullmatch(r"(- )?[|>][-+\d]*", rows[0]):
        return "\n".join(rows[1:])
    text = re.sub(r"^- ", "", " ".join(rows).strip())
    if text.startswith("'"):
        return re.sub(r"^'|'$", "", text).replace("''", "'")
    return _unescaped(re.sub(r'^"|"$', "", text)) if text.startswith('"') else text


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: {"n": "\n", "t": "\t", "r": ""}.get(match.group(1), match.group(1)), text)

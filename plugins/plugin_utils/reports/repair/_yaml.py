# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Writes a playbook as YAML. The judge's Python may have no PyYAML."""

import json
import re
import textwrap
from typing import Any, Iterable, List, Mapping, Sequence

from .._terminal import printable

_WIDTH = 120
_PLAIN = re.compile(r"""[A-Za-z_/](?:[\w ./()|=+*<>!'"~@$&,;\[\]{}-]|:(?=\S))*(?<! )""", re.ASCII)
_KEYWORDS = re.compile("(?i)y|n|yes|no|on|off|true|false|null")
_FOLDABLE = re.compile(r"[!-~]+( [!-~]+)*")
_SHORT_EXPRESSION = re.compile(r"\{\{ [^{}]{1,60} \}\}")  # It is not folded.
_JINJA = re.compile(r"\{[{%#]")


class Jinja(str):
    """Text of our own, which Ansible is meant to template. Any other text is kept from it."""


class Noted(List[str]):
    """A short list on one line, with a comment behind it."""

    def __init__(self, items: Iterable[str], comment: str) -> None:
        super().__init__(items)
        self.comment = comment


def document(header: Sequence[str], plays: Sequence[Mapping[str, Any]]) -> str:
    comments = [("# " + part).rstrip() for line in header for part in _wrapped(printable(line))]
    return "\n".join(["---", *comments, "", *_sequence(plays, "")]) + "\n"


def _wrapped(line: str) -> List[str]:
    """A command, which is indented by four, stays on one line so that it can be pasted."""
    if line.startswith("    ") or not line:
        return [line]
    indent = "  " if line.startswith("- ") else ""
    return textwrap.wrap(line, _WIDTH - 2, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)


def _sequence(items: Sequence[Any], indent: str) -> List[str]:
    lines: List[str] = []
    for item in items:
        if isinstance(item, Mapping) and item:
            first, *rest = _mapping(item, indent + "  ")
            is_task_or_play = "tags" in item or "hosts" in item
            lines += [""] * (is_task_or_play and bool(lines)) + [f"{indent}- {first.lstrip()}", *rest]
        else:
            lines += _entry(indent + "-", item, indent)
    return lines


def _mapping(mapping: Mapping[str, Any], indent: str) -> List[str]:
    return [line for key, value in mapping.items() for line in _entry(f"{indent}{_inline(key)}:", value, indent)]


def _entry(lead: str, value: Any, indent: str) -> List[str]:
    inner = indent + "  "
    if isinstance(value, Noted):
        return [f"{lead} [{', '.join(value)}] # {value.comment}"]
    if isinstance(value, Mapping) and value:
        return [lead, *_mapping(value, inner)]
    if isinstance(value, (list, tuple)) and value:
        return [lead, *_sequence(value, inner)]
    if not isinstance(value, str):
        return [f"{lead} {json.dumps(value)}"]
    if _JINJA.search(value) and not isinstance(value, Jinja):
        lead += " !unsafe"
    text, room = _inline(value), _WIDTH - len(inner)
    if len(lead) + len(text) < _WIDTH:
        return [f"{lead} {text}"]
    if _FOLDABLE.fullmatch(value):
        words = _SHORT_EXPRESSION.sub(lambda match: match.group().replace(" ", "\0"), value)
        folded = textwrap.wrap(words, room, break_long_words=False, break_on_hyphens=False)
        return [lead + " >-", *(inner + line.replace("\0", " ") for line in folded)]
    return [lead, inner + _quoted(value).replace(" ", r"\x20")]  # yamllint lets a single word be of any length.


def _inline(text: str) -> str:
    if _PLAIN.fullmatch(text) and not _KEYWORDS.fullmatch(text):
        return text
    return f"'{text}'" if re.fullmatch(r"[ -&(-~]*", text) and re.search(r'[\\"]', text) else _quoted(text)


def _quoted(text: str) -> str:
    """JSON's escapes are YAML's, except for the surrogate pairs."""
    return '"{0}"'.format(
        "".join(f"\\U{ord(each):08x}" if ord(each) > 0xFFFF else json.dumps(each)[1:-1] for each in text).replace(
            "\x7f", r"\x7f"
        )
    )

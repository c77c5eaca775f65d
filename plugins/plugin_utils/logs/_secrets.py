# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Masks passwords, tokens and keys in text that is quoted from a log."""

import re
from typing import Iterable, Iterator, List, Tuple

from ..basics._knowledge import sections

MASK = "********"
INSTALLERS_SECRETS = [name for section in sections("secrets").values() for name in section.lines("names")]
_WORDS = (
    r"pass(?:word|wd|phrase)|(?:_|\b)pass\b|pwd|secret|token|credential|\bauth\b|key-data"
    r"|(?:access|api|private|activation|account|admin|user|shared|encrypt(?:ion)?)[_-]?key"
)
_NAME = "(?:{0})".format("|".join([_WORDS, *(name for name in INSTALLERS_SECRETS if not re.search(_WORDS, name))]))
SECRET_NAME = re.compile(_NAME, re.IGNORECASE)

_NEWLINE = r"(?:\n|\\{1,4}n)"  # Inside a repr, a line break is escaped.
_VALUE = r"""(?:\\?"(?:[^"\n\\]|\\.)*"?|u?'(?:[^'\n\\]|''|\\.)*'?|\[[^\]\n]*\]?|\S+)"""
_ONE_VALUE = re.compile(_VALUE)
# A secret's name up to its value. In a list of environment variables, the value has a key of its own.
_ASSIGNMENT = re.compile(
    rf"""{_NAME}[\w-]{{0,30}}\\?["']?(?:,?(?:\s|{_NEWLINE}){{0,40}}u?\\?["']?value\\?["']?)?"""
    r"[ \t]*(?:=|:(?! (?:command )?not |//)(?: +value:)?)[ \t]*",
    re.IGNORECASE,
)
_LINE_SO_FAR = re.compile(rf"(?:.*{_NEWLINE})?([ \t-]*)(.*)", re.DOTALL)
_REST_OF_LINE = rf"(?:(?!{_NEWLINE}).)*"
_OPENS_A_BLOCK = re.compile(rf"(?:[|>][-+\d]*)?{_NEWLINE}")
_BRACKET_OR_STRING = re.compile(r"""([\[{])|([\]}])|(?<!\\)"(?:[^"\\\n]|\\.)*"|'[^'\n]*'""")
# In each form, the secret is what follows the first group.
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[\s\S]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|\Z)",
        r"(://)[^\s/:@]{0,200}:\S{1,300}(?=@)",
        r"(://)[^\s/:@]{1,200}(?=@)",
        r"""(/[^\s/?]{0,200}\?)(?=[\w%.-]{1,100}=)[^\s"']*[^\s"':,]""",  # A signed URL's key may have any name.
        r"((?<![\w.:/@-]))[\w.-]{1,100}:[^\s@:/]{1,200}(?=@(?!sha256)[\w.-]+[/:])",
        r"(\b(?:Bearer|Authorization\W{1,6}(?:Basic|Bearer|token)) )[\w.~+/=-]{4,}",
        rf"""([\s"']--?[\w-]{{0,30}}(?:password|token|secret|creds|activationkey)(?:=|["',]*\s+u?(?=["'])|\s+)){_VALUE}""",
        rf"""(\b(?:login|mysql|sshpass)\b[^\n]{{0,300}}?[\s"']-p(?:["'],)?[= ]*){_VALUE}""",
        r"""(\b(?:password|passphrase|token)(?: is)? )(?:'[^'\n]*'|"[^"\n]*"|[^\s\d]{0,100}\d\S*)""",
        rf"(\bhtpasswd -\w*b\w* (?:\S+ ){{2}}){_VALUE}",
        r"(\s(?:-u|--user|--creds|--proxy-user)[= ]['\"]?[^\s:]{1,100}:)\S+",
        r"()(?:\$(?:apr1|2[aby]|[156])\$|\{SHA\}|sha256~|\beyJ[\w-]{8,}\.)[\w.$/+=-]+",
    )
]
# A token without a name is a long run of base64 with both cases and digits. No path, digest or host name is one.
_RUN = re.compile(r"(?<![\w+-])[\w+-]{32,}={0,2}")
_SHORTEST_KNOWN = 4
_LOOK_BACK = 200


def without_secrets(text: str, known: Iterable[str] = ()) -> str:
    """Return the text with its secrets masked. `known` holds values that are secret wherever they appear."""
    for secret in sorted({each for each in known if len(each) >= _SHORTEST_KNOWN}, key=len, reverse=True):
        text = text.replace(secret, MASK)
    pieces, done = [], 0
    for start, end in sorted(_spans(text)):
        if start >= done:
            pieces += [text[done:start], MASK]
        done = max(done, end)
    return "".join(pieces) + text[done:]


def secrets_in(command: str) -> List[str]:
    return [command[start:end].strip("\"'") for start, end in _spans(command)]


def _spans(text: str) -> Iterator[Tuple[int, int]]:
    yield from ((match.end(1), match.end()) for form in _FORMS for match in form.finditer(text))
    yield from (run.span() for run in _RUN.finditer(text) if _looks_random(run.group()))
    assignment = _ASSIGNMENT.search(text)
    while assignment:
        end = _end_of_value(text, assignment.start(), assignment.end())
        if end > assignment.end():
            yield assignment.end(), end
        assignment = _ASSIGNMENT.search(text, end)


def _end_of_value(text: str, name: int, start: int) -> int:
    """A value may be a whole structure: in brackets, or indented below its name as in a configuration file."""
    if text.startswith(("[", "{"), start):
        return _end_of_brackets(text, start)
    word = _ONE_VALUE.match(text, start)
    end = word.end() if word else start
    line = _LINE_SO_FAR.match(text[max(0, name - _LOOK_BACK) : name])
    indent, before_the_name = line.groups() if line else ("", "")
    is_a_setting = re.fullmatch(r"""["']?[\w.-]*""", before_the_name) and text[start - 1] == " "
    if not is_a_setting and not _OPENS_A_BLOCK.match(text, start):
        return end
    deeper = rf"(?:{_NEWLINE}){{1,9}}[ \t]{{{len(indent)}}}(?:[ \t]|- )"
    block = re.compile(rf"{_REST_OF_LINE}(?:{deeper}{_REST_OF_LINE})*").match(text, start)
    return max(end, block.end() if block else start)


def _end_of_brackets(text: str, start: int) -> int:
    depth = 0
    for token in _BRACKET_OR_STRING.finditer(text, start):
        depth += bool(token.group(1)) - bool(token.group(2))
        if not depth:
            return token.end()
    return len(text)


def _looks_random(word: str) -> bool:
    return len(re.findall("[A-Z]", word)) > 3 and bool(re.search("[a-z]", word) and re.search(r"\d", word))

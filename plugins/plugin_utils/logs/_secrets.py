# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Takes passwords, tokens and keys out of text that is quoted from a log."""

import re
from typing import Iterable, List

MASK = "********"
_NAME = (
    r"(?:pass(?:word|wd|phrase)|(?:_|\b)pass\b|pwd|secret|token|credential|\bauth\b|key-data"
    r"|(?:access|api|private|activation|account)[_-]?key)"
)
SECRET_NAME = re.compile(_NAME, re.IGNORECASE)

_VALUE = r"""(?:\\?"[^"\n]*"?|u?'[^'\n]*'?|\[[^\]\n]*\]?|\S+)"""
# Each keeps its first group, and loses the rest.
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[\s\S]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|\Z)",
        r"(://)[^\s/:@]{0,200}:\S{1,300}(?=@)",
        r"(://)[^\s/:@]{1,200}(?=@)",
        r"((?<![\w.:/@-]))[\w.-]{1,100}:[^\s@:/]{1,200}(?=@(?!sha256)[\w.-]+[/:])",
        r"(\b(?:Bearer|Authorization\W{1,6}(?:Basic|Bearer|token)) )[\w.~+/=-]{4,}",
        rf"""({_NAME}[\w-]{{0,30}}\\?["']? ?(?:=|:(?! (?:command )?not |//)) ?){_VALUE}""",
        rf"""([\s"']--?[\w-]{{0,30}}(?:password|token|secret|creds|activationkey)(?:=|["',]*\s+u?(?=["'])|\s+)){_VALUE}""",
        rf"""(\b(?:login|mysql|sshpass)\b[^\n]{{0,300}}?[\s"']-p(?:["'],)?[= ]*){_VALUE}""",
        r"""(\b(?:password|passphrase|token)(?: is)? )(?:'[^'\n]*'|"[^"\n]*"|[^\s\d]{0,100}\d\S*)""",
        rf"(\bhtpasswd -\w*b\w* (?:\S+ ){{2}}){_VALUE}",
        r"(\s(?:-u|--user|--creds|--proxy-user)[= ]['\"]?[^\s:]{1,100}:)\S+",
        r"()(?:\$(?:apr1|2[aby]|[156])\$|\{SHA\}|sha256~|\beyJ[\w-]{8,}\.)[\w.$/+=-]+",
    )
]
# A token that nothing names: a long run of base64 with both cases and digits. No path, digest or host name is one.
_RUN = re.compile(r"(?<![\w+-])[\w+-]{32,}={0,2}")
_SHORTEST_KNOWN = 4


def without_secrets(text: str, known: Iterable[str] = ()) -> str:
    """`known` are values that the same result gives under a secret's name, or in its command."""
    for secret in sorted({each for each in known if len(each) >= _SHORTEST_KNOWN}, key=len, reverse=True):
        text = text.replace(secret, MASK)
    for form in _FORMS:
        text = form.sub(rf"\g<1>{MASK}", text)
    return _RUN.sub(lambda run: MASK if _looks_random(run.group()) else run.group(), text)


def secrets_in(command: str) -> List[str]:
    found = (match.group()[len(match.group(1)) :] for form in _FORMS for match in form.finditer(command))
    return [secret.strip("\"'") for secret in found]


def _looks_random(word: str) -> bool:
    return len(re.findall("[A-Z]", word)) > 3 and bool(re.search("[a-z]", word) and re.search(r"\d", word))

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The outline of a configuration: all its settings, with an example of the same form for each value that may be secret.

OpenShift refuses a value for its form, so "2" in the place of "8123" and "text" in the place of a password get the same
verdict as the originals.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..host._probe import ProbeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    Outline = Any
    IsPublic = Callable[[str], Any]

TEXT = (str, type(b"".decode("ascii")))

_OCTET = r"0*(25[0-5]|2[0-4]\d|1?\d?\d)"
_ADDRESS = r"(%s(\.%s){3}|[0-9a-fA-F.]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*)" % (_OCTET, _OCTET)
_DECIMAL = r"(\d+\.?\d*|\.\d+)"
# These are the texts that Go's parsers take. The first form that fits a value gives its example.
_FORMS = (
    ("empty", "", ""),
    ("zero", "0", "0"),
    ("one", "1", "1"),
    ("false", "false|False|FALSE|f|F", "false"),
    ("bool", "[01tTfF]|true|True|TRUE|false|False|FALSE", "true"),
    ("uint", r"0[xX][0-9a-fA-F]+|0[0-7]*|[1-9]\d*", "2"),
    ("int", r"[-+]?(0[xX][0-9a-fA-F]+|0[0-7]*|[1-9]\d*)", "-2"),
    ("float", r"[-+]?%s([eE][-+]?\d+)?" % _DECIMAL, "1.5"),
    ("duration", r"[-+]?(0|(%s(ns|us|[^ -~]s|ms|s|m|h))+)" % _DECIMAL, "1s"),
    ("ip", _ADDRESS, "192.0.2.1"),
    ("cidr", r"%s(\.%s){3}/(3[0-2]|[12]?\d)|[0-9a-fA-F]*:[0-9a-fA-F:.]+/\d{1,3}" % (_OCTET, _OCTET), "192.0.2.0/24"),
    ("range", r"\d+[-+]\d+", "1-2"),
    ("https", r"[hH][tT]{2}[pP][sS]://[^/?#\s]+([/?#].*)?", "https://host"),
    ("ldaps", r"(ldaps|LDAPS)://.*", "ldaps://host"),
    ("ldap", r"(ldap|LDAP)://.*", "ldap://host"),
    ("url", r"[A-Za-z][A-Za-z0-9+.-]*://[^/?#\s]+([/?#].*)?", "other://host"),
    ("pairs", r"([^,=]*=[^,]*)?(,([^,=]*=[^,]*)?)*", "name=value"),
)
_PATTERNS = dict((name, pattern) for name, pattern, _example in _FORMS)
_LONGEST = 1000
_MOST_VALUES = 20000  # A file's aliases could otherwise multiply the work.
# No public setting has a line break or a login, so such a value was put there by mistake.
_PLAIN = re.compile(r"[ -?A-~]*\Z")


def has_form(text, name):
    # type: (str, str) -> bool
    return re.match(r"(?:%s)\Z" % _PATTERNS[name], text) is not None


def outline(document, is_public, setting=""):
    # type: (Any, IsPublic, str) -> Any
    """``is_public`` takes a setting such as servingInfo.cipherSuites.0, and says whether its value may be kept."""
    return _outline(document, is_public, setting, [_MOST_VALUES])


def _outline(value, is_public, setting, left):
    # type: (Any, IsPublic, str, list[int]) -> Any
    left[0] -= 1
    if left[0] < 0:
        raise ProbeError("too_large", "a configuration has more than %d values" % _MOST_VALUES)
    below = setting + "." if setting else ""
    if isinstance(value, dict):
        return dict(("%s" % (key,), _outline(value[key], is_public, "%s%s" % (below, key), left)) for key in value)
    if isinstance(value, list):
        return [_outline(item, is_public, "%s%d" % (below, at), left) for at, item in enumerate(value)]
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, float):
        return _number(int(value), is_public(setting)) if value.is_integer() else 1.5
    if isinstance(value, int):
        return _number(value, is_public(setting))
    text = value if isinstance(value, TEXT) else "text"  # YAML's dates reach OpenShift as text.
    return text if is_public(setting) and len(text) <= _LONGEST and _PLAIN.match(text) else _example(text)


def _number(number, is_public):
    # type: (int, Any) -> int
    return number if is_public else max(-2, min(2, number))


def _example(text):
    # type: (str) -> str
    return next((example for name, _pattern, example in _FORMS if has_form(text[:_LONGEST], name)), "text")

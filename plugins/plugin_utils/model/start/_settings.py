# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Finds settings in an outline by pattern, and holds their values to a type or to a form."""

import re
from typing import Any, Callable, Iterable, Iterator, List, Mapping, NamedTuple, Tuple

from ....module_utils.config._outline import has_form
from ...basics._words import listed
from ._accepted import Program, Refusal

DNS_LABEL = r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?"

# Only this release ignores the case of keys, and only in master-config.yaml and node-config.yaml.
READS_ANY_CASE = (3, 10)
_STRICTER_FROM = (3, 11)
_TYPES: Mapping[str, Tuple[Any, str]] = {
    "text": (str, "text, in quotes if it looks like a number or a boolean"),
    "bool": (bool, "true or false, without quotes"),
    "int": (int, "a whole number"),
    "uint": (int, "a whole number that is not negative"),
    "float": ((int, float), "a number, without quotes"),
    "list": (list, "a list"),
    "mapping": (dict, "a mapping"),
}


class Form(NamedTuple):
    fits: Callable[[Any], Any]
    words: str  # These words follow "must be" in a finding.


def found(document: Any, pattern: str, setting: str = "") -> Iterator[Tuple[str, Any]]:
    """Yield each setting that has a value. In a pattern, * is any key or position, and a|b is either key."""
    if not pattern:
        if document is not None:
            yield setting, document
        return
    first, _dot, rest = pattern.partition(".")
    for key, value in _entries(document, first):
        yield from found(value, rest, f"{setting}.{key}" if setting else str(key))


def _entries(holder: Any, keys: str) -> Iterable[Tuple[Any, Any]]:
    if keys == "*":
        return holder.items() if isinstance(holder, dict) else enumerate(holder) if isinstance(holder, list) else ()
    return [(key, holder[key]) for key in keys.split("|") if key in holder] if isinstance(holder, dict) else ()


def respelt(document: Any, patterns: Iterable[str] = ()) -> Any:
    """Return a copy in which kind, apiVersion and the keys of these patterns, all read in any case, have their own."""
    known = {"kind", "apiVersion", *(key for pattern in patterns for key in pattern.split("."))}
    spellings = {key.lower(): key for key in sorted(known)}

    def copied(value: Any) -> Any:
        if isinstance(value, dict):
            return {key if key in known else spellings.get(key.lower(), key): copied(value[key]) for key in value}
        return [copied(item) for item in value] if isinstance(value, list) else value

    return copied(document)


def decode(program: Program, document: Any, types: Mapping[str, str], below: str = "") -> List[Refusal]:
    """Convert in place the values that the program would convert, and return those that are of the wrong type."""
    refusals = []
    for pattern, name in types.items():
        holders, _dot, last = pattern.rpartition(".")
        for setting, holder in found(document, holders, below):
            for key, value in list(_entries(holder, last)):
                value = holder[key] = _converted(program, value, name)
                if value is not None and not _is_of_type(value, name):
                    refusals.append(Refusal(f"{setting}.{key}".lstrip("."), f"must be {_TYPES[name][1]}"))
    return refusals


def _is_of_type(value: Any, name: str) -> bool:
    is_instance = isinstance(value, _TYPES[name][0]) and isinstance(value, bool) == (name == "bool")
    return is_instance and (name != "uint" or value >= 0)


def _converted(program: Program, value: Any, name: str) -> Any:
    is_lenient = program.release < _STRICTER_FROM
    if isinstance(value, str) and name in ("int", "uint") and re.fullmatch(r"-?\d{1,18}", value):
        return int(value)
    if isinstance(value, str) and name == "float" and is_lenient and has_form(value, "float"):
        return float(value)
    return None if (name, value) == ("list", {}) or (is_lenient and (name, value) == ("mapping", [])) else value


def wrong_forms(document: Any, forms: Mapping[str, Form], below: str = "") -> Iterator[Refusal]:
    """An empty or zero value gets OpenShift's default, unless it is an entry of a list."""
    for pattern, form in forms.items():
        for setting, value in found(document, pattern, below):
            if (value or pattern.endswith("*")) and not form.fits(value):
                yield Refusal(setting, f"must be {form.words}")


def lacking(document: Any, patterns: Iterable[str], below: str = "") -> Iterator[Refusal]:
    """The last key of each pattern must have a value, wherever the keys before it lead."""
    for pattern in patterns:
        holders, _dot, keys = pattern.rpartition(".")
        for setting, holder in found(document, holders, below):
            for key in keys.split("|"):
                if isinstance(holder, dict) and holder.get(key) in (None, "", [], 0):
                    yield Refusal(f"{setting}.{key}".lstrip("."), "must be set")


def repeated(document: Any, pattern: str, advice: str, below: str = "") -> Iterator[Refusal]:
    taken = set()
    for setting, name in found(document, pattern, below):
        if name in taken:
            yield Refusal(setting, f"repeats {name}", advice)
        taken.add(name)


def matching(pattern: str, words: str) -> Form:
    return Form(lambda value: re.fullmatch(pattern, str(value)), words)


def one_of(*values: str) -> Form:
    return Form(lambda value: value in values, listed(values, most=6, last="or"))


def of_form(words: str, *names: str) -> Form:
    return Form(lambda value: any(has_form(str(value), name) for name in names), words)


def at_least(least: int) -> Form:
    return Form(lambda value: value >= least, f"at least {least}")


def _is_go_pattern(pattern: str) -> bool:
    """Whether Go accepts the pattern.

    Go has no lookaround and no backreference, and syntax that only Go has is removed before Python compiles it.
    """
    own = r"\\Q.*?(\\E|$)|\\[pP](\{\^?\w+\}|\w)|\\x\{\w+\}|\\[zC]|\[:\^?[a-z]+:\]|\\\\"
    rest = re.sub(r"\(\?[imsU-]+(\)|:)", lambda flags: "" if flags.group(1) == ")" else "(", re.sub(own, "x", pattern))
    if re.search(r"(?<!\\)(\(\?(?!:|P<)|[*+?]\+(?![^[]*\]))|\\([1-9](?![0-7])|[^\W\d_aAbBdDfnrsStvwWx])", rest):
        return False
    try:
        re.compile(rest.replace("[[", r"[\["))
    except (re.error, RecursionError, OverflowError):
        return False
    return True


def _has_port(address: str) -> bool:
    match = re.fullmatch(r"(?:\[.*\]|[^:]*):(\d{1,9})", address)
    return bool(match and int(match.group(1)) <= 65535)


V1 = one_of("v1")
GO_PATTERN = Form(_is_go_pattern, "a regular expression that Go can compile")
DURATION = of_form("a duration with its unit, such as 90s or 5m", "duration")
CIDR = Form(lambda value: has_form(value.strip(), "cidr"), "a network, such as 172.30.0.0/16")
URL = of_form("a URL with a scheme and a host", "url")
HTTPS_URL = of_form("an https URL", "https")
HOST_AND_PORT = Form(_has_port, "an address and a port, such as 0.0.0.0:8443")
TLS_VERSION = one_of("VersionTLS10", "VersionTLS11", "VersionTLS12")

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which hosts an operator means by a list of names, groups, globs and ranges."""

import fnmatch
import re
from typing import Any, FrozenSet, Iterable, List, Mapping, Set

from ...basics._errors import BadInput
from ...basics._memo import once_each
from ...basics._words import listed
from ...snapshot._settings import nearest
from .._upgrade import GROUPS, NEW_GROUPS, Upgrade

_EVERYONE = ("all", "OSEv3")
_RANGE = re.compile(r"(.*)\[(\d{1,5}):(\d{1,5})\](.*)")


def hosts_named(upgrade: Upgrade, patterns: Any, owner: str) -> FrozenSet[str]:
    """Return the hosts that the patterns match, and refuse a pattern that matches none.

    ``owner`` is the setting that the refusal names.
    """
    items = patterns if isinstance(patterns, list) else [patterns]
    if not all(isinstance(item, (str, int)) for item in items):
        raise BadInput(f"{owner}: hosts must be a list of names, or one comma-separated string.")
    found: Set[str] = set()
    terms = [term for item in items for term in _terms(upgrade, str(item))]
    if not terms:
        raise BadInput(f"{owner}: hosts is empty. Name some, or leave it out.")
    for term in terms:
        matches = set(_matches(upgrade, term))
        if not matches and term not in GROUPS + NEW_GROUPS and term not in _other_groups(upgrade):
            hint = _hint(upgrade, term) or f" The groups are {listed([*GROUPS, *_other_groups(upgrade)], most=20)}."
            raise BadInput(f"{owner} names {term}, which is no host or group of the cluster.{hint}")
        found |= matches
    return frozenset(found)


@once_each
def _names(upgrade: Upgrade) -> FrozenSet[str]:
    return frozenset(name for group in GROUPS + NEW_GROUPS for name in upgrade.members(group))


def _other_groups(upgrade: Upgrade) -> Mapping[str, List[str]]:
    groups: Mapping[str, List[str]] = upgrade.snapshot["inventory"].get("other_groups", {})
    return groups


def _terms(upgrade: Upgrade, item: str) -> List[str]:
    return [item] if item in _names(upgrade) else [term.strip() for term in item.split(",") if term.strip()]


def _matches(upgrade: Upgrade, term: str) -> Iterable[str]:
    names = _names(upgrade)
    if term in names:
        return [term]
    if term in _EVERYONE:
        return names
    span = _RANGE.fullmatch(term)
    if span:  # This is a range, as the terminal prints it.
        prefix, first, last, suffix = span.groups()
        numbers = range(int(first), int(last) + 1)
        return names.intersection(prefix + str(number).zfill(len(first)) + suffix for number in numbers)
    return upgrade.members(term) or _other_groups(upgrade).get(term) or fnmatch.filter(names, term)


def _hint(upgrade: Upgrade, term: str) -> str:
    names = sorted(_names(upgrade))
    in_full = [name for name in names if name.lower().startswith(term.lower() + ".")]
    return f" Did you mean {in_full[0]}?" if in_full else nearest(term, [*names, *GROUPS, *_other_groups(upgrade)])

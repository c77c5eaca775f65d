# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What several sections of the page show: statuses, hosts, commands, and links into the grid."""

import re
from typing import Any, Dict, Iterable, List, Mapping, Optional, Sequence, Tuple
from urllib.parse import urlencode

from ...basics._finding import FAIL, PASS, SKIPPED, UNKNOWN, WAIVED, WARN, Status
from ...basics._words import count, host_ranges, hosts_in_brief
from .._details import Row
from .._terminal import printable
from ._markup import Markup, folded, tag

# Each status has a sign and a word, so that none is told by its colour alone.
STATUSES = {
    FAIL: ("\u2715", "Failed"),
    UNKNOWN: ("?", "Unknown"),
    WARN: ("!", "Warning"),
    WAIVED: ("W", "Waived"),
    PASS: ("\u2713", "Passed"),
    SKIPPED: ("\u2013", "Skipped"),
}
_MOST_VARIANTS = 5
_MOST_RANGES = 20
_LONGEST_PRINTED_BLOCK = 1500
_LONG_HOST_PATTERN = re.compile(r"(?<=^ansible )(\S{40,})", re.MULTILINE)

Report = Mapping[str, Any]


def badge(status: Status, label: str = "") -> Markup:
    sign, word = STATUSES[status]
    return tag("span", tag("span", sign, class_="sign", aria_hidden="true"), label or word, class_="badge " + status)


def in_the_grid(content: Any, **filters: str) -> Markup:
    """A link that sets the grid's filters."""
    return tag("a", content, href="#results?" + urlencode({name: printable(text) for name, text in filters.items()}))


def check_link(check: str) -> Markup:
    return in_the_grid(tag("code", check), check=check)


def where(hosts: Iterable[Optional[str]], nowhere: str = "The whole cluster") -> List[Markup]:
    names = {host for host in hosts if host}
    total = f"{count(len(names), 'host')}: " if len(names) > 1 else ""
    return in_part(host_ranges(names) or [nowhere], _MOST_RANGES, total)


def in_part(words: Sequence[str], most: int, opening: str = "") -> List[Markup]:
    """The first few, and the rest behind a click."""
    rest = [folded(f"And {len(words) - most} more", tag("p", ", ".join(words[most:])))] if words[most:] else []
    return [tag("p", opening, ", ".join(words[:most]))] + rest


def variants(rows: Sequence[Row], texts: Iterable[Optional[str]]) -> List[Markup]:
    """For the results of one check, one text if all the hosts agree, or else each text with its hosts."""
    hosts: Dict[str, List[str]] = {}
    for row, text in zip(rows, texts):
        hosts.setdefault(str(text or ""), []).append(row["host"] or "the cluster")
    said = [text for text in hosts if text]
    if len(hosts) == 1:
        return [tag("p", text) for text in said]
    lines = [
        tag("p", text, " ", tag("span", "on " + hosts_in_brief(hosts[text]), class_="quiet"))
        for text in said[:_MOST_VARIANTS]
    ]
    if said[_MOST_VARIANTS:]:
        lines.append(tag("p", in_the_grid(f"And {len(said) - _MOST_VARIANTS} more", check=rows[0]["check"])))
    return lines


def summaries(rows: Sequence[Row]) -> List[Markup]:
    return variants(rows, (row["summary"] for row in rows))


def block(text: str) -> Markup:
    """Text to copy. A long list of hosts shows only its start, so that what the command does stays in sight."""
    parts = _LONG_HOST_PATTERN.split(text)
    shown = [tag("span", part, class_="pattern") if number % 2 else part for number, part in enumerate(parts)]
    long = sum(map(len, parts[::2])) > _LONGEST_PRINTED_BLOCK
    return tag("div", tag("pre", tag("code", shown), tabindex="0"), class_="block long" if long else "block")


def moment(stamp: str) -> str:
    return stamp.replace("T", " ").replace("Z", " UTC")


def grouped(rows: Iterable[Row], *keys: str) -> Dict[Tuple[Any, ...], List[Row]]:
    groups: Dict[Tuple[Any, ...], List[Row]] = {}
    for row in rows:
        groups.setdefault(tuple(row.get(key) for key in keys), []).append(row)
    return groups

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The change summary in a few lines."""

from typing import Any, List, Mapping, Optional, Sequence

from ..basics._words import count, hosts_in_brief, listed

_MOST_KINDS_OF_HOST = 4
_MOST_BATCHES = 3


def change_lines(summary: Optional[Mapping[str, Any]]) -> List[str]:
    if not summary or not summary["hosts"]:
        return []
    entries = summary["hosts"]
    lines = [f"  {hosts_in_brief(entry['hosts'])}  {in_words(entry)}" for entry in entries[:_MOST_KINDS_OF_HOST]]
    others = sum(len(entry["hosts"]) for entry in entries[_MOST_KINDS_OF_HOST:])
    lines += [f"  ... and {count(others, 'more host')} in the report."] * bool(others)
    return ["The upgrade will change:"] + lines + ["  " + _drains(summary["drains"])]


def in_words(entry: Mapping[str, Any]) -> str:
    parts = [
        entry["to"] and f"{entry['from'] or '?'} -> {entry['to']}",
        entry["reboots"] and "REBOOTS",
        entry["restarts"] and "restarts " + listed(entry["restarts"], most=9),
        entry["may_restart"] and "may restart " + listed(entry["may_restart"], most=9),
    ]
    return "; ".join(filter(None, parts))


def _drains(batches: Sequence[Sequence[str]]) -> str:
    if not batches:
        return "No node is drained."
    largest = max(map(len, batches))
    pace = "one at a time" if largest == 1 else f"up to {largest} at a time"
    order = [hosts_in_brief(batch) for batch in batches[:_MOST_BATCHES]] + ["..."] * (len(batches) > _MOST_BATCHES)
    return f"Drains {count(sum(map(len, batches)), 'node')}, {pace}: {', then '.join(order)}"

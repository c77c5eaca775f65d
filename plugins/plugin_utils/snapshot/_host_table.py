# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Named values of many hosts, stored as what most hosts have and how each differs from that."""

import collections
from typing import Any, Dict, Mapping

Table = Mapping[str, Any]


def packed(by_host: Mapping[str, Mapping[str, str]]) -> Dict[str, Any]:
    counts: Dict[Any, int] = collections.Counter(pair for values in by_host.values() for pair in values.items())
    usual = dict(sorted(pair for pair, hosts in counts.items() if 2 * hosts > len(by_host)))
    differences = {
        host: {**dict.fromkeys(sorted(usual.keys() - values.keys())), **dict(sorted(values.items() - usual.items()))}
        for host, values in by_host.items()
    }
    return {"usual": usual, "hosts": differences}


def values_of(table: Table, host: str) -> Dict[str, str]:
    values = {**table["usual"], **table["hosts"].get(host, {})}
    return {name: value for name, value in values.items() if value is not None}

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Where the inventory sets the variables that findings name, as a snapshot holds it: files and lines, and no value."""

from typing import Any, Dict, List, Mapping

# By variable and by place, the hosts that take their value from there.
SetIn = Dict[str, Dict[str, List[str]]]


def stored_set_in(snapshot: Mapping[str, Any]) -> SetIn:
    origins = snapshot["inventory"].get("origins", {})
    return _from_format_2(origins, snapshot["inventory"]["hosts"]) if "places" in origins else origins.get("set_in", {})


def _from_format_2(origins: Mapping[str, Any], hosts: Mapping[str, Any]) -> SetIn:
    """Format 2 lists every definition, the one that wins last."""
    winners: Dict[str, Dict[str, str]] = {name: dict.fromkeys(hosts, "-e") for name in origins["extra"]}
    for name in set(origins["places"]).difference(winners):
        for file, line, group, listed, _is_editable in origins["places"][name]:
            winners.setdefault(name, {}).update(dict.fromkeys(origins["groups"].get(group, listed), f"{file}:{line}"))
    set_in: SetIn = {}
    for name, places in winners.items():
        for host, place in places.items():
            set_in.setdefault(name, {}).setdefault(place, []).append(host)
    return set_in

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Where the inventory sets each variable, as the snapshot holds it: names, files and lines, and no value."""

from typing import Any, Collection, Dict, FrozenSet, List, Mapping, NamedTuple, Optional, Sequence

from ._sources import Sources


class Place(NamedTuple):
    file: str
    line: int  # From 1.
    group: Optional[str]
    hosts: Sequence[str]
    editable: bool


def listing_in(group: str) -> str:
    """The name under which the places of a group's hosts stand among the variables'."""
    return f"[{group}]"


def origins_of(context: Mapping[str, Any], hosts: Collection[str], names: Collection[str]) -> Dict[str, Any]:
    """``context`` is the glue's: the sources, the run's folders, every group's hosts, and the names of -e."""
    sources = Sources(context["sources"], context["playbook_dir"], context["groups"], hosts)
    places: Dict[str, List[Place]] = {}
    for file, entry, _layer in sources.by_precedence():
        name = entry.name or listing_in(str(entry.group))
        if name in names:
            group = entry.group if entry.name else None
            places.setdefault(name, []).append(Place(file.path, entry.line + 1, group, entry.hosts, entry.editable))
    used = {place.group for each in places.values() for place in each}
    paths_read = [file.path for _layer, file in sources.files]
    inside = all(path.startswith(context["folder"].rstrip("/") + "/") for path in paths_read + [f"{sources.home}/"])
    # patch takes no path that leaves the folder which it runs in.
    root = context["folder"] if inside else "/"
    return {
        "root": root,
        "playbook_dir": context["playbook_dir"],
        "stamp": sources.stamp,
        "unread": sources.unread,
        "extra": sorted(name for name in context["extra"] if name in names),
        "groups": {group: members if group in used else [] for group, members in context["groups"].items()},
        "places": {
            name: [list(place._replace(file=relative(place.file, root))) for place in each]
            for name, each in places.items()
        },
    }


def relative(path: str, root: str) -> str:
    return path if root == "/" else path[len(root) + 1 :]


class Origins:
    def __init__(self, stored: Mapping[str, Any]) -> None:
        self.root: str = stored["root"]
        self.unread: Sequence[str] = stored["unread"]
        self.extra: Sequence[str] = stored["extra"]
        self._members = {group: frozenset(hosts) for group, hosts in stored["groups"].items()}
        self._of_groups: Dict[str, List[Place]] = {}
        self._of_hosts: Dict[str, Dict[str, List[Place]]] = {}
        for name, places in stored["places"].items():
            for place in (
                Place(file, line, group, tuple(hosts), editable) for file, line, group, hosts, editable in places
            ):
                if place.group:
                    self._of_groups.setdefault(name, []).append(place)
                for host in place.hosts:
                    self._of_hosts.setdefault(name, {}).setdefault(host, []).append(place)

    def places(self, name: str, host: str) -> List[Place]:
        """Those that reach the host. The last one wins."""
        of_groups = [place for place in self._of_groups.get(name, ()) if host in self.reach(place)]
        return of_groups + self._of_hosts.get(name, {}).get(host, [])

    def all_places(self, name: str) -> List[Place]:
        of_hosts = [place for places in self._of_hosts.get(name, {}).values() for place in places]
        return list(dict.fromkeys(self._of_groups.get(name, []) + of_hosts))

    def reach(self, place: Place) -> FrozenSet[str]:
        return self._members.get(place.group, frozenset()) if place.group else frozenset(place.hosts)

    def sets_variables(self, group: str) -> bool:
        return any(place.group == group for places in self._of_groups.values() for place in places)

    def in_words(self, name: str, host: str) -> str:
        places = self.places(name, host)
        if name in self.extra:
            return "-e"
        if places:
            return f"{places[-1].file}:{places[-1].line}"
        return " or ".join(self.unread[:3]) or "a play, or a source that is no file of the inventory"

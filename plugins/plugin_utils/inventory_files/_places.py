# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Where the inventory sets each variable, as Ansible itself tells it.

Ansible reads a copy in which each definition has a marker as its value, and defines that marker as a variable too. A
host's value then names the definition that wins, and its markers name all that reach it.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections

from ._document import place_marker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Container  # noqa: F401


class Place:
    def __init__(self, document, definition, folder):
        # type: (Any, Any, str) -> None
        self.document, self.definition = document, definition
        self.hosts = set()  # type: set[str]  # Those that it reaches, whether it wins there or not.
        self.in_words = "%s:%d" % (relative(document.path, folder), definition.line + 1)


def relative(path, folder):
    # type: (str, str) -> str
    start = folder.rstrip("/") + "/"
    return path[len(start) :] if path.startswith(start) and start != "/" else path


class Places:
    def __init__(self, documents, names, folder):
        # type: (list[Any], Container[str], str) -> None
        self.marked_texts = {}  # type: dict[str, str]
        self._by_marker = collections.OrderedDict()  # type: dict[str, Place]
        self._reaching = {}  # type: dict[tuple[str, str], list[Place]]
        self._winners = {}  # type: dict[tuple[str, str], Place]
        for document in documents:
            markers = []
            for definition in [each for each in document.definitions if each.name in names]:
                markers.append((definition, place_marker(len(self._by_marker))))
                self._by_marker[markers[-1][1]] = Place(document, definition, folder)
            if markers:
                self.marked_texts[document.path] = document.with_markers(markers)

    def learn(self, host, variables):
        # type: (str, dict[str, Any]) -> None
        """`variables` are the host's, as Ansible has read them from the marked texts."""
        for marker in sorted(name for name in variables if name in self._by_marker):
            place = self._by_marker[marker]
            place.hosts.add(host)
            self._reaching.setdefault((place.definition.name, host), []).append(place)
            if variables.get(place.definition.name) == marker:
                self._winners[place.definition.name, host] = place

    def winner(self, name, host):
        # type: (str, str) -> Place | None
        return self._winners.get((name, host))

    def reaching(self, name, host):
        # type: (str, str) -> list[Place]
        return self._reaching.get((name, host), [])

    def anywhere(self, name):
        # type: (str) -> list[Place]
        return [place for place in self._by_marker.values() if place.definition.name == name and place.hosts]

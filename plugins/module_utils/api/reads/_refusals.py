# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a search for objects that the upgrade refuses has found."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ...host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing_extensions import NotRequired  # noqa: F401

_MOST_TO_NAME = 1000

# The causes are the objects that do the refusing, such as a LimitRange.
Refused = TypedDict(
    "Refused", {"count": int, "names": "list[str]", "complete": bool, "causes": "NotRequired[list[str]]"}
)


class Refusals:
    def __init__(self):
        # type: () -> None
        self.complete = True
        self._names = set()  # type: set[str]
        self._causes = set()  # type: set[str]

    def add(self, name, cause=""):
        # type: (str, str) -> None
        self._names.add(name)
        self._causes.add(cause)

    def as_data(self):
        # type: () -> Refused
        return {
            "count": len(self._names),
            "names": sorted(self._names)[:_MOST_TO_NAME],
            "complete": self.complete,
            "causes": sorted(filter(None, self._causes))[:_MOST_TO_NAME],
        }

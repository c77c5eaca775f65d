# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Packs the working count of each object into a form that stays small on the largest cluster.

Each project and kind has one text. `web=3 db idle=0` says that web has three ready pods, db one, and idle none.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Mapping  # noqa: F401


def pack_counts(counts):
    # type: (Mapping[str, int]) -> dict[str, dict[str, str]]
    """Pack counts whose keys are "project/kind/name"."""
    words = {}  # type: dict[str, dict[str, list[str]]]
    for key, number in sorted(counts.items()):
        project, kind, name = key.split("/", 2)
        words.setdefault(project, {}).setdefault(kind, []).append(name if number == 1 else "%s=%d" % (name, number))
    return dict(
        (project, dict((kind, " ".join(names)) for kind, names in kinds.items())) for project, kinds in words.items()
    )


def unpack_counts(projects):
    # type: (Mapping[str, Mapping[str, str]]) -> dict[str, int]
    return dict(
        ("%s/%s/%s" % (project, kind, name), int(number or 1))
        for project, kinds in projects.items()
        for kind, names in kinds.items()
        for name, _equals, number in (word.partition("=") for word in names.split())
    )

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The releases that an upgrade can reach."""

from typing import Dict, NamedTuple, Tuple

from ._versions import Version


class Release(NamedTuple):
    sources: Tuple[Version, ...]  # The other releases that can be upgraded to this one.
    # An unknown build is taken to be no older than this. Earlier tags have no upgrade to this release, or one that is
    # only days old.
    first_build: Version
    last_build: Version
    origin_name: str


RELEASES: Dict[Version, Release] = {
    (3, 2): Release(((3, 1),), (3, 2, 0), (3, 2, 65), "1.2"),
    (3, 3): Release(((3, 2),), (3, 3, 9), (3, 3, 149), "1.3"),
    (3, 4): Release(((3, 3),), (3, 4, 13), (3, 4, 173), "1.4"),
    (3, 5): Release(((3, 4),), (3, 5, 4), (3, 5, 199), "1.5"),
    (3, 6): Release(((3, 5),), (3, 6, 13), (3, 6, 173, 0, 164), "3.6"),
    (3, 7): Release(((3, 6),), (3, 7, 0), (3, 7, 129), "3.7"),
    (3, 9): Release(((3, 7), (3, 8)), (3, 9, 0), (3, 9, 103), "3.9"),
    (3, 10): Release(((3, 9),), (3, 10, 0), (3, 10, 183), "3.10"),
    (3, 11): Release(((3, 10),), (3, 11, 0), (3, 11, 1159), "3.11"),
}

# The prefix of packages and units, by deployment type.
SERVICE_PREFIXES = {
    "origin": "origin",
    "openshift-enterprise": "atomic-openshift",
    "online": "atomic-openshift",
    "atomic-enterprise": "atomic-openshift",
}

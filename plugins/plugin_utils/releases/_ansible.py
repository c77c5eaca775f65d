# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The Ansible that each build runs on."""

from typing import Tuple

from ._lookup import value_for
from ._versions import Builds, Version

NEEDS_ANSIBLE_2_6_2 = Builds("3.11-3.11.22")
NEEDS_ANSIBLE_2_6_5 = Builds("3.11.23-3.11.29")
NEEDS_ANSIBLE_2_6 = Builds("3.11.91-3.11.92")
REFUSES_ANSIBLE_2_8 = Builds("3.9.82-3.9", "3.10.149-3.10", "3.11.116-3.11.118")
OLDEST_ANSIBLE = (
    (NEEDS_ANSIBLE_2_6_2, (2, 6, 2)),
    (NEEDS_ANSIBLE_2_6_5, (2, 6, 5)),
    (NEEDS_ANSIBLE_2_6, (2, 6)),
    (Builds("3.11.30-3.11.90", "3.11.93-"), (2, 5, 7)),
    (Builds("3.9.8-3.10"), (2, 4, 3)),
    (Builds("3.9-3.9.7"), (2, 4, 1)),
    (Builds("3.7.26-3.7"), (2, 3, 2)),
    (Builds("3.7-3.7.25"), (2, 3)),
    (Builds("3.2.56-3.2", "3.3.74-3.3", "3.4.81-3.4", "3.5.66-3.5", "3.6.49-3.6"), (2, 2, 2)),
    (Builds("3.2.41-3.2.55", "3.3.48-3.3.73", "3.4.19-3.4.80", "3.5-3.5.65", "3.6-3.6.48"), (2, 2)),
    (Builds("-3.2.40", "3.3-3.3.47", "3.4-3.4.18"), (2, 1)),
)
# No build tests for these: each is the Ansible that removed something which the playbooks use.
ANSIBLE_THAT_DROPPED = (
    (Builds("-3.10.7"), ((2, 9), "tests written as filters")),
    (Builds("3.10.8-"), ((2, 14), "the command module's warn option")),
)


def accepted_ansibles(build: Version) -> Tuple[Version, Version]:
    """The oldest that this build runs on, and the first that is too new."""
    beyond = (2, 8) if build in REFUSES_ANSIBLE_2_8 else value_for(build, ANSIBLE_THAT_DROPPED)[0]
    return value_for(build, OLDEST_ANSIBLE), beyond

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The advice to use a later openshift-ansible, which never names the build in use."""

from ..releases._versions import Builds
from ._upgrade import Upgrade


def use_later_build(upgrade: Upgrade, behaviour: Builds) -> str:
    """Return a sentence that names a later build without the behaviour, or says that there is none."""
    build = upgrade.build_without(behaviour)
    return f"Use openshift-ansible {build} or later." if build else "No later build of this release does otherwise."


def or_later_build(upgrade: Upgrade, behaviour: Builds) -> str:
    """Return a sentence that offers a later build as an alternative fix, or "" if no later build helps."""
    build = upgrade.build_without(behaviour)
    return f" Or use openshift-ansible {build} or later." if build else ""

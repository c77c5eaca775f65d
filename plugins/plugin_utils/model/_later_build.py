# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The advice to use a later openshift-ansible, which never names the build in use."""

from ..releases._versions import Builds
from ._upgrade import Upgrade


def use_later_build(upgrade: Upgrade, behaviour: Builds) -> str:
    """A sentence. Every build of some releases has the behaviour, and then it says so."""
    build = upgrade.build_without(behaviour)
    return f"Use openshift-ansible {build} or later." if build else "No later build of this release does otherwise."


def or_later_build(upgrade: Upgrade, behaviour: Builds) -> str:
    """A sentence to add to another way out, or nothing."""
    build = upgrade.build_without(behaviour)
    return f" Or use openshift-ansible {build} or later." if build else ""

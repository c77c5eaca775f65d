# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The exact version that the upgrade will settle on, and so append to package names."""

from typing import Optional

from ...basics._finding import Undecided
from ...basics._memo import once_each
from ...releases._builds import BUILDS
from ...releases._versions import numbers, release_of
from .._upgrade import Host, Upgrade
from ._offers import Spec
from ._repositories import offers
from ._version_variables import PIN, RELEASE, pin_suffix, sound_pin

__all__ = ["PIN", "newest_offered", "package_suffix", "pin_suffix", "resolved_version"]


def newest_offered(host: Host) -> Optional[str]:
    """The version that an unpinned upgrade would choose if this host were the first master."""
    upgrade = host.upgrade
    within = f"-{upgrade.target_name}*" if upgrade.does(BUILDS.RESOLVES_WITHIN_TARGET) else ""
    builds = offers(host, upgrade.prefix).seen_by_query(Spec(upgrade.prefix, within))
    return builds[-1].version if builds else None


@once_each
def resolved_version(upgrade: Upgrade) -> Optional[str]:
    """Return the openshift_version that the first master chooses, or None if it is unknown or not of the target."""
    try:
        version = _resolve(upgrade)
        is_floating = len(numbers(version)) == 2 and upgrade.does(BUILDS.RESOLVES_VERSION_FROM_REPOSITORIES)
        if is_floating and upgrade.first_master.containerized:
            return None  # The upgrade asks the image which version the tag stands for.
    except Undecided:
        return None
    return version if release_of(version) == upgrade.target else None


def _resolve(upgrade: Upgrade) -> Optional[str]:
    variables, master = upgrade.variables, upgrade.first_master
    if variables.text("openshift_version"):
        return variables.text("openshift_version")
    follows_masters = upgrade.phase == "scaleup" or (
        not upgrade.upgrades_control_plane and upgrade.does(BUILDS.NODES_TAKE_FIRST_MASTERS_VERSION)
    )
    if follows_masters:
        return upgrade.control_plane_version
    if not upgrade.does(BUILDS.RESOLVES_VERSION_FROM_REPOSITORIES):
        keeps_release = upgrade.upgrades_control_plane and not upgrade.does(BUILDS.CONTROL_PLANE_OVERWRITES_RELEASE)
        return variables.text(RELEASE).lstrip("v") if keeps_release else None
    if master.containerized:
        return variables.text("openshift_image_tag").lstrip("v").partition("-")[0]
    return sound_pin(master)[1:].partition("-")[0] or newest_offered(master)


def package_suffix(host: Host) -> str:
    """What the upgrade appends to the names of OpenShift's rpms on this host."""
    upgrade = host.upgrade
    pin = sound_pin(upgrade.first_master if upgrade.does(BUILDS.COPIES_FIRST_MASTERS_VERSIONS) else host)
    if pin:
        return pin
    version = resolved_version(upgrade)
    if version is None or (upgrade.phase == "scaleup" and upgrade.does(BUILDS.RESOLVES_VERSION_BEFORE_EXCLUDERS)):
        return f"-{upgrade.target_name}*"
    return "-" + version + ("*" if upgrade.does(BUILDS.UNPINNED_SPEC_IS_A_GLOB) else "")

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The version of OpenShift that a host will run once it is upgraded."""

from typing import Optional

from ..basics._finding import Undecided
from ..releases._versions import release_of
from ._running_version import version_of
from ._upgrade import Host
from .images._image_names import runs_services_in_containers, tag_of
from .packages._yums_choice import yums_choice


def new_version(host: Host) -> Optional[str]:
    """Return the host's new version, or None if it is unknown. A floating image tag gives only the release."""
    try:
        version = version_of(tag_of(host)) if runs_services_in_containers(host) else yums_choice(host)
    except Undecided:
        return None
    return version if release_of(version) == host.upgrade.target else None

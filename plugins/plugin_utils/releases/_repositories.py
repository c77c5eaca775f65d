# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The repositories that the upgrade sets up."""

from typing import Dict

from ._versions import Builds

ADDED_REPOSITORIES_START_DISABLED = Builds("3.7-")
SUBSCRIBES_HOSTS = Builds("3.9-")
ACTIVATION_KEY_SETS_UP_REPOSITORIES = Builds("3.10.51-")
ACTIVATION_KEY_KEEPS_REPOSITORIES = Builds("3.11.154-")
# What is enabled again after all have been disabled, besides the target's own.
SUBSCRIBED_REPOSITORIES: Dict[str, Builds] = {
    "rhel-7-server-rpms": SUBSCRIBES_HOSTS,
    "rhel-7-server-extras-rpms": SUBSCRIBES_HOSTS,
    "rhel-7-fast-datapath-rpms": Builds("3.9-3.10.27"),
}
INSTALLS_EPEL = Builds("3.11.218-")
EPEL_RELEASE_URL = "https://dl.fedoraproject.org/pub/epel/epel-release-latest-7.noarch.rpm"

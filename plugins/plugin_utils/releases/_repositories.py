# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The repositories that the upgrade sets up."""

from .._versions import Builds

ADDED_REPOSITORIES_START_DISABLED = Builds("3.7-")
SUBSCRIBES_HOSTS = Builds("3.9-")
INSTALLS_EPEL = Builds("3.11.218-")
EPEL_RELEASE_URL = "https://dl.fedoraproject.org/pub/epel/epel-release-latest-7.noarch.rpm"

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the static pods can see of a master's files."""

from typing import Dict

from ._builds import BUILDS
from ._versions import Builds

API_POD_MOUNTS: Dict[str, Builds] = {
    "/etc/origin/master": BUILDS.MASTERS_ARE_STATIC_PODS,
    "/etc/origin/cloudprovider": BUILDS.MASTERS_ARE_STATIC_PODS,
    "/var/lib/origin": BUILDS.MASTERS_ARE_STATIC_PODS,
    "/etc/pki": BUILDS.API_POD_SEES_HOST_CAS,
}
CONTROLLERS_POD_MOUNTS: Dict[str, Builds] = {
    "/etc/origin/master": BUILDS.MASTERS_ARE_STATIC_PODS,
    "/etc/origin/cloudprovider": BUILDS.MASTERS_ARE_STATIC_PODS,
    "/etc/pki": BUILDS.CONTROLLERS_POD_SEES_HOST_CAS,
}

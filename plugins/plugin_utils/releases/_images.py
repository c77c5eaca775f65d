# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The images that the upgrade pulls."""

from typing import Dict

from .._versions import Builds

CHECKS_IMAGES = Builds("3.7-")
INSTALLS_SKOPEO = Builds("3.7-3.10.47", "3.11.25-")
IMAGES_FOLLOW_OREG_URL = Builds("3.10-")
READS_ADDITIONAL_REGISTRY_CREDENTIALS = Builds("3.11")
ORIGIN_CONSOLE_FOLLOWS_RELEASE = Builds("3.11")
ENTERPRISE_REGISTRIES: Dict[str, Builds] = {
    "registry.access.redhat.com": Builds("-3.10"),
    "registry.redhat.io": Builds("3.11"),
}
ETCD_IMAGE_VERSIONS: Dict[str, Builds] = {
    "3.2.22": Builds("3.10-3.11.161"),
    "3.2.26": Builds("3.11.162-3.11.219"),
    "3.2.28": Builds("3.11.220-3.11.452"),
    "3.2.32": Builds("3.11.453-"),
}

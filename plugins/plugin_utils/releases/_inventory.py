# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the upgrade makes of the inventory's variables."""

from .._versions import Builds

UPGRADES_ONLINE = Builds("-3.6")
CONSOLE_PORT_DEFAULT_IS_TEXT = Builds("3.10-")
CONTROL_PLANE_STARTS_AS_AN_INSTALL = Builds("3.11.2-")
MANAGES_HTPASSWD_UNLESS_TOLD = Builds("3.10.28-3.10")


class Refuses:
    """When each test of the variables came."""

    UNKNOWN_RESTART_MODE = Builds("3.3.90-3.3", "3.4.98-3.4", "3.5.2-")
    TWO_DEPLOYMENT_TYPES = Builds("3.6.23-3.7")
    MALFORMED_RELEASE = Builds("3.6.20-")
    MALFORMED_ENTERPRISE_TAG = Builds("3.6.16-3.7", "3.10-")
    ORIGIN_IMAGES_WITHOUT_VERSION = Builds("3.6.30-3.7")
    DNSMASQ_OFF = Builds("3.6.131-3.10")
    DNSMASQ_HOOK_OFF = Builds("3.6.173.0.62-3.10")
    UNCLEAR_REGISTRY_GLUSTERFS = Builds("3.6.173.0.114-3.6", "3.7.12-")
    AWS_WITHOUT_CLUSTER_ID = Builds("3.7-")
    CONTRADICTORY_BROKERS = Builds("3.7-")
    UNPROVISIONED_DYNAMIC_STORAGE = Builds("3.7-")
    INCOMPLETE_VSPHERE = Builds("3.9-")
    OLD_CONSOLE_SETTINGS = Builds("3.9.3-")
    UNSCHEDULABLE_MASTER = Builds("3.9.30-")
    INCOMPLETE_AZURE = Builds("3.10-")
    FAILED_SANITY_CHECKS = Builds("3.10-")
    IMAGE_PREFIXES = Builds("3.10")
    COCKPIT_IMAGE_PARTS = Builds("3.10.36-")
    INCOMPLETE_CA = Builds("3.10.69-3.10", "3.11.144-")
    SET_NODE_IP = Builds("3.10.147-3.10", "3.11.116-")
    ACI_WITHOUT_FILE = Builds("3.10.136-3.10", "3.11.103-")
    RENAMED_VARIABLES = Builds("3.11")
    MALFORMED_JSON = Builds("3.11")
    UNUSABLE_REGISTRIES = Builds("3.11")
    HOSTED_MONITORING = Builds("3.11.24-")
    MASTERS_WITHOUT_CLUSTER_HOSTNAME = Builds("3.11.155-")
    NAMED_CERTIFICATES_WITHOUT_CA = Builds("3.11.319-")

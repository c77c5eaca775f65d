# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the upgrade makes of the inventory's variables."""

from typing import Dict

from ._versions import Builds

UPGRADES_ONLINE = Builds("-3.6")
CONSOLE_PORT_DEFAULT_IS_TEXT = Builds("3.10-")
CONTROL_PLANE_STARTS_AS_AN_INSTALL = Builds("3.11.2-")
MANAGES_HTPASSWD_UNLESS_TOLD = Builds("3.10.28-3.10")
SCALEUP_RUNS_SANITY_CHECKS = Builds("3.9-")
LOGS_IN_WHERE_NO_LOGIN_IS = Builds("3.5.147-3.5", "3.6.173.0.81-3.10")
READS_LDAP_AND_OPENID_CA_FILES = Builds("3.2.47-3.2", "3.3.58-3.3", "3.4.34-")
READS_HTPASSWD_AND_REQUEST_HEADER_CA_FILES = Builds("3.2.47-3.2", "3.3.58-3.3", "3.4.34-3.9")
SUBDOMAIN_HAS_A_DEFAULT = Builds("3.7-")
READS_GITHUB_CA_FILE = Builds("3.11.43-")


class Refuses:
    """When each test of the variables came."""

    UNKNOWN_RESTART_MODE = Builds("3.2-")
    METRICS_WITHOUT_SUBDOMAIN = Builds("3.3.84-3.3", "3.4.53-3.11.153")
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
    USER_WITHOUT_PASSWORD = Builds("3.11")
    INCOMPLETE_ADDITIONAL_LOGINS = Builds("3.11.1-")
    KURYR_WITH_ANOTHER_PLUGIN = Builds("3.10-")
    NSX_WITH_ANOTHER_PLUGIN = Builds("3.10.48-")
    LONG_HOSTNAME = Builds("3.9-3.10.53", "3.11-3.11.22")
    LONG_NAME_OVERRIDE = Builds("3.10.54-3.10", "3.11.23-")
    LOGS_AND_METRICS_ON_NFS = Builds("3.9.21-")
    REGISTRY_ON_NFS = Builds("3.9.21-3.10")
    PROMETHEUS_ON_NFS = Builds("3.9.21-3.11.40")


# The variables that each of the sanity checks looks at.
NETWORK_PLUGINS: Dict[str, Builds] = {
    "openshift_use_flannel": SCALEUP_RUNS_SANITY_CHECKS,
    "openshift_use_nuage": SCALEUP_RUNS_SANITY_CHECKS,
    "openshift_use_contiv": SCALEUP_RUNS_SANITY_CHECKS,
    "openshift_use_calico": SCALEUP_RUNS_SANITY_CHECKS,
    "openshift_use_kuryr": Refuses.KURYR_WITH_ANOTHER_PLUGIN,
    "openshift_use_nsx": Refuses.NSX_WITH_ANOTHER_PLUGIN,
}
LIMITED_NAMES: Dict[str, Builds] = {
    "openshift_public_hostname": SCALEUP_RUNS_SANITY_CHECKS,
    "openshift_hostname": Refuses.LONG_HOSTNAME,
    "openshift_kubelet_name_override": Refuses.LONG_NAME_OVERRIDE,
}
NOT_ON_NFS: Dict[str, Builds] = {
    "openshift_hosted_registry_storage_kind": Refuses.REGISTRY_ON_NFS,
    "openshift_logging_storage_kind": Refuses.LOGS_AND_METRICS_ON_NFS,
    "openshift_loggingops_storage_kind": Refuses.LOGS_AND_METRICS_ON_NFS,
    "openshift_metrics_storage_kind": Refuses.LOGS_AND_METRICS_ON_NFS,
    "openshift_prometheus_storage_kind": Refuses.PROMETHEUS_ON_NFS,
    "openshift_prometheus_alertbuffer_storage_kind": Refuses.PROMETHEUS_ON_NFS,
    "openshift_prometheus_alertmanager_storage_kind": Refuses.PROMETHEUS_ON_NFS,
}
# The files on the controller that the masters' facts are made from.
FILES_OF_MASTER_FACTS: Dict[str, Builds] = {
    "openshift_master_ldap_ca_file": READS_LDAP_AND_OPENID_CA_FILES,
    "openshift_master_openid_ca_file": READS_LDAP_AND_OPENID_CA_FILES,
    "openshift_master_htpasswd_file": READS_HTPASSWD_AND_REQUEST_HEADER_CA_FILES,
    "openshift_master_request_header_ca_file": READS_HTPASSWD_AND_REQUEST_HEADER_CA_FILES,
    "openshift_master_github_ca_file": READS_GITHUB_CA_FILE,
}

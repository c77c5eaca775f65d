# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What differs between builds in the cluster's state, its hosts, etcd, certificates and images."""

from typing import Dict

from ._versions import Builds

# The API

CONTROL_PLANE_USES_DEFAULT_KUBECONFIG = Builds("-3.3", "3.5-3.5.100", "3.6-3.6.168")
NODE_PHASE_USES_DEFAULT_KUBECONFIG = Builds("-3.5.100", "3.6-3.6.168")
MASTERS_MAY_BE_CORDONED = Builds("-3.9")
UNCORDONS_EVERY_NODE = Builds("3.9-")
DRAIN_HONOURS_BUDGETS = Builds("3.6-")
DRAIN_HAS_TIMEOUT = Builds("3.6.173.0.120-3.6", "3.7.49-")
WAITS_FOR_EVERY_SYNC_POD = Builds("3.10.42-")
USES_NODE_GROUP_CONFIG_MAPS = Builds("3.10-")
REQUIRES_EVERY_NODE_GROUP = Builds("3.10-3.11.1")
HAS_AGGREGATED_APIS = Builds("3.7-")
WAITS_FOR_METRICS_AND_CATALOG = Builds("3.10.63-3.10", "3.11.2-")
REJECTS_CHANGED_SCCS = Builds("3.10.29-")
CHECKS_GLUSTERFS = Builds("3.9.42-3.9", "3.10.28-")

# The groups that exist where openshift_node_groups is not set.
NODE_GROUP_ROLES = ("master", "infra", "compute", "master-infra", "all-in-one")
STOCK_NODE_GROUPS: Dict[str, Builds] = {
    "node-config-" + role + runtime: builds
    for runtime, builds in (("", Builds("3.10-")), ("-crio", Builds("3.10.50-")))
    for role in NODE_GROUP_ROLES
}

# Hosts

HEALTH_CHECKS_IN_FULL_UPGRADE_ONLY = Builds("3.6.173.0.34-3.6")
HEALTH_CHECKS_ON_EVERY_HOST = Builds("3.7")
HEALTH_CHECKS_BY_PHASE = Builds("3.9-")
HEALTH_CHECKS_ON_SELECTED_NODES = Builds("3.11")
REQUIRES_PATCHED_KERNEL = Builds("3.10.172-3.10", "3.11.143-")
MIGRATES_MASTER_SYSCONFIG = Builds("3.10.27-3.10")
# No tag has this bug: it came and went between the tags 3.10.27 and 3.10.28.
MIGRATION_MAY_CRASH_ON_COMMENTS = Builds("3.10.27")

# By RHEL release.
OLDEST_KERNELS = {"7.5": "3.10.0-862.31.1", "7.6": "3.10.0-957.27.2", "7.7": "3.10.0-1062"}

# What a path in master-config.yaml may start with, and the settings that may hold any path.
STATIC_POD_FOLDERS: Dict[str, Builds] = {
    "/etc/origin/master/": Builds("3.10-"),
    "/etc/origin/cloudprovider": Builds("3.10-"),
    "/var/lib/origin": Builds("3.10-"),
    "/etc/origin/kubelet-plugins": Builds("3.10.11-"),
    "/usr/libexec/kubernetes/kubelet-plugins": Builds("3.10.11-"),
    "/var/log/origin": Builds("3.10.88-3.10", "3.11.55-"),
    "/dev/null": Builds("3.11.41-"),
}
SETTINGS_WITH_ANY_PATH: Dict[str, Builds] = {
    "oauthConfig.identityProviders": Builds("3.10-"),
    "auditConfig.policyConfiguration": Builds("3.10.106-3.10", "3.11.73-"),
    "kubernetesMasterConfig.apiServerArguments.etcd-servers-overrides": Builds("3.10.113-3.10", "3.11.84-"),
}

# etcd

REFUSES_EMPTY_ETCD_GROUP = Builds("3.7-3.9")
EMBEDDED_ETCD_CAN_BE_ALLOWED = Builds("3.7")
CANNOT_RUN_EMBEDDED_ETCD = Builds("3.10-")
CONTROL_PLANE_REQUIRES_ETCD3 = Builds("3.7-")
NODE_PHASE_REQUIRES_ETCD3 = Builds("3.9-")
ETCD_BACKUP_CAN_BE_SKIPPED = Builds("3.4.38-")
ETCD_BACKUP_NEEDS_TWICE_THE_DATA = Builds("3.6.173.0.34-")

# Certificates

CHECKS_CERTIFICATES = Builds("3.11")
CERTIFICATE_WINDOW_DAYS: Dict[int, Builds] = {
    30: Builds("-3.10"),
    365: Builds("3.11-3.11.175"),
    183: Builds("3.11.176-"),
}

# Images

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

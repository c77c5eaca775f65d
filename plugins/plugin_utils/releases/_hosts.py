# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the upgrade demands of a host's own state."""

from typing import Dict

from ._versions import Builds

HEALTH_CHECKS_IN_FULL_UPGRADE_ONLY = Builds("3.6.173.0.34-3.6")
HEALTH_CHECKS_ON_EVERY_HOST = Builds("3.7")
HEALTH_CHECKS_BY_PHASE = Builds("3.9-")
HEALTH_CHECKS_ON_SELECTED_NODES = Builds("3.11.398-")
REQUIRES_PATCHED_KERNEL = Builds("3.9.101-3.9", "3.10.172-3.10", "3.11.143-")
REWRITES_REGISTRIES_CONF = Builds("3.11.146-")
MIGRATES_MASTER_SYSCONFIG = Builds("3.10.28-3.10")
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

EDITS_NODE_CONFIG = Builds("3.3.9-3.4.29", "3.6.7-3.10")

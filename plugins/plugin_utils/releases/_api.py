# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the upgrade asks of the API, and of the `oc` and the API server that it starts from."""

from ._versions import Builds

CONTROL_PLANE_USES_DEFAULT_KUBECONFIG = Builds("-3.4.115", "3.5-3.5.98", "3.6-3.6.144")
NODE_PHASE_USES_DEFAULT_KUBECONFIG = Builds("-3.5.100", "3.6-3.6.152.0", "3.6.153-3.6.167")
MASTERS_MAY_BE_CORDONED = Builds("-3.9")
UNCORDONS_EVERY_NODE = Builds("3.9-")
DRAIN_HONOURS_BUDGETS = Builds("3.6-")
DRAIN_HAS_TIMEOUT = Builds("3.6.173.0.120-3.6", "3.7.49-")
WAITS_FOR_EVERY_SYNC_POD = Builds("3.10.42-3.10.51", "3.11-")
USES_NODE_GROUP_CONFIG_MAPS = Builds("3.10-")
REQUIRES_EVERY_NODE_GROUP = Builds("3.10", "3.11.1")
COUNTS_AVAILABLE_REPLICAS = Builds("3.3-")
HAS_AGGREGATED_APIS = Builds("3.7-")
WAITS_FOR_METRICS_AND_CATALOG = Builds("3.10.63-3.10", "3.11.2-")
REFUSES_PET_SETS = Builds("3.5.26-3.5", "3.6.1-3.6.10")
REJECTS_CHANGED_SCCS = Builds("3.10.29-")
RECONCILES_CLUSTER_ROLES = Builds("-3.7")
STARTS_FROM_RBAC = Builds("3.9-")

CHECKS_GLUSTERFS = Builds("3.9.42-3.9", "3.10.27-")
GLUSTERFS_CHECK_ON_MASTERS = Builds("3.10.27-")
# 3.10.27 was tagged twice, and its second tag has the fault.
GLUSTERFS_CHECK_LACKS_CLIENT = Builds("3.9.42-3.9.47", "3.10.27-3.10.43")

VALIDATES_OBJECTS = Builds("3.5.26-3.5", "3.6.1-3.6.10", "3.6.69", "3.6.80-3.7")
RESERVES_KUBERNETES_NAMES = Builds("3.5.71-3.5", "3.6.65.4-3.6.65.5", "3.6.68-")
MIGRATES_STORAGE = Builds("3.6.117-")
# The first migration runs on the old release, so these follow that release's server and oc, not the playbooks.
MIGRATION_REFUSES_CLIENTLESS_AUTHORIZATIONS = Builds("3.6")
MIGRATION_REFUSES_ORPHANS = Builds("3.6", "3.9-3.10")
MIGRATION_REFUSES_A_PORT_TWICE = Builds("3.9-")
MIGRATION_MEETS_WEBHOOKS = Builds("3.10-")

EDITS_LISTED_ROUTERS = Builds("3.9.41-3.9", "3.10.7-")
EDITS_UNMANAGED_ROUTERS = Builds("3.9.41-3.9.44")
EDITS_REGISTRY = Builds("3.9-3.11.8")
EDITS_UNMANAGED_REGISTRY = Builds("3.9-3.9.29")
REPLACES_REGISTRY_CERTIFICATE = Builds("3.9-")
READS_REGISTRY_ROUTE = Builds("3.11.128-")
POLLS_HOSTED_PODS = Builds("3.9.4-")
POLLS_HOSTED_PODS_BY_DEFAULT = Builds("3.7-3.9")

UPGRADES_COMPONENTS = Builds("3.9-")
INSTALLS_ADMIN_CONSOLE = Builds("3.11-")
MAKES_CATALOG_GLOBAL_BY_INVENTORY = Builds("3.9.1-")
MAKES_MONITORING_GLOBAL_BY_INVENTORY = Builds("3.10.1-")
INSTALLS_MONITORING = Builds("3.11-")
INSTALLS_METRICS_SERVER = Builds("3.11-")
STARTS_FROM_NODE_GROUPS = Builds("3.11-")
EDITS_SDN_DAEMON_SETS = Builds("3.10.106-3.10", "3.11.76-")
WAITS_FOR_EVERY_SYNC_ANNOTATION = Builds("3.11.4-")

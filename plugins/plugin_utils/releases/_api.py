# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the upgrade asks of the API."""

from .._versions import Builds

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
REFUSES_PET_SETS = Builds("3.5.26-3.5")
REJECTS_CHANGED_SCCS = Builds("3.10.29-")
CHECKS_GLUSTERFS = Builds("3.9.42-3.9", "3.10.28-")

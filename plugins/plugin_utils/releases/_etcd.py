# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the upgrade demands of etcd."""

from typing import Dict

from ._versions import Builds

REFUSES_EMPTY_ETCD_GROUP = Builds("3.7-3.9")
EMBEDDED_ETCD_CAN_BE_ALLOWED = Builds("3.7")
CANNOT_RUN_EMBEDDED_ETCD = Builds("3.10-")
CONTROL_PLANE_REQUIRES_ETCD3 = Builds("3.7-")
NODE_PHASE_REQUIRES_ETCD3 = Builds("3.9-")
ETCD_BACKUP_CAN_BE_SKIPPED = Builds("3.4.38-")
ETCD_BACKUP_NEEDS_TWICE_THE_DATA = Builds("3.6.173.0.34-")
BACKS_UP_CONTAINER_WITH_HOSTS_ETCDCTL = Builds("3.4.24-3.5.0")
BACKUP_KEEPS_AN_INSTALLED_ETCDCTL = Builds("3.4.24-3.4.34")
BACKUP_READS_THE_FOLDERS_LABEL = Builds("3.5.96-3.5", "3.6.137-")
TAKES_DATA_FOLDER_FROM_INVENTORY = Builds("3.7-")
BACKS_UP_IN_CONTAINER_WITHOUT_RELABELLING = Builds("3.5.1-3.5.95", "3.6-3.6.136")

# The tags that a containerized etcd steps through.
ETCD_IMAGE_STEPS = (
    ("2.2.5", Builds("3.4.24-3.9")),
    ("2.3.7", Builds("3.4.24-3.9")),
    ("3.0.3", Builds("3.4.24-3.4.34")),
    ("3.0.14", Builds("3.4.35-3.4.38")),
    ("3.0.15", Builds("3.4.39-3.9")),
    ("3.1.3", Builds("3.6.69-3.6.77", "3.6.80-3.9")),
    ("3.2.7", Builds("3.6.173.0.81-3.6", "3.7.10-3.10")),
)
ETCD_IMAGE_STEPS_COMPARE_PATCH_LEVELS = Builds("3.6.69-3.6.77", "3.6.80-")

REDEPLOYS_ETCD_CERTIFICATES_WITHOUT_HOSTNAME = Builds("3.6.173.0.115-3.6", "3.7.45-3.7", "3.9-")
REDEPLOYED_ETCD_CERTIFICATES_ARE_ROOTS = Builds("3.10-3.11.74")
REDEPLOY_REQUIRES_ETCD_AUTHORITY = Builds("3.11.307-")

REWRITES_ETCD_CONFIG = Builds("3.10-")
ETCD_QUOTAS: Dict[int, Builds] = {4294967296: Builds("3.6.173.0.47-3.11.94"), 8589934592: Builds("3.11.95-")}
SETS_QUOTA_AT_EACH_STEP = Builds("3.6.173.0.47-")

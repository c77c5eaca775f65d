# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the upgrade demands of etcd."""

from .._versions import Builds

REFUSES_EMPTY_ETCD_GROUP = Builds("3.7-3.9")
EMBEDDED_ETCD_CAN_BE_ALLOWED = Builds("3.7")
CANNOT_RUN_EMBEDDED_ETCD = Builds("3.10-")
CONTROL_PLANE_REQUIRES_ETCD3 = Builds("3.7-")
NODE_PHASE_REQUIRES_ETCD3 = Builds("3.9-")
ETCD_BACKUP_CAN_BE_SKIPPED = Builds("3.4.38-")
ETCD_BACKUP_NEEDS_TWICE_THE_DATA = Builds("3.6.173.0.34-")

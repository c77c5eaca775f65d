# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which hosts each phase touches."""

from ._versions import Builds

READS_NEW_DEPLOYMENT_TYPE_NAME = Builds("3.6.13-")
NODE_PHASE_UPGRADES_MASTERS = Builds("-3.5.3")
CONTROL_PLANE_UPGRADES_SELECTED_MASTER_NODES = Builds("3.5.4-3.9")
MASTERS_ARE_STATIC_PODS = Builds("3.10-")
CONTROL_PLANE_CHECKS_EVERY_NODE = Builds("3.10.2-3.10", "3.11.2-")
EVERY_SERVER_MUST_ANSWER = Builds("3.2.12-3.2", "3.3.2-")
CONTROL_PLANE_READS_LABEL = Builds("3.5.9-3.11.397")
UNUSED_LABEL_ABORTS = Builds("3.4.105-3.4", "3.5.85-3.5", "3.6.123-")
UNMAPPED_LABEL_ABORTS = Builds("3.11.318-")
LABEL_MAPS_BY_NODENAME = Builds("3.10.87-3.10", "3.11.55-3.11.318")
LABEL_MAPS_BY_KUBELET_NAME = Builds("3.11.319-")
MASTER_STEP_RESTARTS_NODE = Builds("3.2.19-3.2", "3.3.9-3.3.34", "3.4-3.4.7")
LABELS_MASTER_NODES = Builds("3.9-")
CONTAINERIZED_BY_VARIABLE = Builds("-3.9")

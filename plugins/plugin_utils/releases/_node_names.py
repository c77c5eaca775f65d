# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How the playbooks and the kubelet name a node."""

from ._versions import Builds

SHORT_NAMES_ARE_VALID = Builds("3.5.3-")
REJECTS_NOVALOCAL = Builds("3.3.30-3.3.38", "3.4.3-3.4.17", "3.4.53-3.5.21", "3.6-3.6.89.3", "3.6.91-3.6.96")
REJECTS_LONG_NAMES = Builds("3.7-")
METADATA_NEEDS_A_PROVIDER = Builds("3.10.48-3.10", "3.11.7-")
GCE_NAMES_FROM_METADATA = Builds("3.5.2-")
KUBELET_DROPS_NODE_NAME = Builds("3.10-")
USES_KERNEL_NAME_ONCE_BOOTSTRAPPED = Builds("3.10-3.10.57")
USES_KERNEL_NAME = Builds("3.10.58-")
REJECTS_OPENSHIFT_HOSTNAME = Builds("3.10.54-3.10", "3.11.23-")
HONOURS_NAME_OVERRIDE = Builds("3.10.56-3.10", "3.11.30-")
SYNC_POD_READS_OVERRIDE_FILE = Builds("3.10.54-3.10", "3.11.23-")
WRITES_OVERRIDE_FILE = Builds("3.10.54-3.10")
GUARDS_NODE_NAME = Builds("3.10.55-3.10")
AZURE_MAY_OVERRIDE_NEW_HOSTS = Builds("3.10.142-3.10", "3.11.110-")

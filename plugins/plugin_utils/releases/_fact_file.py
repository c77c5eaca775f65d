# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the upgrade takes from openshift.fact and from Ansible's fact cache."""

from ._versions import Builds

TAKES_ETCD_LAYOUT_FROM_CACHE = Builds("-3.2.42", "3.3-3.3.47", "3.4-3.4.18")
NEEDS_AN_ETCD_GROUP = Builds("3.2.43-3.2.53", "3.3.48", "3.4.19-3.4.20")
BACKUP_READS_ETCD_FACT = Builds("-3.6.68", "3.6.78-3.6.79")
NEEDS_CACHED_DEBUG_LEVEL = Builds("-3.2.42", "3.3-3.3.49", "3.4-3.4.23")
WRITES_SYSCONFIG_FROM_CACHE = Builds("-3.2.46", "3.3-3.3.57", "3.4-3.4.33")
READS_MASTER_FACTS = Builds("-3.9")
READS_LEGACY_FACT_FILE = Builds("-3.9")
PROTECTS_CACHED_HA = Builds("-3.7")
READS_CACHED_NODE_SETTINGS = Builds("-3.6")
READS_CACHED_DATA_DIR = Builds("-3.6")
POLLS_CACHED_CLUSTER_HOSTNAME = Builds("3.10-")
KEEPS_CACHED_IP = Builds("3.11.116-")
NAMES_FROM_CONTROLLER_CACHE = Builds("3.9.80-3.9", "3.10.143-3.10", "3.11.110-")
NEEDS_A_DEFAULT_SUBDOMAIN = Builds("3.3.58-3.3.64", "3.4.34-3.4.44")

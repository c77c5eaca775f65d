# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the upgrade, and a scale-up, take for granted in a node's operating system."""

from typing import Dict

from ._versions import Builds

SETS_UP_DNSMASQ = Builds("3.6.120-")
REQUIRES_NETWORK_MANAGER = Builds("-3.9")
NEW_HOST_MUST_BE_PREPARED = Builds("3.11.120-")
SETS_CGROUP_BOOLEAN = Builds("3.9.42-3.9", "3.10.42-")
NEW_HOST_GETS_CGROUP_BOOLEAN = Builds("3.9.33-3.9", "3.10.2-")
RELABELS_VOLUMES = Builds("3.6.69", "3.6.80-")
RESTARTS_TUNED = Builds("3.7.110-3.7", "3.9.48-3.9", "3.10.134-3.10", "3.11.103-")
OPENS_NODE_PORTS = Builds("3.11.84-")
OPENS_ETCD_PORTS = Builds("3.10-")
DISABLES_SWAP = Builds("3.6.24-3.9")
NEW_HOST_LOSES_SWAP = Builds("3.6.24-")
SWAP_HAS_A_SWITCH = Builds("3.6.36-3.9.50")
FEDORA_NEEDS_PYTHON_3 = Builds("3.5.11-3.7", "3.10-")
NEEDS_PYTHON_2_OUTSIDE_FEDORA = Builds("3.5.11-3.7")
STARTS_TIME_SERVICE = Builds("3.10-")
REWRITES_NODE_PROXY = Builds("3.9-")
ASKS_SERVICES_BY_NAME = Builds("3.9.1-")

# The options that keep dnsmasq from starting beside the origin-dns.conf of these builds.
DNSMASQ_CLASHES: Dict[str, Builds] = {
    "max-cache-ttl": Builds("3.4.100-3.4", "3.5.83-3.5", "3.6.107-"),
    "cache-size": Builds("3.7-"),
    "dns-forward-max": Builds("3.7-"),
    "min-port": Builds("3.7.62-3.7", "3.9.41-3.9", "3.10.28-"),
    "bind-interfaces": Builds("3.7-"),
}

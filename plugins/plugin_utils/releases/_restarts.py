# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the upgrade restarts, and how many nodes it drains at a time."""

from ._versions import Builds

READS_NODES_SERIAL = Builds("3.3.30-3.3", "3.4.3-")
MASTERS_HAVE_THEIR_OWN_SERIAL = Builds("3.6.89.1-3.6.89.5", "3.6.97-")
ALWAYS_RESTARTS_DOCKER = Builds("3.4.32-3.6.52")
STOPS_DOCKER_ON_MASTERS = Builds("3.11.2-")
STOPS_CRIO = Builds("3.9.41-")
STOPS_OPENVSWITCH = Builds("3.5.41-3.5", "3.6.9-3.10")
DELETES_SDN_PODS = Builds("3.10.106-3.10", "3.11.76-")
RESTARTS_DNSMASQ = Builds("3.9", "3.10.48-3.10", "3.11.8-")

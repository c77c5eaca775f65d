# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the upgrade, and a scale-up, take for granted in a node's operating system."""

from ._builds import table

# The options that keep dnsmasq from starting beside the origin-dns.conf of these builds.
DNSMASQ_CLASHES = table("DNSMASQ_CLASHES")

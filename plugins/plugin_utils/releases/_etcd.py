# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the upgrade demands of etcd."""

from ._builds import table

# A containerized etcd is upgraded through each of these tags.
ETCD_IMAGE_STEPS = table("ETCD_IMAGE_STEPS")


ETCD_QUOTAS = table("ETCD_QUOTAS")

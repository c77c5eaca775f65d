# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The repositories that the upgrade sets up."""

from ._builds import BUILDS, table

# The upgrade disables all subscribed repositories, and then enables these and the target's own.
SUBSCRIBED_REPOSITORIES = {
    "rhel-7-server-rpms": BUILDS.SUBSCRIBES_HOSTS,
    "rhel-7-server-extras-rpms": BUILDS.SUBSCRIBES_HOSTS,
    **table("SUBSCRIBED_REPOSITORIES"),
}
# From this release on, the address ends in the release's own number.
OWN_ORIGIN_REPOSITORY_FROM = (3, 4)
ORIGIN_REPOSITORY_URL = "http://mirror.centos.org/centos/7/paas/x86_64/openshift-origin{0}/"
EPEL_RELEASE_URL = "https://dl.fedoraproject.org/pub/epel/epel-release-latest-7.noarch.rpm"

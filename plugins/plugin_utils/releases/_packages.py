# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The rpms that the upgrade installs."""

from ._builds import table, version_table

TRANSIT_RELEASE = (3, 8)
OPENSHIFT_RPMS = table("OPENSHIFT_RPMS")
OLDEST_DOCKER = version_table("OLDEST_DOCKER")
FIRST_EXCLUDED_DOCKER = version_table("FIRST_EXCLUDED_DOCKER")
LAST_EXCLUDED_DOCKER = (1, 20)
ETCD_STEPS = version_table("ETCD_STEPS")
# The packages that the playbooks install for their own use, by the task that does it. A section may name several.
TOOLS = {
    (key.split(" | ")[0], name): builds
    for key, builds in table("TOOLS").items()
    for name in key.split(" | ")[1].split()
}

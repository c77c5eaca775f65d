# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The packages group, and the variables that its checks need."""

from .._check import Group

GROUP = Group(
    "packages",
    reads=[
        "docker_(upgrade|version)",
        "openshift_(clock_enabled|epel_rpm_url|etcd_upgrade|use_crio|use_openshift_sdn)",
    ],
)

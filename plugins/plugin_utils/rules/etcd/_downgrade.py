# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether etcd's static pod can open the data that the member's rpm has written."""

from ...basics._by_hand import CHOICE
from ...basics._finding import FAIL, Finding, Fix, passed, skipped
from ...basics._phases import CONTROL_PLANE
from ...model._etcd import runs_in_container
from ...model._upgrade import Host
from ...model.images._image_names import static_etcd_image
from ...model.packages._installs import ETCD_UPGRADE
from ...releases._builds import BUILDS
from ...releases._versions import numbers
from .._check import host_check, in_groups


@host_check(
    in_groups("etcd"),
    phases=CONTROL_PLANE,
    variables=["(osm_)?etcd_image", "r_etcd_upgrade_version", "oreg_url", ETCD_UPGRADE],
    by_hand=CHOICE,
)
def not_downgraded(host: Host) -> Finding:
    """The static pod that replaces a master's etcd rpm does not run an older minor version.

    Fix: Name an image of the member's own minor version in etcd_image.
    """
    moves = host.is_in("masters") and host.upgrade.does(BUILDS.REWRITES_ETCD_CONFIG)
    if not (moves and host.variables.flag(ETCD_UPGRADE, default=True)) or runs_in_container(host):
        return skipped("This upgrade does not move the member from its rpm into a pod.")
    installed, image = host.installed("etcd"), static_etcd_image(host)
    coming = numbers(image.rpartition("/")[2].partition("@")[0].partition(":")[2])[:2]
    if len(coming) < 2 or numbers(installed)[:2] <= coming:
        return passed("The pod's etcd is not older.")
    return Finding(
        FAIL,
        "The member's etcd is newer than that of the static pod, and etcd cannot be downgraded.",
        f"the rpm is {installed}, and the image is {image}",
        "The wait for etcd's health: the rpm's service is masked, and the pod refuses its data.",
        Fix("Name an image of the member's minor version in etcd_image, or restore a backup under the older etcd."),
    )

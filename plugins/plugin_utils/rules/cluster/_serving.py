# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether the routers and the registry are serving, between the phases and the batches of an upgrade."""

from typing import List, Optional

from ...basics._by_hand import DIAGNOSIS, on_master
from ...basics._finding import FAIL, WARN, Finding, Fix, skipped, worst
from ...basics._phases import GO_OR_NO_GO, HEALTH
from ...basics._words import listed
from ...model._api import api_read
from ...model._upgrade import Upgrade
from ...model.masters._hosted import HOSTED_VARIABLES, Hosted, registries, routers
from ...releases._builds import BUILDS
from ...releases._releases import RELEASES
from ...releases._versions import release_of
from .._check import cluster_check

_DEFAULT_ROUTER = Hosted("router", "default", "router", managed=False, edited=False, awaited=False)
_WITHOUT = {"router": "No route through it reaches its application.", "registry": "No pod gets an image from it."}


def _known(upgrade: Upgrade) -> List[Hosted]:
    if not upgrade.does(BUILDS.COUNTS_AVAILABLE_REPLICAS):
        return []
    hosted = [_DEFAULT_ROUTER, *(routers(upgrade) or []), *registries(upgrade)]
    return list({each.key: each for each in hosted if each.namespace and each.name}.values())


@cluster_check(
    phases=GO_OR_NO_GO,
    delegated=[api_read("deployment_configs", lambda upgrade: [each.key for each in _known(upgrade)])],
    variables=HOSTED_VARIABLES,
    by_hand=DIAGNOSIS,
)
def hosted_available(upgrade: Upgrade) -> Finding:
    """The routers and the registry have their pods.

    Fix: Wait for a rollout that is going on. Otherwise read the pods' events and logs, and bring them back.
    """
    if not _known(upgrade) or (upgrade.phase == HEALTH and not _counts_today(upgrade)):
        return skipped("This release does not count a deployment's available pods.")
    found = upgrade.api("deployment_configs")
    running = [each for each in _known(upgrade) if each.key in found and found[each.key]["replicas"]]
    if not running:
        return skipped("The cluster runs no router and no registry that the inventory names.")
    return worst([_short(upgrade, each) for each in running], f"{listed(each.key for each in running)}: all available.")


def _counts_today(upgrade: Upgrade) -> bool:
    installed = RELEASES.get(release_of(upgrade.control_plane_version) or ())
    return installed is not None and installed.last_build in BUILDS.COUNTS_AVAILABLE_REPLICAS


def _short(upgrade: Upgrade, hosted: Hosted) -> Optional[Finding]:
    config = upgrade.api("deployment_configs")[hosted.key]
    if config["available"] >= config["replicas"]:
        return None
    found = f"{hosted.key}: {config['available']} of {config['replicas']} available"
    look = on_master("oc", "get", "pods", "--namespace=" + hosted.namespace, "--output=wide")
    fix = Fix("Wait for a rollout that is going on. Otherwise read the pods' events and logs.", look=[look])
    if config["available"]:
        return Finding(WARN, f"The {hosted.kind} is short of pods.", found, "A drain may take the last of them.", fix)
    return Finding(FAIL, f"The {hosted.kind} has no available pod.", found, _WITHOUT[hosted.kind], fix)

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The build to which a pin of another release moves. The patch and the plan both keep a site's pin."""

from typing import List, Optional

from ...basics._finding import Undecided
from ...releases._versions import dotted, numbers
from ...snapshot._answers import if_known
from .._upgrade import Host, Upgrade
from ._offers import Spec
from ._repositories import offers, packages_probe
from ._version_variables import PIN, TAG, names_target

BUILDS_ON_OFFER = packages_probe(lambda host: [host.upgrade.prefix])


def master_with_a_stale_pin(upgrade: Upgrade) -> List[Host]:
    """Return the first master if it pins another release. Only then are its repositories asked for a new pin."""
    pins = [if_known(upgrade.first_master.variables.get, name) for name in (PIN, TAG)]
    return [upgrade.first_master] if any(pin and not names_target(upgrade, pin) for pin in pins) else []


def build_to_pin(upgrade: Upgrade, pinning: Host) -> Optional[str]:
    """The target's build that this host's pin or tag names, or else the newest on offer. None if neither is known."""
    for pinned in (numbers(if_known(pinning.variables.get, name)) for name in (PIN, TAG)):
        if pinned[2:] and names_target(upgrade, dotted(pinned)):
            return dotted(pinned)
    try:
        offered = offers(upgrade.first_master, upgrade.prefix)
    except Undecided:
        return None
    builds = offered.seen_by_query(Spec(upgrade.prefix, f"-{upgrade.target_name}.*"))
    return builds[-1].version if builds else None

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A repair must never leave a host on which `yum update` would upgrade OpenShift."""

from typing import List, Optional, Sequence

from ....module_utils.repair._guards import open_to_update
from ....module_utils.repair._step import Step
from ....module_utils.repair._yum_steps import PutExcluderBack, RemoveExclude
from ...basics._finding import Fix
from ...snapshot._answers import known
from .._upgrade import Host
from ._excluders import Excluder, switched_on
from ._repositories import raw_offers

IN_THE_WINDOW = "Any `yum update` on this host could then upgrade OpenShift, so do it at the start of the window."


def protected(host: Host, fix: Fix) -> Fix:
    """Where a fix lets yum see a newer OpenShift, put the excluder back first, or else leave the fix to a person."""
    steps, proposed = _with_excluder(host, fix.steps), _with_excluder(host, fix.proposed)
    if steps is not None and proposed is not None:
        return fix._replace(steps=steps, proposed=proposed)
    steps, proposed = ([step for step in each if not step.exposes_openshift] for each in (fix.steps, fix.proposed))
    return fix._replace(steps=steps, proposed=proposed, by_hand=IN_THE_WINDOW)


def _with_excluder(host: Host, steps: Sequence[Step]) -> Optional[List[Step]]:
    if not any(step.exposes_openshift for step in steps):
        return list(steps)
    packages, removed = raw_offers(host).answer, [step.pattern for step in steps if isinstance(step, RemoveExclude)]
    left = [pattern for pattern in packages["excludes"] if pattern not in removed]
    if not open_to_update(known(host.platform["rpms"]), left):
        return list(steps)
    excluder = Excluder("openshift", host.upgrade.prefix)
    # The upgrade does not lift an excluder that the inventory switches off, so it could then install nothing.
    if not host.installed(excluder.name) or excluder not in switched_on(host) or any(map(excluder.owns, removed)):
        return None
    return [PutExcluderBack(excluder.name, packages["config"]), *steps]

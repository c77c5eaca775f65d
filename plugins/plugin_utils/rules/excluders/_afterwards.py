# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""After a phase: whether the excluders are back."""

from ....module_utils.repair._yum_steps import PutExcluderBack
from ...basics._by_hand import ELSEWHERE
from ...basics._finding import FAIL, WARN, Finding, Fix, passed, skipped
from ...basics._phases import AFTER
from ...basics._words import listed
from ...model import _baseline as baseline
from ...model._upgrade import Host
from ...model.packages import _excluders as excluders
from ...model.packages._excluders import EXCLUDER_PACKAGES, EXCLUDER_VARIABLES
from ...model.packages._repositories import raw_offers
from .._check import host_check, in_groups


@host_check(
    in_groups("masters", "nodes"),
    phases=AFTER,
    probes=[EXCLUDER_PACKAGES],
    any_host=True,
    variables=EXCLUDER_VARIABLES,
    repairs="Puts the excluder back.",
    by_hand=ELSEWHERE,
)
def back_on(host: Host) -> Finding:
    """Every excluder that is switched on protects its host again.

    Fix: Install the excluder if it is missing, and run its `exclude`.
    """
    if host.atomic:
        return skipped("Atomic Host has no excluders.")
    lifted, changed = baseline.lifted(host), excluders.changed_by_phase(host)
    breaks = "Any yum update can now change OpenShift or docker on this host."
    if lifted:
        as_before = not changed and set(lifted) <= set(baseline.earlier_host(host).get("lifted", ()))
        summary = "The host already had {} lifted before the upgrade." if as_before else "The upgrade left {} lifted."
        fix = Fix(
            f"Put {listed(lifted)} back.",
            steps=[PutExcluderBack(name, raw_offers(host).answer["config"]) for name in lifted],
        )
        return Finding(WARN if as_before else FAIL, summary.format(listed(lifted)), "", breaks, fix)
    missing = [each.name for each in changed if not host.installed(each.name)]
    if missing:
        fix = Fix(f"Install {listed(missing)} from the target's repository.")
        summary = f"The upgrade did not install {listed(missing)}."
        return Finding(WARN, summary, "", breaks, fix, cause="left behind")
    if not any(host.installed(each.name) for each in excluders.switched_on(host)):
        return skipped("No excluder is both installed and switched on.")
    return passed("The excluders are excluding.")

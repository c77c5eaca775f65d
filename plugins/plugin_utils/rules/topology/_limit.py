# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What --limit does to the upgrade that follows the checks."""

from ...basics._by_hand import THIS_RUN
from ...basics._finding import WARN, Finding, Fix, passed
from ...basics._phases import BEFORE
from ...model._scope import LABEL
from ...model._upgrade import Upgrade
from ...upstream._causes import task_of
from .._check import cluster_check


@cluster_check(phases=BEFORE, by_hand=THIS_RUN)
def limit(upgrade: Upgrade) -> Finding:
    """--limit does not leave out localhost, on which the upgrade builds its groups.

    Fix: Run the upgrade without --limit, and select a batch of nodes with openshift_upgrade_nodes_label.
    """
    if not upgrade.snapshot["controller"].get("play", {}).get("skips_localhost"):
        return passed("No --limit leaves out localhost.")
    batch = "" if upgrade.phase == "scaleup" else f" For a batch of nodes, label their Nodes and set {LABEL}."
    return Finding(
        WARN,
        "--limit leaves out localhost, so an upgrade with the same --limit does nothing.",
        breaks=f"{task_of('groups_not_built', 'play')} is skipped, no later play has a host, and the run ends green.",
        fix=Fix("Run the upgrade without --limit." + batch),
    )

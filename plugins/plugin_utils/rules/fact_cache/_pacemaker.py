# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Masters under Pacemaker, which the upgrade knows by the fact file and not by the inventory."""

from ...basics._by_hand import CHOICE
from ...basics._finding import FAIL, Finding, Fix, passed, skipped
from ...model._fact_file import FACT_FILE, is_discarded
from ...model._upgrade import Host
from ...releases._layouts import REFUSES_PACEMAKER
from .._check import host_check


@host_check(lambda upgrade: [upgrade.first_master], probes=[FACT_FILE], needs_format=2, by_hand=CHOICE)
def pacemaker(host: Host) -> Finding:
    """The first master's fact file does not say that the masters run under Pacemaker, in the builds that refuse it.

    Fix: Move the masters to native HA, and set master.cluster_method to native in the fact file too.
    """
    if not host.upgrade.does(REFUSES_PACEMAKER):
        return skipped("This build does not ask.")
    file = host.answer("fact_file")
    if is_discarded(file, host.upgrade.build) or file["cached"].get("master.cluster_method") != "pacemaker":
        return passed("It does not.")
    return Finding(
        FAIL,
        "openshift.fact says that the masters run under Pacemaker.",
        "master.cluster_method=pacemaker",
        '"Verify upgrade can proceed on first master", whatever the inventory says.',
        Fix("Move the masters to native HA. Then set the method to native, in the inventory and in the fact file."),
    )

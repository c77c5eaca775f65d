# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether all hosts run one version of OpenShift."""

from typing import Dict, List

from ...basics._by_hand import INSTALLER
from ...basics._finding import WARN, Finding, Fix, passed, skipped
from ...basics._phases import HEALTH
from ...basics._words import hosts_in_brief, listed
from ...model._running_version import has_reached
from ...model._upgrade import Upgrade
from ...releases._versions import numbers
from ...snapshot._answers import if_known
from .._check import cluster_check


@cluster_check(phases=[HEALTH], compares_hosts=True, by_hand=INSTALLER)
def one_version(upgrade: Upgrade) -> Finding:
    """Every master and node runs the same version of OpenShift.

    Fix: See `yum history` for what changed the hosts that differ, and bring them to one version with openshift-ansible.
    """
    hosts: Dict[str, List[str]] = {}
    for host in upgrade.hosts("masters", "nodes"):
        version = if_known(getattr, host, "version")
        if version:
            hosts.setdefault(version, []).append(host.name)
    if not hosts:
        return skipped("No host told its version.")
    newest = max(hosts, key=numbers)
    if all(has_reached(version, newest) for version in hosts):
        return passed(f"They run {newest}.")
    return Finding(
        WARN,
        "The hosts run different versions of OpenShift.",
        listed(f"{version} on {hosts_in_brief(names)}" for version, names in hosts.items()),
        "Some hosts lack fixes that the others have, and the mix is not supported for long.",
        Fix("See `yum history` for what changed the hosts, and bring them to one version with openshift-ansible."),
    )

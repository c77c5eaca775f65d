# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The sizes of [etcd] that the first builds of 3.7 accept."""

from ...basics._by_hand import INSTALLER
from ...basics._finding import FAIL, Finding, Fix, passed, skipped
from ...basics._phases import BEFORE
from ...basics._steps import AddToGroup
from ...basics._words import count, listed
from ...model._etcd import MEMBER
from ...model._own_checks import waived_by_switch
from ...model._upgrade import Upgrade
from ...releases._builds import BUILDS
from ...upstream._causes import task_of
from .._check import cluster_check
from ._members import ALLOW_EMBEDDED, switch_on_localhost, unlisted_hosts

_SWITCHES = (ALLOW_EMBEDDED, "openshift_node_bootstrap")


def _counts(upgrade: Upgrade) -> bool:
    return upgrade.does(BUILDS.WANTS_ONE_OR_THREE_ETCD_HOSTS) or upgrade.does(BUILDS.WANTS_ONE_THREE_OR_FIVE_ETCD_HOSTS)


@cluster_check(
    phases=BEFORE,
    probes=[MEMBER._replace(request=lambda host: {} if host.is_in("etcd") and _counts(host.upgrade) else None)],
    variables=[ALLOW_EMBEDDED, "openshift_node_bootstrap"],
    repairs="Adds the members that [etcd] leaves out.",
    by_hand=INSTALLER,
)
def host_count(upgrade: Upgrade) -> Finding:
    """[etcd] has one host or three, or in a few builds five, where the build counts them.

    Fix: Use a later build of openshift-ansible.
    """
    size, takes_five = len(upgrade.members("etcd")), upgrade.does(BUILDS.WANTS_ONE_THREE_OR_FIVE_ETCD_HOSTS)
    if not (size and _counts(upgrade)):
        return skipped("This build does not count etcd's hosts, or there are none: see etcd.external.")
    accepted = (1, 3, 5) if takes_five else (1, 3)
    if size in accepted:
        return passed("This build accepts their number.")
    fix = Fix("Use the last build of this release, which does not count them. Leave no member out of [etcd].")
    unlisted = unlisted_hosts(upgrade)
    if size + len(unlisted) in accepted:
        fix = Fix("Add the members that [etcd] leaves out.", steps=[AddToGroup(name, "etcd") for name in unlisted])
    finding = Finding(
        FAIL,
        f"This build wants {listed(map(str, accepted), last='or')} hosts in [etcd].",
        count(size, "host"),
        f"{task_of('no_etcd_hosts', 'short')}, which speaks of embedded etcd.",
        fix,
    )
    switch = next((name for name in _SWITCHES if switch_on_localhost(upgrade, name)), None)
    return waived_by_switch(finding, switch, "true") if switch else finding

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The one dependency of OpenShift's rpms that comes from a repository of its own."""

from ...basics._by_hand import ELSEWHERE
from ...basics._finding import WARN, Finding, Fix, passed, skipped
from ...model import _scope as scope
from ...model._upgrade import Host
from ...model.packages import _excluders as excluders
from ...model.packages import _installs as installs
from ...model.packages import _repositories as repos
from ...model.packages._excluders import EXCLUDER_VARIABLES
from ...model.packages._offers import Spec
from ...releases._builds import BUILDS
from ...releases._hops import FAST_DATAPATH
from ...releases._versions import numbers
from .._check import host_check, in_groups

_RPM, _OLDEST = Spec("openvswitch"), (2, 6)
_PROBE = repos.packages_probe(lambda host: [_RPM.name] if host.upgrade.does(BUILDS.SDN_NEEDS_OPEN_VSWITCH_2_6) else [])


@host_check(
    in_groups("nodes"),
    probes=[_PROBE],
    variables=[*EXCLUDER_VARIABLES, installs.SDN],
    by_hand=ELSEWHERE,
)
def open_vswitch(host: Host) -> Finding:
    """Open vSwitch 2.6 or later is installed or offered, where the SDN's rpm needs it.

    Fix: Enable a repository that has it, which on RHEL is rhel-7-fast-datapath-rpms.
    """
    upgrade = host.upgrade
    if (
        not upgrade.does(BUILDS.SDN_NEEDS_OPEN_VSWITCH_2_6)
        or host.name not in scope.upgraded(upgrade)
        or host.containerized
    ):
        return skipped("This phase installs no rpm here that needs it.")
    if upgrade.prefix + "-sdn-ovs" not in installs.openshift_rpms(host):
        return skipped("The host does without OpenShift's SDN.")
    found = repos.raw_offers(host)
    builds = (found if found.knows(_RPM.name) else repos.offers(host, _RPM.name)).builds(_RPM)
    installed = [build.version for build in builds if build.repo is None]
    if not installed:
        return skipped("No rpm of that name is installed, so another may provide it.")
    if numbers(installed[-1]) >= _OLDEST:
        return passed("It is installed.")
    offered = repos.offers(host).installable(_RPM, excluders.lifted_by_phase(host))
    if any(numbers(build.version) >= _OLDEST for build in offered):
        return passed("yum offers it.")
    where = FAST_DATAPATH if upgrade.prefix != "origin" else "a repository that has it"
    return Finding(
        WARN,
        "Open vSwitch is older than 2.6, and yum sees no build that is new enough.",
        installed[-1],
        f"The update of {upgrade.prefix}-sdn-ovs, if that build requires 2.6. A node is drained by then.",
        Fix(f"Enable {where}, and see that no exclude or version lock hides openvswitch."),
    )

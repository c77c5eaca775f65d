# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How a rule becomes a check: its id, the hosts that it concerns, and what must be read for it."""

from typing import Any, Callable, List, NamedTuple, Optional, Sequence

from ..basics._finding import Finding
from ..basics._phases import BEFORE_UPGRADE, Phase
from ..model._requests import Delegation, HostProbe
from ..model._upgrade import Host, Upgrade
from ..snapshot._declared import Variable

Concern = Callable[[Upgrade], List[Host]]


class Check(NamedTuple):
    id: str
    rule: Callable[[Any], Finding]
    description: str
    concerns: Optional[Concern] = None  # With None, the check has one result for the whole cluster.
    phases: Sequence[Phase] = BEFORE_UPGRADE
    probes: Sequence[HostProbe] = ()
    probed: Optional[Concern] = None  # The hosts that a cluster-wide check probes. The default is the nodes.
    delegated: Sequence[Delegation] = ()
    variables: Sequence[Variable] = ()
    compares_hosts: bool = False  # If true, the check cannot run ad hoc, where each host is judged alone.
    any_host: bool = False  # If true, the check blocks even on a host that the phase does not need.
    waived_by: Sequence[str] = ()  # The names in openshift_disable_check that switch off upstream's equivalent.
    fix: str = ""  # How its findings are fixed, in general words.
    repairs: str = ""  # What the steps of its fixes do, if any has steps.
    by_hand: str = ""  # Why the check has no steps, for `explain`. A finding shows only the reason of its own fix.

    @property
    def group(self) -> str:
        return self.id.partition(".")[0]

    def hosts_to_probe(self, upgrade: Upgrade) -> List[Host]:
        """Return the hosts on which the check's probes run. For a cluster-wide check, the default is the nodes."""
        concern = self.concerns or self.probed
        if concern:
            return concern(upgrade)
        return upgrade.hosts("nodes") if self.probes and upgrade.phase != "scaleup" else []


def in_groups(*groups: str) -> Concern:
    """The hosts of these groups, or at scale-up those of their new_ counterparts."""
    return lambda upgrade: upgrade.hosts(
        *(["new_" + group for group in groups] if upgrade.phase == "scaleup" else groups)
    )


def host_check(concerns: Concern, **options: Any) -> Callable[[Callable[[Host], Finding]], Check]:
    return lambda rule: _check(rule, concerns=concerns, **options)


def cluster_check(**options: Any) -> Callable[[Callable[[Upgrade], Finding]], Check]:
    return lambda rule: _check(rule, **options)


def _check(rule: Callable[[Any], Finding], **options: Any) -> Check:
    """Make a check of a rule.

    The id is the rule's folder and name. The rule's docstring says what must hold, and then, after "Fix: ", how to fix
    it.
    """
    group = rule.__module__.split(".")[-2]
    description, _label, fix = " ".join((rule.__doc__ or "").split()).partition(" Fix: ")
    return Check(f"{group}.{rule.__name__}", rule, description, fix=fix, **options)

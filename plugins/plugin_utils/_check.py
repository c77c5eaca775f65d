# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How a rule is declared: its id, the hosts that it concerns, and what must be surveyed for it."""

import inspect
from typing import Any, Callable, Dict, Iterable, List, Mapping, NamedTuple, Optional, Sequence, TypeVar

from ._finding import Finding
from .model._host import Host
from .model._upgrade import Upgrade

BEFORE_UPGRADE = ("control_plane", "nodes", "upgrade")
BEFORE = BEFORE_UPGRADE + ("scaleup",)
AFTER = ("after_control_plane", "after_nodes")

Concern = Callable[[Upgrade], List[Host]]
HostRule = TypeVar("HostRule", bound=Callable[[Host], Finding])
ClusterRule = TypeVar("ClusterRule", bound=Callable[[Upgrade], Finding])


class HostProbe(NamedTuple):
    """A probe to run on each host that a check concerns. Requests to one probe are merged."""

    name: str
    request: Callable[[Host], Optional[Dict[str, Any]]] = lambda host: {}  # None: not on this host.
    variables: Sequence[str] = ()  # Handed to the probe as they are, and never stored.


class Errand(NamedTuple):
    """Probes to run after the survey, on the first of these hosts that can answer. Errands of one key are merged."""

    key: str
    hosts: Sequence[str]
    probes: Mapping[str, Dict[str, Any]]
    variables: Sequence[str] = ()


Errands = Callable[[Upgrade], Iterable[Errand]]


class Check(NamedTuple):
    id: str
    rule: Callable[[Any], Finding]
    description: str
    concerns: Optional[Concern] = None  # None: one result for the whole cluster.
    phases: Sequence[str] = BEFORE_UPGRADE
    probes: Sequence[HostProbe] = ()
    errands: Sequence[Errands] = ()
    by_build: bool = False  # Its verdict can differ between the builds of one release.
    compares_hosts: bool = False  # It cannot run ad hoc, where each host is judged alone.
    any_host: bool = False  # It blocks even on a host that the phase does not need.
    needs_format: int = 1  # The first snapshot format that holds what it reads. On an older one it is skipped.
    waived_by: Sequence[str] = ()  # The names in openshift_disable_check that switch off upstream's equivalent.


def in_groups(*groups: str) -> Concern:
    """The hosts of these groups, or at scale-up those of their new_ counterparts."""
    return lambda upgrade: upgrade.hosts(
        *(["new_" + group for group in groups] if upgrade.phase == "scaleup" else groups)
    )


class Group:
    """The checks of one file, and the inventory variables that they need in the snapshot.

    Variables are regular expressions. Those in ``reads`` are stored with their values, those in ``notes`` only as
    defined, and those in ``digests`` as what the function makes of the value: use the last two for anything secret.
    """

    def __init__(
        self,
        name: str,
        reads: Sequence[str] = (),
        notes: Sequence[str] = (),
        digests: Optional[Mapping[str, Callable[[Any], Any]]] = None,
    ) -> None:
        self.name = name
        self.reads = reads
        self.notes = notes
        self.digests = digests or {}
        self.checks: List[Check] = []

    def host_check(self, concerns: Concern, **options: Any) -> Callable[[HostRule], HostRule]:
        return self._register(dict(options, concerns=concerns))

    def cluster_check(self, **options: Any) -> Callable[[ClusterRule], ClusterRule]:
        return self._register(options)

    def _register(self, options: Mapping[str, Any]) -> Callable[[Any], Any]:
        def register(rule: Any) -> Any:
            self.checks.append(Check(f"{self.name}.{rule.__name__}", rule, inspect.getdoc(rule) or "", **options))
            return rule

        return register

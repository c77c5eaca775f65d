# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How a check asks for a probe: on each of its hosts, or once, delegated to a host that can answer."""

from typing import TYPE_CHECKING, Any, Callable, Dict, Iterable, Mapping, NamedTuple, Optional, Sequence

from ._upgrade import Host, Upgrade

if TYPE_CHECKING:
    from ..snapshot._answer_types import ProbeName


class HostProbe(NamedTuple):
    """A probe to run on each host that a check concerns. Requests to one probe are merged."""

    name: "ProbeName"
    # It returns None if the probe need not run on this host.
    request: Callable[[Host], Optional[Dict[str, Any]]] = lambda host: {}
    variables: Sequence[str] = ()  # These are passed to the probe unchanged, and never stored.


def editable(*paths: str) -> HostProbe:
    """Record these files too, so that the repair may edit them. A path may be a glob."""
    return HostProbe("platform", lambda host: {"editable": list(paths)})


class DelegatedProbes(NamedTuple):
    """Probes that run after all others, on the first of these hosts that answers.

    Requests with the same key are merged.
    """

    key: str
    hosts: Sequence[str]
    probes: Mapping[str, Dict[str, Any]]
    variables: Sequence[str] = ()


Delegation = Callable[[Upgrade], Iterable[DelegatedProbes]]

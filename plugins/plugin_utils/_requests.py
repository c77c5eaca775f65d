# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The probes and API reads that several groups of rules share."""

from typing import Any, Callable, Dict, Iterable, List, Optional

from ._check import Errand, Errands, HostProbe
from .model import _excluders as excluders
from .model import _scope as scope
from .model._host import Host
from .model._names import OVERRIDE
from .model._upgrade import Upgrade
from .model._variables import Variables
from .releases._repositories import ADDED_REPOSITORIES_START_DISABLED

# A dead API should not cost one attempt for each of many masters.
_MOST_MASTERS_TO_ASK = 3


def _names_to_resolve(host: Host) -> Dict[str, Any]:
    variables = Variables(host.inventory)
    names = map(variables.text, filter(variables.can_read, ("openshift_hostname", OVERRIDE)))
    return {"resolve": [name for name in names if name]}


def packages_probe(names: Callable[[Host], Iterable[str]]) -> HostProbe:
    """Ask a host's repositories for every build of these packages."""

    def request(host: Host) -> Dict[str, Any]:
        upgrade = host.upgrade
        return {
            "names": list(names(host)),
            "enable_repos": list(upgrade.settings.enable_repos),
            "disable_repos": list(upgrade.settings.disable_repos),
            "added_repos_enabled_by_default": not upgrade.does(ADDED_REPOSITORIES_START_DISABLED),
        }

    return HostProbe("packages", request, variables=("openshift_additional_repos",))


def api_read(name: str, argument: Callable[[Upgrade], Any] = lambda upgrade: True) -> Errands:
    """One of the API probe's reads, left out where its argument is empty. The Nodes are always read."""

    def errands(upgrade: Upgrade) -> List[Errand]:
        value = argument(upgrade)
        return [api_errand(upgrade, {name: value} if value else {})]

    return errands


def api_errand(upgrade: Upgrade, reads: Optional[Dict[str, Any]] = None) -> Errand:
    masters = sorted(upgrade.hosts("masters"), key=lambda master: not master.surveyed)
    usable = [master.name for master in masters if not master.access_error][:_MOST_MASTERS_TO_ASK]
    return Errand("api", usable, {"api": reads or {}, "platform": {}})


def api_nodes(upgrade: Upgrade) -> List[Errand]:
    return [api_errand(upgrade)]


def label_selection(upgrade: Upgrade) -> List[Errand]:
    """Every check depends on which nodes the phase selects."""
    return [api_errand(upgrade, {"labelled_nodes": scope.label(upgrade)})] if scope.label(upgrade) else []


FACT_FILE = HostProbe("fact_file")
NODE_IDENTITY = HostProbe("node_identity", _names_to_resolve)
MASTER_CONFIG = HostProbe("master_config", lambda host: {} if host.is_in("masters") else None)
EXCLUDER_PACKAGES = packages_probe(lambda host: [host.upgrade.prefix] + [each.name for each in excluders.both(host)])

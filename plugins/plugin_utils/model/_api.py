# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How a check asks for a read of the API."""

from typing import TYPE_CHECKING, Any, Callable, Dict, List, Optional

from ._requests import DelegatedProbes, Delegation
from ._upgrade import Upgrade

if TYPE_CHECKING:
    from ..snapshot._answer_types import ReadName


# A dead API should not cost one attempt for each of many masters.
_MOST_MASTERS_TO_ASK = 3


def api_read(name: "ReadName", argument: Callable[[Upgrade], Any] = lambda upgrade: True) -> Delegation:
    """Declare one read of the API. It is left out if its argument is empty. The Nodes are always read."""

    def requests(upgrade: Upgrade) -> List[DelegatedProbes]:
        value = argument(upgrade)
        return [api_request(upgrade, {name: value} if value else {})]

    return requests


def api_request(upgrade: Upgrade, reads: Optional[Dict[str, Any]] = None) -> DelegatedProbes:
    masters = sorted(upgrade.hosts("masters"), key=lambda master: not master.probed)
    usable = [master.name for master in masters if not master.access_error][:_MOST_MASTERS_TO_ASK]
    return DelegatedProbes("api", usable, {"api": reads or {}, "platform": {}})


def api_nodes(upgrade: Upgrade) -> List[DelegatedProbes]:
    return [api_request(upgrade)]

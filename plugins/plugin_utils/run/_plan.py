# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Works out what to ask of each host, from the selected checks alone."""

from typing import Any, Dict, Iterable, List, Mapping, Sequence

from .. import _catalogue as catalogue
from .._check import HostProbe
from .._finding import Undecided
from .._requests import FACT_FILE, NODE_IDENTITY, label_selection
from ..model import _scope as scope
from ..model._host import Host
from ..model._upgrade import Upgrade

Order = Dict[str, Any]


def host_orders(upgrade: Upgrade, in_play: Iterable[str]) -> Dict[str, Order]:
    """An order for each host of the play that a selected check concerns."""
    orders: Dict[str, Order] = {}
    playing = set(in_play)
    for check in catalogue.selected(upgrade.settings):
        for host in check.concerns(upgrade) if check.concerns else []:
            if host.name not in playing:
                continue
            if host.name not in orders:
                orders[host.name] = {"probes": {"platform": {}}, "variables": {}}
                _add_probes(orders[host.name], host, _probes_for_the_model(host))
            _add_probes(orders[host.name], host, check.probes)
    return orders


def _probes_for_the_model(host: Host) -> Sequence[HostProbe]:
    """A label is traced to hosts by their names."""
    by_label = host.is_in("nodes") and host.upgrade.variables.defines(scope.LABEL)
    return [NODE_IDENTITY, FACT_FILE] if by_label else []


def _add_probes(order: Order, host: Host, probes: Sequence[HostProbe]) -> None:
    for probe in probes:
        try:
            request = probe.request(host)
        except Undecided:
            continue  # The rule runs into the same obstacle, and reports it.
        if request is not None:
            _merge(order, {"probes": {probe.name: request}, "variables": {probe.name: list(probe.variables)}})


def errand_orders(upgrade: Upgrade) -> List[Order]:
    """What remains to be asked once, now that it is known which hosts answer."""
    planners = [label_selection] + [
        planner for check in catalogue.selected(upgrade.settings) for planner in check.errands
    ]
    orders: Dict[str, Order] = {}
    for planner in dict.fromkeys(planners):
        try:
            errands = list(planner(upgrade))
        except Undecided:
            continue
        for errand in errands:
            variables = {probe: list(errand.variables) for probe in errand.probes}
            order = {"key": errand.key, "hosts": list(errand.hosts), "probes": errand.probes, "variables": variables}
            _merge(orders.setdefault(errand.key, {}), order)
    return list(orders.values())


def _merge(into: Dict[str, Any], more: Mapping[str, Any]) -> None:
    for key, value in more.items():
        if isinstance(value, Mapping):
            _merge(into.setdefault(key, {}), value)
        elif isinstance(value, list):
            present = into.setdefault(key, [])
            present.extend(item for item in value if item not in present)
        else:
            into[key] = value

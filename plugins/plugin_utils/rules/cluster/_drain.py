# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether the drain of each node will finish."""

import collections
from typing import Dict, List, NamedTuple, Optional

from ....module_utils.api.reads._drain import Budget
from ...basics._by_hand import WORKLOAD, on_master
from ...basics._finding import FAIL, WARN, Finding, Fix, Status, skipped, worst
from ...basics._memo import once_each
from ...basics._words import listed
from ...model._api import api_read
from ...model._names import NODE_IDENTITY
from ...model._upgrade import Host, Upgrade
from ...model.nodes import _drains as drains
from ...model.nodes._node_objects import own_node
from ...releases._api_servers import drain_looks_up_creators
from ...releases._builds import BUILDS
from ...snapshot._answers import if_known
from ...upstream._causes import task_of
from .._check import host_check, in_groups

_TIMEOUT = "openshift_upgrade_nodes_drain_timeout"
_WAITS, _MAY_WAIT, _FAILS = "waits without end", "may wait without end", "fails"
_NO_EVICTION = "A disruption budget allows no eviction of pods on this node"
_LOOSEN = "Add replicas, or loosen the budget for the upgrade."


class Obstacle(NamedTuple):
    status: Status
    kind: str  # The kind as oc names it.
    summary: str
    effect: str
    fix: str


_OBSTACLES = {
    "tight": Obstacle(FAIL, "pdb", f"{_NO_EVICTION}.", _WAITS, _LOOSEN),
    "sick": Obstacle(
        FAIL,
        "pdb",
        f"{_NO_EVICTION}, as some of its pods are missing or have long been unready.",
        _WAITS,
        "Bring the budget's pods back, or loosen it for the upgrade.",
    ),
    "starting": Obstacle(
        WARN, "pdb", f"{_NO_EVICTION} until its new pods are ready.", _MAY_WAIT, "Wait for the budget's new pods."
    ),
    "uncountable": Obstacle(
        FAIL,
        "pdb",
        f"{_NO_EVICTION}, as the controller cannot count its replicas.",
        _WAITS,
        "Give the budget a whole number as minAvailable, or make it select only pods of replication controllers, "
        "replica sets and stateful sets.",
    ),
    "used_up": Obstacle(
        FAIL,
        "pdb",
        "The drains use up a disruption budget, as nothing replaces the pods that they evict.",
        _WAITS,
        "Put the budget's pods under a controller, or loosen it for the upgrade.",
    ),
    "raced": Obstacle(
        WARN,
        "pdb",
        "The drain may use up a disruption budget, if it first evicts the pods that nothing replaces.",
        _MAY_WAIT,
        "Put the budget's pods under a controller, or loosen it for the upgrade.",
    ),
    "several_budgets": Obstacle(
        FAIL,
        "pod",
        "A pod on this node is under several disruption budgets, and the API evicts no such pod.",
        _FAILS,
        "Delete a budget, or narrow the selectors until each pod has one budget.",
    ),
    "terminating": Obstacle(
        FAIL,
        "pod",
        "A pod on this node has long been terminating.",
        _WAITS,
        "Remove the pod's finalizers if their controller is gone. Otherwise read why the node cannot stop it.",
    ),
    "finalizer": Obstacle(
        FAIL,
        "pod",
        "A pod on this node has a finalizer, and the API shows no operator that would remove it.",
        _WAITS,
        "Remove the finalizer from the pod and its template. If a controller does remove it, waive this finding.",
    ),
    "operators_finalizer": Obstacle(
        WARN, "pod", "A pod on this node has an operator's finalizer.", _MAY_WAIT, "Make sure that the operator runs."
    ),
    "unknown_creator": Obstacle(
        FAIL,
        "pod",
        "A pod on this node was created by a kind of controller that this release's drain does not know.",
        _FAILS,
        "Delete the pod, or remove its annotation kubernetes.io/created-by.",
    ),
}


def _request(upgrade: Upgrade) -> Optional[Dict[str, bool]]:
    """Request the obstacles by the target's rules, because the masters are upgraded before any node is drained."""
    if not (upgrade.does(BUILDS.DRAIN_HONOURS_BUDGETS) and drains.drained(upgrade)):
        return None
    return {"creators": drain_looks_up_creators(upgrade.target)}


@host_check(
    in_groups("nodes"),
    probes=[NODE_IDENTITY],
    delegated=[api_read("drain_obstacles", _request)],
    variables=[_TIMEOUT, drains.MASTERS_SERIAL, drains.SERIAL],
    by_hand=WORKLOAD,
)
def drain(host: Host) -> Finding:
    """No disruption budget or finalizer keeps a pod on a node that this phase drains.

    Fix: Add replicas, loosen the budget for the upgrade, or remove the finalizer.
    """
    upgrade = host.upgrade
    if not _request(upgrade) or host.name not in drains.drained(upgrade):
        return skipped("This phase evicts no pod from it.")
    node = own_node(host)["name"]
    found = {**_budgets_by_node(upgrade).get(node, {}), **upgrade.api("drain_obstacles")["pods"].get(node, {})}
    if not drain_looks_up_creators(upgrade.target):
        found.pop("unknown_creator", None)  # A plan has one answer for all its hops.
    problems = [_finding(host, obstacle, found[name]) for name, obstacle in _OBSTACLES.items() if name in found]
    return worst(problems, "Its pods can be evicted.")


def _finding(host: Host, obstacle: Obstacle, names: List[str]) -> Finding:
    status, breaks = obstacle.status, f"{task_of('endless_drain')} {obstacle.effect}."
    if host.upgrade.does(BUILDS.DRAIN_HAS_TIMEOUT) and host.variables.text(_TIMEOUT) not in ("", "0"):
        status, breaks = WARN, f"With {_TIMEOUT} the drain gives up, and the node is restarted with these pods on it."
    places = (name.partition("/") for name in names[:4])
    look = [
        on_master("oc", "describe", obstacle.kind, "--namespace=" + project, name) for project, _unused, name in places
    ]
    return Finding(status, obstacle.summary, listed(names), breaks, Fix(obstacle.fix, look=look), items=names)


@once_each
def _budgets_by_node(upgrade: Upgrade) -> Dict[str, Dict[str, List[str]]]:
    """Follow each budget through the drains in their order, and list by node and obstacle those that stop one."""
    turns = {}
    for turn, batch in enumerate(drains.batches(upgrade)):
        for name in batch:
            node = if_known(own_node, upgrade.host(name))
            turns[node["name"] if node else name.lower()] = turn
    by_node: Dict[str, Dict[str, List[str]]] = collections.defaultdict(dict)
    for budget in upgrade.api("drain_obstacles")["budgets"]:
        by_turn = collections.defaultdict(list)
        for node_name in filter(turns.__contains__, budget["nodes"]):
            by_turn[turns[node_name]].append(node_name)
        gone = 0
        for _turn, nodes in sorted(by_turn.items()):
            pods, lost = (sum(budget["nodes"][each][part] for each in nodes) for part in (0, 1))
            obstacle = _obstacle(budget, gone, pods, lost)
            for node_name in nodes if obstacle else ():
                by_node[node_name].setdefault(obstacle, []).append(budget["name"])
            gone += lost
    return dict(by_node)


def _obstacle(budget: Budget, gone: int, pods: int, lost: int) -> str:
    """Return why the budget stops a batch, if it does.

    The batch evicts ``pods``, of which ``lost`` will not be replaced. Earlier batches have already removed ``gone``
    pods for good.
    """
    hope = budget["hope"] - gone
    if budget["fault"]:
        return budget["fault"]
    if hope < max(lost, 1):
        return "used_up"
    if hope == lost < pods:
        return "raced"
    return "starting" if budget["room"] - gone < max(lost, 1) else ""

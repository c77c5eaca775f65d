# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether the pods of the nodes that are drained together fit on the other nodes.

This compares sums of requests, and ignores affinity, ports and volumes. A reported shortage is therefore certain, but
pods may still fail to fit where none is reported.
"""

import collections
from typing import Dict, FrozenSet, Iterable, List, NamedTuple, Optional, Sequence, Set, Tuple

from ....module_utils.api.reads._workloads import Placement, Workloads

RESOURCES = ("pods", "millicores", "MiB")

Nodes = FrozenSet[str]


class Shortage(NamedTuple):
    selector: str
    resource: str
    needed: int
    free: int
    has_other_nodes: bool


class Room:
    def __init__(self, workloads: Workloads, taking_pods: Nodes) -> None:
        self._loads, self._placements, self._taking_pods = workloads["nodes"], workloads["placements"], taking_pods
        self._labelled: Dict[Tuple[str, str], Set[str]] = collections.defaultdict(set)
        for name, load in self._loads.items():
            for label in load.get("labels", {}).items():
                self._labelled[label].add(name)
        self._eligible = [self._nodes_for(placement) for placement in self._placements]
        self._free = [self._free_on(nodes) for nodes in self._eligible]
        self._within: Dict[Tuple[int, int], bool] = {}

    def shortage(self, batch: Nodes) -> Optional[Shortage]:
        evicted: Dict[int, List[List[int]]] = collections.defaultdict(list)
        for name in sorted(batch.intersection(self._loads)):
            for number, *amounts in self._loads[name]["evicted"]:
                # A platform pod that only one node can run is left out, because no batch size would help it.
                if len(self._eligible[number]) > 1 or not self._placements[number]["platform"]:
                    evicted[number].append(amounts)
        for number in evicted:
            in_all, in_batch = self._free[number], self._free_on(batch & self._eligible[number])
            if in_all is None or in_batch is None:
                continue
            needed = _sum(each for other in evicted if self._is_within(other, number) for each in evicted[other])
            for resource, need, total, drained in zip(RESOURCES, needed, in_all, in_batch):
                if need > total - drained:
                    selector = ",".join(map("=".join, sorted(self._placements[number]["selector"].items())))
                    others = bool((self._eligible[number] - batch) & self._taking_pods)
                    return Shortage(selector, resource, need, total - drained, others)
        return None

    def _nodes_for(self, placement: Placement) -> Nodes:
        matching = [self._labelled[label] for label in placement["selector"].items()]
        names = set.intersection(*matching) if matching else set(self._loads)
        tolerated = set(placement["tolerated"])
        return frozenset(name for name in names if tolerated.issuperset(self._loads[name].get("taints", ())))

    def _free_on(self, nodes: Nodes) -> Optional[List[int]]:
        """Return the free room on these nodes, or None if one of them does not report its capacity."""
        free = [self._loads[name]["free"] for name in nodes & self._taking_pods]
        return _sum(filter(None, free)) if all(free) else None

    def _is_within(self, one: int, other: int) -> bool:
        """Whether the pods of one placement can go only where those of the other can."""
        if (one, other) not in self._within:
            self._within[one, other] = self._eligible[one] <= self._eligible[other]
        return self._within[one, other]


def _sum(amounts: Iterable[Sequence[int]]) -> List[int]:
    return [sum(column) for column in zip([0] * len(RESOURCES), *amounts)]

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which Node object belongs to which inventory host, and which belong to none."""

from typing import FrozenSet, List, NamedTuple

from ....module_utils.api.reads._nodes import Node
from ....module_utils.repair._api_steps import PatchObject
from ...basics._finding import Undecided, not_applicable
from ...basics._memo import once_each
from .._names import node_of, nodes_by_name
from .._upgrade import Host, Upgrade


class Unclaimed(NamedTuple):
    nodes: List[Node]
    # This counts the hosts that were not probed and match no Node by name. Each may own one of the Nodes.
    unseen_hosts: int


def own_node(host: Host) -> Node:
    node = node_of(host)
    if node is None:
        raise not_applicable("The host has no Node: see the node_name and topology checks.")
    return node


def cordoning(node: Node, cordoned: bool) -> PatchObject:
    """Return a step that cordons or uncordons a Node.

    It is a patch, because `oc adm cordon` differs between releases.
    """
    return PatchObject("node", node["name"], ["spec", "unschedulable"], cordoned)


@once_each
def unclaimed(upgrade: Upgrade) -> Unclaimed:
    nodes = nodes_by_name(upgrade)
    by_alias = {alias: name for name, node in nodes.items() for alias in node["addresses"] + [name]}
    claimed, unseen = set(), 0
    for host in upgrade.hosts("masters", "nodes", "new_masters", "new_nodes"):
        try:
            node = node_of(host)
            name = node["name"] if node else None
        except Undecided:
            name = by_alias.get(host.name.lower())
            unseen += name is None and host.is_in("nodes")
        claimed.add(name)
    return Unclaimed([node for name, node in nodes.items() if name not in claimed], unseen)


@once_each
def schedulable(upgrade: Upgrade) -> FrozenSet[str]:
    """The Nodes that can take pods at the end of the control plane's upgrade, which puts the masters into service."""
    nodes = nodes_by_name(upgrade)
    names = {name for name, node in nodes.items() if not node["unschedulable"]}
    for master in upgrade.hosts("masters"):
        try:
            name = own_node(master)["name"]
        except Undecided:
            name = master.name.lower()
        if master.variables.flag("openshift_schedulable", default=True):
            names.add(name)
        else:
            names.discard(name)
    return frozenset(names)

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""After a phase: whether each host has kept its one Node."""

import collections
from typing import Dict, List

from ...basics._by_hand import CHOICE
from ...basics._finding import FAIL, WARN, Finding, Fix, passed
from ...basics._memo import once_each
from ...basics._phases import AFTER
from ...basics._words import listed
from ...model import _baseline as baseline
from ...model._api import api_nodes
from ...model._names import NODE_IDENTITY, identity, node_or_skip
from ...model._upgrade import Host, Upgrade
from .._check import host_check, in_groups

_NODES = in_groups("nodes")


@host_check(_NODES, phases=AFTER, probes=[NODE_IDENTITY], delegated=[api_nodes], by_hand=CHOICE)
def as_before(host: Host) -> Finding:
    """Every node is registered under the name that it had before.

    Fix: Give the host its old Node's name as its hostname, restart the node service, and delete the new Node.
    """
    name, old_name = node_or_skip(host)["name"], baseline.earlier_host(host).get("node")
    if old_name is None:
        raise baseline.nothing_to_compare(host.upgrade)
    if name == old_name:
        return passed("It has kept its name.")
    return Finding(
        FAIL,
        "The node has registered under a new name.",
        f"{old_name} -> {name}",
        "Its labels, its subnet and its local volumes stay with the old Node.",
        Fix(
            "Give the host its old Node's name as its hostname, restart the node service, and delete the new Node.",
            disrupts="Renames the host, and restarts its pods.",
        ),
        cause="renamed",
    )


@host_check(_NODES, phases=AFTER, probes=[NODE_IDENTITY], delegated=[api_nodes], by_hand=CHOICE)
def no_twin(host: Host) -> Finding:
    """No host is registered as two Nodes.

    Fix: Decide which name the host keeps, and delete the other Node.
    """
    name = node_or_skip(host)["name"]
    names = sorted({name, *_names_by_address(host.upgrade).get(identity(host)["default_address"] or "", ())})
    if len(names) == 1:
        return passed("It is one Node.")
    old_news = all(each in baseline.earlier(host.upgrade).get("nodes", ()) for each in names)
    return Finding(
        WARN if old_news else FAIL,
        "Several Nodes have this host's address.",
        listed(names),
        "Pods stay bound to the Node that no kubelet serves, and two subnets lead to one host.",
        Fix("Decide which name the host keeps, and remove the other with `oc delete node`."),
        cause="renamed",
    )


@once_each
def _names_by_address(upgrade: Upgrade) -> Dict[str, List[str]]:
    names = collections.defaultdict(list)
    for node in upgrade.api("nodes"):
        for address in node["addresses"]:
            names[address].append(node["name"])
    return names

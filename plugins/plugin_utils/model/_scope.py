# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which hosts this phase of this build will touch, and how."""

from typing import FrozenSet, List, NamedTuple

from ..basics._finding import Undecided
from ..basics._memo import once_each
from ..releases._builds import BUILDS
from ._api import api_request
from ._names import label_name, node_of
from ._requests import DelegatedProbes
from ._upgrade import Host, Upgrade

LABEL = "openshift_upgrade_nodes_label"

Names = FrozenSet[str]
_NOBODY: Names = frozenset()


class Selection(NamedTuple):
    hosts: Names
    label: str = ""
    unmapped: Names = _NOBODY  # These Nodes carry the label, but the upgrade cannot match them to a host.
    fell_back: bool = False  # If true, the label matched no host, so the upgrade takes all nodes.


def label(upgrade: Upgrade) -> str:
    """Return openshift_upgrade_nodes_label, if this phase reads it."""
    if upgrade.phase == "scaleup" or not (upgrade.upgrades_nodes or upgrade.does(BUILDS.CONTROL_PLANE_READS_LABEL)):
        return ""
    return upgrade.variables.text(LABEL)


@once_each
def selection(upgrade: Upgrade) -> Selection:
    """Return the hosts of oo_nodes_to_upgrade. A doubtful host counts as selected, so that no failure is hidden."""
    everyone = upgrade.members("nodes")
    try:
        selector = label(upgrade)
        if not selector:
            return Selection(everyone)
        labelled = frozenset(upgrade.api("labelled_nodes"))
    except Undecided:
        return Selection(everyone)
    names, doubtful = {}, set()
    for host in upgrade.hosts("nodes"):
        try:
            names[host.name] = _name_for_label(host)
        except Undecided:
            doubtful.add(host.name)
    unmapped = labelled - set(names.values())
    selected = frozenset(host for host, name in names.items() if name in labelled)
    if unmapped and doubtful:
        # Most hosts are listed under their Nodes' names, so a host that was not probed is matched by name.
        named = {host for host in doubtful if host.lower() in unmapped}
        return Selection(selected | (named if len(named) == len(unmapped) else doubtful), selector)
    return Selection(selected or everyone, selector, unmapped, fell_back=not selected)


def _name_for_label(host: Host) -> str:
    name = label_name(host)
    node = node_of(host) if name.from_metadata else None
    return str(node["name"]) if node else name.text


@once_each
def node_parts(upgrade: Upgrade) -> Names:
    """The hosts whose node service this phase upgrades, or at scale-up installs."""
    if upgrade.phase == "scaleup":
        return new_hosts(upgrade)
    masters, selected, hosts = upgrade.members("masters"), selection(upgrade).hosts, _NOBODY
    if upgrade.upgrades_control_plane and upgrade.does(BUILDS.MASTERS_ARE_STATIC_PODS):
        hosts |= masters
    if upgrade.upgrades_control_plane and upgrade.does(BUILDS.CONTROL_PLANE_UPGRADES_SELECTED_MASTER_NODES):
        hosts |= masters & selected
    if upgrade.upgrades_nodes:
        hosts |= selected if upgrade.does(BUILDS.NODE_PHASE_UPGRADES_MASTERS) else selected - masters
    return hosts - passed_over(upgrade)


@once_each
def passed_over(upgrade: Upgrade) -> Names:
    """Return the selected nodes that some builds mistake for dedicated etcd hosts, and so do not upgrade."""
    hosts = selection(upgrade).hosts & upgrade.members("etcd") - upgrade.members("masters")
    return hosts if hosts and upgrade.upgrades_nodes and upgrade.does(BUILDS.SKIPS_NODES_THAT_RUN_ETCD) else _NOBODY


def restarts_every_node(upgrade: Upgrade) -> bool:
    """Whether the phase restarts every node, upgraded or not, after it stores the registry's login."""
    return upgrade.upgrades_control_plane and upgrade.does(BUILDS.CONTROL_PLANE_STARTS_AS_AN_INSTALL)


@once_each
def upgraded(upgrade: Upgrade) -> Names:
    """The hosts that get a new version of OpenShift in this phase."""
    return node_parts(upgrade) | (upgrade.members("masters") if upgrade.upgrades_control_plane else _NOBODY)


def new_hosts(upgrade: Upgrade) -> Names:
    return upgrade.members("new_masters") | upgrade.members("new_nodes")


@once_each
def excluders_lifted(upgrade: Upgrade) -> Names:
    """The hosts on which this phase updates and lifts the excluders."""
    masters, nodes, selected = upgrade.members("masters"), upgrade.members("nodes"), selection(upgrade).hosts
    if not upgrade.does(BUILDS.HAS_EXCLUDER_STEP):
        return _NOBODY
    if upgrade.phase == "scaleup":
        return new_hosts(upgrade)
    if upgrade.does(BUILDS.EXCLUDERS_CHANGE_ON_EVERY_HOST):
        return masters | nodes
    if upgrade.does(BUILDS.NODE_PHASE_LIFTS_EVERY_NODE):
        by_node_phase = nodes
    elif upgrade.does(BUILDS.NODE_PHASE_LIFTS_UNSELECTED_NODES):
        by_node_phase = nodes - masters
    else:
        by_node_phase = selected if upgrade.does(BUILDS.NODE_PHASE_LIFTS_SELECTED_MASTERS) else selected - masters
    return (masters if upgrade.upgrades_control_plane else _NOBODY) | (
        by_node_phase if upgrade.upgrades_nodes else _NOBODY
    )


@once_each
def excluders_left_lifted(upgrade: Upgrade) -> Names:
    """The hosts on which this phase lifts the excluders and never puts them back."""
    if upgrade.phase == "scaleup" or upgrade.does(BUILDS.EXCLUDERS_CHANGE_ON_EVERY_HOST):
        return _NOBODY
    masters = upgrade.members("masters")
    every_node = upgrade.does(BUILDS.NODE_PHASE_RESTORES_EVERY_NODE)
    restored = upgrade.members("nodes") if every_node else selection(upgrade).hosts - masters
    return excluders_lifted(upgrade) - restored - (masters if upgrade.upgrades_control_plane else _NOBODY)


@once_each
def needed(upgrade: Upgrade) -> Names:
    """The hosts without which this phase fails."""
    hosts = upgrade.members("masters") | upgraded(upgrade) | excluders_lifted(upgrade)
    if upgrade.upgrades_control_plane:
        hosts |= upgrade.members("etcd")
    if upgrade.upgrades_control_plane and upgrade.does(BUILDS.CONTROL_PLANE_CHECKS_EVERY_NODE):
        hosts |= upgrade.members("nodes")
    if upgrade.does(BUILDS.EVERY_SERVER_MUST_ANSWER):
        hosts |= upgrade.members("etcd") | upgrade.members("lb") | upgrade.members("nfs")
    return hosts


def label_selection(upgrade: Upgrade) -> List[DelegatedProbes]:
    """Request the Nodes that carry the label. Every check depends on which nodes the phase selects."""
    return [api_request(upgrade, {"labelled_nodes": label(upgrade)})] if label(upgrade) else []

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a custom check sees. These fields are public and stable, which the rest of a snapshot is not."""

from typing import Any, Callable, Dict, Generic, List, Optional, Sequence, TypeVar

from ....module_utils.api.reads._nodes import Node
from ...basics._memo import once_each
from ...model import _scope as scope
from ...model._api import api_nodes
from ...model._names import NODE_IDENTITY, identity, node_of
from ...model._requests import Delegation, HostProbe
from ...model._upgrade import GROUPS, NEW_GROUPS, Host, Upgrade
from ...model.packages import _repositories as repos
from ...model.packages._repositories import packages_probe
from ...releases._versions import dotted
from ...snapshot._answers import known
from ...snapshot._variables import Variables

SITE_PREFIX = "preflight_site_"

_REPOSITORIES = packages_probe(lambda host: [])
_RESOURCES = HostProbe("resources", lambda host: {"paths": []})


Subject = TypeVar("Subject", Host, Upgrade)


class Field(Generic[Subject]):
    def __init__(
        self, read: Callable[[Subject], object], probes: Sequence[HostProbe] = (), delegated: Sequence[Delegation] = ()
    ) -> None:
        self.read: Callable[[Subject], object] = read
        self.probes = probes
        self.delegated = delegated


def _site(variables: Variables) -> Dict[str, Any]:
    names = [name for name in variables.names() if name.startswith(SITE_PREFIX)]
    return {name[len(SITE_PREFIX) :]: variables.get(name) for name in names}


def _node(node: Optional[Node]) -> Optional[Dict[str, Any]]:
    if node is None:
        return None
    return {
        "name": node["name"],
        "ready": node["ready"],
        "unschedulable": node["unschedulable"],
        "addresses": node["addresses"],
        "kubelet_version": node["kubelet_version"],
    }


@once_each
def _nodes(upgrade: Upgrade) -> List[Any]:
    return [_node(node) for node in upgrade.api("nodes")]


@once_each
def _inventory(upgrade: Upgrade) -> Dict[str, List[str]]:
    return {group: [host.name for host in upgrade.hosts(group)] for group in GROUPS + NEW_GROUPS}


def _repositories(host: Host) -> List[str]:
    return [repo["id"] for repo in repos.raw_offers(host).answer["repos"] if repo["state"] != "disabled"]


OF_THE_CLUSTER: Dict[str, Field[Upgrade]] = {
    "phase": Field(lambda upgrade: upgrade.phase),
    "target": Field(lambda upgrade: dotted(upgrade.target)),
    "installer_version": Field(lambda upgrade: dotted(upgrade.settings.build) if upgrade.settings.build else None),
    "deployment_type": Field(lambda upgrade: upgrade.deployment_type),
    "taken_at": Field(lambda upgrade: upgrade.snapshot["taken_at"]),
    "inventory": Field(_inventory),
    "nodes": Field(_nodes, delegated=[api_nodes]),
    "site": Field(lambda upgrade: _site(upgrade.variables)),
}
OF_A_HOST: Dict[str, Field[Host]] = {
    "name": Field(lambda host: host.name),
    "groups": Field(lambda host: [group for group in GROUPS + NEW_GROUPS if host.is_in(group)]),
    "in_phase": Field(lambda host: host.name in scope.upgraded(host.upgrade)),
    "site": Field(lambda host: _site(host.variables)),
    "version": Field(lambda host: host.version),
    "distribution": Field(lambda host: known(host.platform["distribution"])),
    "os_version": Field(lambda host: host.answer("resources")["os_version"], [_RESOURCES]),
    "kernel": Field(lambda host: host.answer("resources")["kernel"], [_RESOURCES]),
    "memory_gib": Field(lambda host: round(host.answer("resources")["memory_bytes"] / 2**30, 1), [_RESOURCES]),
    "atomic": Field(lambda host: host.atomic),
    "containerized": Field(lambda host: host.containerized),
    "hostname": Field(lambda host: identity(host)["hostname"], [NODE_IDENTITY]),
    "fqdn": Field(lambda host: identity(host)["fqdn"], [NODE_IDENTITY]),
    "address": Field(lambda host: identity(host)["default_address"], [NODE_IDENTITY]),
    "node": Field(lambda host: _node(node_of(host)), [NODE_IDENTITY], delegated=[api_nodes]),
    "repositories": Field(_repositories, [_REPOSITORIES]),
    "excludes": Field(lambda host: repos.raw_offers(host).answer["excludes"], [_REPOSITORIES]),
}


def through_a_host(field: Field[Upgrade]) -> Field[Host]:
    """Make a field of the cluster available to the checks of a host."""
    return Field(lambda host: field.read(host.upgrade), field.probes, field.delegated)

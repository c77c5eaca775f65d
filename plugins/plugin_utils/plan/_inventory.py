# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The inventory edits that belong to a hop whatever the cluster: they would break the hops before it."""

import contextlib
from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Sequence, Tuple

from ...module_utils.config._node_settings import parts
from ..basics._finding import Undecided
from ..basics._memo import once_each
from ..model._upgrade import Host, Upgrade
from ..model.packages._offers import Spec
from ..model.packages._repositories import offers
from ..model.packages._version_variables import PIN, RELEASE, TAG, names_target
from ..releases._node_groups import GIVES_NODES_THEIR_GROUP, stock_node_groups
from ..releases._versions import dotted, numbers
from ..snapshot._answers import if_known
from ._editing import Snapshot, without

GROUP_NAME = "openshift_node_group_name"

_INFRA_LABELS = {"region=infra", "node-role.kubernetes.io/infra=true"}


class Edit(NamedTuple):
    variable: str
    value: Optional[str]  # None removes it.
    hosts: Tuple[str, ...]  # Empty: wherever it is set, and else in [OSEv3:vars].
    reason: str


def edits_for(upgrade: Upgrade, today: Upgrade) -> List[Edit]:
    return list(_versions(upgrade, today)) + list(_node_groups(upgrade))


def _versions(upgrade: Upgrade, today: Upgrade) -> Iterator[Edit]:
    """A site that pins a build today gets a pin for each hop. One that names this hop's build keeps that."""
    pinned = (numbers(_value(today.first_master, name)) for name in (PIN, TAG))
    own_builds = [dotted(each) for each in pinned if each[2:] and names_target(upgrade, dotted(each))]
    target, build = upgrade.target_name, own_builds[0] if own_builds else _newest_build(upgrade)
    values = {RELEASE: "v" + target, PIN: build and "-" + build, TAG: build and "v" + build}
    for name, value in values.items():
        own, current = _value(today.first_master, name), _value(upgrade.first_master, name)
        if isinstance(own, str) and names_target(upgrade, own) and (name != RELEASE or own.lstrip("v") == target):
            value = own
        elif name != RELEASE and not today.variables.defines(name):
            value = None
        hosts = upgrade.hosts("masters", "nodes")
        if any(_value(host, name) != value for host in hosts) or (value is None and upgrade.variables.defines(name)):
            yield Edit(name, value, (), _reason(name, value, current, target))


def _reason(name: str, value: Optional[str], current: Any, target: str) -> str:
    if value is None:
        return f"It must name a build of {target} or go, and which builds are offered is not known."
    if value == current:
        return "Some hosts have a value of their own."
    return f"It must name {target}." if name == RELEASE else f"It must name a build of {target}."


def _value(host: Host, name: str) -> Any:
    return if_known(host.variables.get, name)


def _newest_build(upgrade: Upgrade) -> Optional[str]:
    with contextlib.suppress(Undecided):
        builds = offers(upgrade.first_master, upgrade.prefix).seen_by_query(
            Spec(upgrade.prefix, f"-{upgrade.target_name}.*")
        )
        return builds[-1].version if builds else None
    return None


def _node_groups(upgrade: Upgrade) -> Iterator[Edit]:
    """Among the site's own groups, only the site can choose."""
    if not upgrade.does(GIVES_NODES_THEIR_GROUP) or upgrade.variables.defines("openshift_node_groups"):
        return
    nodes = upgrade.hosts("nodes")
    infra = {host.name for host in nodes if _INFRA_LABELS.intersection(_labels(host))} or upgrade.members("masters")
    by_roles = {tuple(roles): name for name, roles in reversed(list(stock_node_groups(upgrade.build).items()))}
    hosts_by_group: Dict[str, List[str]] = {}
    for host in [host for host in nodes if not host.variables.defines(GROUP_NAME)]:
        roles = ("master",) * host.is_in("masters") + ("infra",) * (host.name in infra)
        roles += ("compute",) * (not roles or len(nodes) == 1)
        hosts_by_group.setdefault(by_roles[roles], []).append(host.name)
    for group, names in hosts_by_group.items():
        yield Edit(GROUP_NAME, group, tuple(names), "Every node needs a node group. This stock one has its role.")


def _labels(host: Host) -> List[str]:
    labels = list(_value(host, "openshift_node_labels") or [])
    with contextlib.suppress(Undecided):
        labels += host.answer("node_config")["labels"]
    return labels


@once_each
def labels_by_group(upgrade: Upgrade) -> Dict[str, List[str]]:
    """The node groups that the inventory defines, or the stock ones."""
    if not upgrade.variables.defines("openshift_node_groups"):
        stock = stock_node_groups(upgrade.build)
        return {name: [f"node-role.kubernetes.io/{role}=true" for role in roles] for name, roles in stock.items()}
    groups = _value(upgrade.first_master, "openshift_node_groups") or []
    return {str(group["name"]): parts(group["labels"]) for group in groups if group.get("name")}


def edited(snapshot: Snapshot, edits: Sequence[Edit]) -> Snapshot:
    hosts = dict(snapshot["inventory"]["hosts"])
    for edit in edits:
        for name in edit.hosts or list(hosts):
            entry = hosts[name] = dict(hosts[name])
            for part in {"variables", "unreadable", "obstacles"}.intersection(entry):
                entry[part] = without(entry[part], edit.variable)
            if edit.value is not None:
                entry["variables"][edit.variable] = edit.value
    return dict(snapshot, inventory=dict(snapshot["inventory"], hosts=hosts))

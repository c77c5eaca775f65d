# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Lists the inventory edits that a hop always needs, and that would break an earlier hop if they were made sooner."""

from typing import Any, Dict, Iterator, List, NamedTuple, Optional, Sequence, Tuple

from ...module_utils.config._node_settings import parts
from ..basics._memo import once_each
from ..model._upgrade import Host, Upgrade
from ..model.inventory._digests import DIGESTS
from ..model.nodes._proposed_groups import GROUP_NAME, GROUPS, proposal
from ..model.packages._pins import build_to_pin
from ..model.packages._version_variables import PIN, RELEASE, TAG, names_target
from ..releases._node_groups import stock_node_groups
from ..snapshot._answers import if_known
from ._editing import Snapshot, without

_ADDS_REPOSITORY = "openshift_enable_origin_repo"


class Edit(NamedTuple):
    variable: str
    value: Any  # None removes the variable.
    hosts: Tuple[str, ...]  # If empty, the edit goes where the variable is set, or else in [OSEv3:vars].
    reason: str
    is_open: bool = False  # The site must choose the value. The later hops are judged without the variable.


def edits_for(upgrade: Upgrade, today: Upgrade) -> List[Edit]:
    return [*_versions(upgrade, today), *_origin_repository(upgrade), *_node_groups(upgrade)]


def _origin_repository(upgrade: Upgrade) -> Iterator[Edit]:
    if upgrade.prefix == "origin" and if_known(upgrade.variables.flag, _ADDS_REPOSITORY, default=True):
        yield Edit(_ADDS_REPOSITORY, False, (), "The repository that the installer would add has been shut down.")


def _versions(upgrade: Upgrade, today: Upgrade) -> Iterator[Edit]:
    """Edit the version variables. A site that pins a build gets a pin for each hop, unless its pin already fits."""
    target, build = upgrade.target_name, build_to_pin(upgrade, today.first_master)
    values = {RELEASE: "v" + target, PIN: build and "-" + build, TAG: build and "v" + build}
    for name, value in values.items():
        own, current = _value(today.first_master, name), _value(upgrade.first_master, name)
        if isinstance(own, str) and names_target(upgrade, own) and (name != RELEASE or own.lstrip("v") == target):
            value = own
        elif name != RELEASE and not today.variables.defines(name):
            value = None
        hosts = upgrade.hosts("masters", "nodes")
        if any(_value(host, name) != value for host in hosts) or (value is None and upgrade.variables.defines(name)):
            is_open = value is None and today.variables.defines(name)
            yield Edit(name, value, (), _reason(name, value, current, target, is_open), is_open)


def _reason(name: str, value: Optional[str], current: Any, target: str, is_open: bool) -> str:
    if is_open:
        return f"It must name a build of {target}, and which builds are offered is not known."
    if value == current:
        return "Some hosts have a value of their own."
    return f"It must name {target}." if name == RELEASE else f"It must name a build of {target}."


def _value(host: Host, name: str) -> Any:
    return if_known(host.variables.get, name)


def _node_groups(upgrade: Upgrade) -> Iterator[Edit]:
    """Give each node a group. If none can be proposed, inventory.node_group_name reports that."""
    unnamed = [host.name for host in upgrade.hosts("nodes") if not host.variables.defines(GROUP_NAME)]
    proposed = proposal(upgrade) if unnamed else None
    if proposed is None:
        return
    if proposed.groups:
        yield Edit(GROUPS, proposed.groups, (), "These groups keep the labels and the settings that the nodes have.")
    hosts_by_group: Dict[str, List[str]] = {}
    for name, group in proposed.names.items():
        if _value(upgrade.host(name), GROUP_NAME) != group:
            hosts_by_group.setdefault(group, []).append(name)
    for group, names in hosts_by_group.items():
        yield Edit(GROUP_NAME, group, tuple(names), "Every node needs a node group.")


@once_each
def labels_by_group(upgrade: Upgrade) -> Dict[str, List[str]]:
    """Return the labels of the node groups that the inventory defines, or else of the stock groups."""
    if not upgrade.variables.defines(GROUPS):
        stock = stock_node_groups(upgrade.does)
        return {name: [f"node-role.kubernetes.io/{role}=true" for role in roles] for name, roles in stock.items()}
    groups = _value(upgrade.first_master, GROUPS) or []
    return {str(group["name"]): parts(group["labels"]) for group in groups if group.get("name")}


def edited(snapshot: Snapshot, edits: Sequence[Edit]) -> Snapshot:
    hosts = dict(snapshot["inventory"]["hosts"])
    for edit in edits:
        stored = DIGESTS[edit.variable](edit.value) if edit.variable in DIGESTS else edit.value
        for name in edit.hosts or list(hosts):
            entry = hosts[name] = dict(hosts[name])
            for part in {"variables", "unreadable", "obstacles", "shapes"}.intersection(entry):
                entry[part] = without(entry[part], edit.variable)
            if edit.value is not None:
                entry["variables"][edit.variable] = stored
    return dict(snapshot, inventory=dict(snapshot["inventory"], hosts=hosts))

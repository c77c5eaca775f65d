# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""After a phase: whether the upgrade did what it said, and nothing else. Each check joins the group of its subject."""

import collections
import json
from shlex import quote
from typing import Any, Dict, List, Mapping, Optional

from .._check import AFTER, in_groups
from .._finding import FAIL, WARN, Finding, Fix, not_applicable, passed, skipped
from .._memo import once_each
from .._requests import EXCLUDER_PACKAGES, NODE_IDENTITY, api_nodes
from .._versions import dotted, numbers, release_of
from .._words import count, hosts_in_brief, listed
from ..model import _baseline as baseline
from ..model import _excluders as excluders
from ..model import _scope as scope
from ..model._host import Host, known
from ..model._names import identity, node_of
from ..model._running_version import version_of
from ..model._target_version import PIN
from ..model._upgrade import Upgrade
from ..releases._phases import LABELS_MASTER_NODES
from ._cluster import GROUP as CLUSTER
from ._excluders import GROUP as EXCLUDERS
from ._node_name import GROUP as NODE_NAME
from ._topology import GROUP as TOPOLOGY

_HOSTS = in_groups("masters", "nodes")
_NODES = in_groups("nodes")
_WITH_ITS_NODE: Dict[str, Any] = {"phases": AFTER, "probes": [NODE_IDENTITY], "errands": [api_nodes]}
_LEFT_BEHIND = "The next upgrade refuses a cluster of mixed versions, and the host lacks this release's fixes."


@TOPOLOGY.host_check(_HOSTS, phases=AFTER)
def upgraded(host: Host) -> Finding:
    """Every host that the phase should have upgraded is at the target, and at the version that was chosen."""
    upgrade, versions = host.upgrade, {}
    if host.is_in("masters"):
        versions["control plane"] = host.version
    if host.name in scope.node_parts(upgrade):
        versions["node"] = _node_version(host)
    if not versions:
        return skipped("This phase does not upgrade this host.")
    wanted = _chosen_version(host)
    behind = {part: version for part, version in versions.items() if not _has_reached(version, wanted)}
    if not behind:
        return passed(f"It runs {listed(map(str, versions.values()))}.")
    playbook = "upgrade_control_plane.yml" if "control plane" in behind else _playbook(upgrade)
    return Finding(
        FAIL,
        f"The upgrade did not bring this host to {wanted}.",
        listed(f"{part} {version or 'not installed'}" for part, version in behind.items()),
        _LEFT_BEHIND,
        Fix(f"Find this host in the upgrade's log, mend what stopped it, and run {playbook} again."),
        cause="left behind",
    )


def _playbook(upgrade: Upgrade) -> str:
    return "upgrade_nodes.yml" if upgrade.upgrades_nodes else "upgrade_control_plane.yml"


def _node_version(host: Host) -> Optional[str]:
    """The node's own package or image, which an interrupted upgrade can leave behind the host's others."""
    name = host.upgrade.prefix + "-node"
    rpm, tag = host.installed(name), version_of(known(host.platform["image_tags"]).get(name))
    return tag or rpm if host.containerized else rpm or host.installed(host.upgrade.prefix) or tag


def _chosen_version(host: Host) -> str:
    """The host's pin, else what the run before the phase expected, else the masters' newest, else the release."""
    upgrade = host.upgrade
    pin = host.variables.text("openshift_image_tag" if host.containerized else PIN)
    choices = [dotted(numbers(pin)), baseline.earlier(upgrade).get("version"), _newest_on_masters(upgrade)]
    return next((str(each) for each in choices if release_of(each) == upgrade.target), upgrade.target_name)


@once_each
def _newest_on_masters(upgrade: Upgrade) -> Optional[str]:
    versions = [master.version for master in upgrade.hosts("masters") if master.surveyed]
    return max(filter(None, versions), key=numbers, default=None)


def _has_reached(version: Optional[str], wanted: str) -> bool:
    # A floating image tag, such as v3.11, has fewer parts than the version that it stands for.
    parts = numbers(version)
    return release_of(version) == release_of(wanted) and parts[2:] >= numbers(wanted)[: len(parts)][2:]


@TOPOLOGY.host_check(_NODES, **_WITH_ITS_NODE)
def kubelet_restarted(host: Host) -> Finding:
    """The API reports the target's kubelet for every node that the phase should have upgraded."""
    if host.name not in scope.node_parts(host.upgrade):
        return skipped("This phase does not upgrade this host's node service.")
    node = _node(host)
    if _runs_target(host.upgrade, node):
        return passed(f"Its kubelet is {node['kubelet_version']}.")
    unit = host.upgrade.prefix + "-node"
    return Finding(
        FAIL,
        "The node service still runs the old release.",
        f"kubelet {node['kubelet_version']}",
        "The new version first starts at some later reboot, with nobody watching.",
        Fix("Drain the node and restart it.", on_host=["systemctl restart " + unit], disrupts="Restarts " + unit + "."),
        cause="left behind",
    )


def _runs_target(upgrade: Upgrade, node: Mapping[str, Any]) -> bool:
    """OpenShift 3.N ships Kubernetes 1.N."""
    return numbers(node["kubelet_version"])[1:2] == upgrade.target[1:2]


def _node(host: Host) -> Dict[str, Any]:
    node = node_of(host)
    if node is None:
        raise not_applicable("It has no Node: see cluster.ready_again.")
    return node


@TOPOLOGY.cluster_check(phases=["after_nodes"], errands=[api_nodes], compares_hosts=True)
def none_forgotten(upgrade: Upgrade) -> Finding:
    """No working Node stayed at the old release because no inventory host stands for it."""
    hosts = upgrade.hosts("nodes")
    if not all(host.surveyed for host in hosts):
        return skipped("It needs an answer from every host in [nodes].")
    labelled = set(upgrade.api("labelled_nodes")) if scope.label(upgrade) else None
    old = {node["name"] for node in upgrade.api("nodes") if node["ready"] and not _runs_target(upgrade, node)}
    # The upgrade skips a labelled Node that it traces to no host, even if the inventory has its machine.
    reached = [node_of(host) for host in hosts if host.is_in("masters") or host.name in scope.node_parts(upgrade)]
    forgotten = (old if labelled is None else old & labelled) - {node["name"] for node in reached if node}
    if not forgotten:
        return passed("The upgrade had a host for every Node.")
    return Finding(
        FAIL,
        f"The upgrade skipped {count(len(forgotten), 'Node')} that it traced to no inventory host.",
        hosts_in_brief(forgotten),
        _LEFT_BEHIND,
        Fix("List their hosts in [nodes], with their Nodes' names as hostnames, and run upgrade_nodes.yml again."),
        evidence={"nodes": sorted(forgotten)},
    )


@TOPOLOGY.host_check(_HOSTS, phases=AFTER, any_host=True)
def others_unchanged(host: Host) -> Finding:
    """A host outside the phase has the OpenShift and the docker that it had before."""
    if host.name in scope.upgraded(host.upgrade):
        return skipped("This phase upgrades this host.")
    now, before = baseline.software(host), baseline.earlier_host(host)
    if "software" not in before:
        raise baseline.nothing_to_compare(host.upgrade)
    if before["upgraded"]:
        return skipped("The baseline was taken before a run that upgrades this host.")
    then = baseline.earlier_software(host)
    changes = [
        f"{name} {then.get(name, 'none')} -> {now.get(name, 'none')}"
        for name in sorted(set(now) | set(then))
        if now.get(name) != then.get(name)
    ]
    if not changes:
        return passed("Its versions are as before.")
    return Finding(
        FAIL,
        "This host is outside the phase, and its software has changed.",
        listed(changes),
        "It may run the new version with the old configuration, from its next restart.",
        Fix("See `yum history` for what changed it. Upgrade the host with the playbooks, or undo that transaction."),
    )


@EXCLUDERS.host_check(_HOSTS, phases=AFTER, probes=[EXCLUDER_PACKAGES], any_host=True)
def back_on(host: Host) -> Finding:
    """Every excluder that is switched on protects its host again."""
    if host.atomic:
        return skipped("Atomic Host has no excluders.")
    lifted, changed = baseline.lifted(host), excluders.changed_by_phase(host)
    breaks = "Any yum update can now change OpenShift or docker on this host."
    if lifted:
        as_before = not changed and set(lifted) <= set(baseline.earlier_host(host).get("lifted", ()))
        summary = "{} was already lifted before the upgrade." if as_before else "The upgrade left {} lifted."
        fix = Fix("Put it back.", on_host=[name + " exclude" for name in lifted])
        return Finding(WARN if as_before else FAIL, summary.format(listed(lifted)), "", breaks, fix)
    missing = [each.name for each in changed if not host.installed(each.name)]
    if missing:
        fix = Fix("Install it from the target's repository.")
        summary = f"The upgrade did not install {listed(missing)}."
        return Finding(WARN, summary, "", breaks, fix, cause="left behind")
    if not any(host.installed(each.name) for each in excluders.switched_on(host)):
        return skipped("No excluder is both installed and switched on.")
    return passed("The excluders are excluding.")


@NODE_NAME.host_check(_NODES, **_WITH_ITS_NODE)
def as_before(host: Host) -> Finding:
    """Every node is registered under the name that it had before."""
    name, old_name = _node(host)["name"], baseline.earlier_host(host).get("node")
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


@NODE_NAME.host_check(_NODES, **_WITH_ITS_NODE)
def no_twin(host: Host) -> Finding:
    """No host is registered as two Nodes."""
    name = _node(host)["name"]
    names = sorted({name, *_names_by_address(host.upgrade).get(identity(host)["default_address"], ())})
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


@CLUSTER.host_check(_NODES, **_WITH_ITS_NODE)
def ready_again(host: Host) -> Finding:
    """Every host in [nodes] has a Node that is ready."""
    node, before = node_of(host), baseline.earlier_node(host)
    if node and node["ready"]:
        return passed("Its Node is ready.")
    summary = "Its Node is not ready" if node else "It has no Node"
    fix = Fix(f"Read `journalctl -u {host.upgrade.prefix}-node` on the host, and `oc get csr` on a master.")
    if before and not before["ready"]:
        return Finding(WARN, summary + ", as before the upgrade.", "", "It runs no pods.", fix)
    return Finding(FAIL, summary + ".", "", "It runs no pods.", fix)


@CLUSTER.host_check(_NODES, **_WITH_ITS_NODE)
def as_schedulable(host: Host) -> Finding:
    """Every node is as schedulable as before, except for masters that the target makes schedulable."""
    node, before = _node(host), baseline.earlier_node(host)
    if before is None:
        raise baseline.nothing_to_compare(host.upgrade)
    if node["unschedulable"] == before["unschedulable"]:
        return passed("It is as schedulable as before.")
    if node["unschedulable"]:
        fix = Fix("Uncordon it.", on_master=[_cordon_command(node, False)])
        return Finding(FAIL, "The upgrade left this node cordoned.", "", "It gets no pods.", fix)
    if host.is_in("masters") and host.upgrade.does(LABELS_MASTER_NODES):
        return passed("This release makes masters schedulable.")
    # Unless the inventory means it so, the cordon may have been what a failed attempt left behind.
    meant = not host.variables.flag("openshift_schedulable", default=not host.is_in("masters"))
    fix = Fix("If it should take no pods, cordon it again.", on_master=[_cordon_command(node, True)])
    return Finding(
        FAIL if meant else WARN,
        "This node was cordoned, and now takes pods.",
        "",
        "Pods may land where none should.",
        fix,
    )


def _cordon_command(node: Mapping[str, Any], cordoned: bool) -> str:
    """A patch and a variable, because `oc adm cordon` and oc's flag for the file differ between releases."""
    patch = json.dumps({"spec": {"unschedulable": cordoned}})
    return f"KUBECONFIG=/etc/origin/master/admin.kubeconfig oc patch node {quote(node['name'])} -p {quote(patch)}"

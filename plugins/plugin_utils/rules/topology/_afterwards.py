# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""After a phase: whether the upgrade did what it said, and nothing else."""

from typing import Optional

from ....module_utils.api.reads._nodes import Node
from ....module_utils.repair._system_steps import RestartService
from ...basics._by_hand import CHOICE, INSTALLER
from ...basics._finding import FAIL, Finding, Fix, passed, skipped
from ...basics._memo import once_each
from ...basics._phases import AFTER
from ...basics._words import count, hosts_in_brief, listed
from ...model import _baseline as baseline
from ...model import _scope as scope
from ...model._api import api_nodes
from ...model._names import NODE_IDENTITY, node_of, node_or_skip
from ...model._running_version import has_reached, version_of
from ...model._upgrade import Host, Upgrade
from ...model.packages._target_version import PIN
from ...releases._versions import dotted, numbers, release_of
from ...snapshot._answers import known
from .._check import cluster_check, host_check, in_groups

_HOSTS = in_groups("masters", "nodes")
_NODES = in_groups("nodes")
_LEFT_BEHIND = "The next upgrade refuses a cluster of mixed versions, and the host lacks this release's fixes."


@host_check(_HOSTS, phases=AFTER, variables=["openshift_image_tag", PIN], by_hand=INSTALLER)
def upgraded(host: Host) -> Finding:
    """Every host that the phase should have upgraded is at the target, and at the version that was chosen.

    Fix: Find the host in the upgrade's log, fix what stopped it, and run the playbook again.
    """
    upgrade, versions = host.upgrade, {}
    if host.is_in("masters"):
        versions["control plane"] = host.version
    if host.name in scope.node_parts(upgrade):
        versions["node"] = _node_version(host)
    if not versions:
        return skipped("This phase does not upgrade this host.")
    wanted = _chosen_version(host)
    behind = {part: version for part, version in versions.items() if not has_reached(version, wanted)}
    if not behind:
        return passed(f"It runs {listed(map(str, versions.values()))}.")
    playbook = "upgrade_control_plane.yml" if "control plane" in behind else _playbook(upgrade)
    return Finding(
        FAIL,
        f"The upgrade did not bring this host to {wanted}.",
        listed(f"{part} {version or 'not installed'}" for part, version in behind.items()),
        _LEFT_BEHIND,
        Fix(f"Find this host in the upgrade's log, fix what stopped it, and run {playbook} again."),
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
    """Return the version that the host should run.

    That is its pin, or else what the run before the phase expected, the masters' newest version, or the release.
    """
    upgrade = host.upgrade
    pin = host.variables.text("openshift_image_tag" if host.containerized else PIN)
    choices = [dotted(numbers(pin)), baseline.earlier(upgrade).get("version"), _newest_on_masters(upgrade)]
    return next((str(each) for each in choices if release_of(each) == upgrade.target), upgrade.target_name)


@once_each
def _newest_on_masters(upgrade: Upgrade) -> Optional[str]:
    versions = [master.version for master in upgrade.hosts("masters") if master.probed]
    return max(filter(None, versions), key=numbers, default=None)


@host_check(
    _NODES,
    phases=AFTER,
    probes=[NODE_IDENTITY],
    delegated=[api_nodes],
    repairs="Restarts the node service.",
    by_hand=INSTALLER,
)
def kubelet_restarted(host: Host) -> Finding:
    """The API reports the target's kubelet for every node that the phase should have upgraded.

    Fix: Drain the node and restart it.
    """
    if host.name not in scope.node_parts(host.upgrade):
        return skipped("This phase does not upgrade this host's node service.")
    node = node_or_skip(host)
    if _runs_target(host.upgrade, node):
        return passed(f"Its kubelet is {node['kubelet_version']}.")
    unit = host.upgrade.prefix + "-node"
    fix = Fix(f"Restart {unit}.", steps=[RestartService(unit)], disrupts=f"Restarts {unit}.")
    if release_of(_node_version(host)) != host.upgrade.target:
        fix = Fix(f"Run {_playbook(host.upgrade)} again for this host, which does not have the new release yet.")
    return Finding(
        FAIL,
        "The node service still runs the old release.",
        f"kubelet {node['kubelet_version']}",
        "The new version first starts at some later reboot, with nobody watching.",
        fix,
        cause="left behind",
    )


def _runs_target(upgrade: Upgrade, node: Node) -> bool:
    """Whether the Node's kubelet is of the target. OpenShift 3.N ships Kubernetes 1.N."""
    return numbers(node["kubelet_version"])[1:2] == upgrade.target[1:2]


@cluster_check(
    probes=[NODE_IDENTITY], phases=["after_nodes"], delegated=[api_nodes], compares_hosts=True, by_hand=INSTALLER
)
def none_forgotten(upgrade: Upgrade) -> Finding:
    """No working Node stayed at the old release because no inventory host stands for it.

    Fix: List the hosts in [nodes], with their Nodes' names as hostnames, and run upgrade_nodes.yml again.
    """
    hosts = upgrade.hosts("nodes")
    if not all(host.probed for host in hosts):
        return skipped("It needs an answer from every host in [nodes].")
    labelled = set(upgrade.api("labelled_nodes")) if scope.label(upgrade) else None
    old = {node["name"] for node in upgrade.api("nodes") if node["ready"] and not _runs_target(upgrade, node)}
    # The upgrade skips a labelled Node that it cannot match to a host, even if the inventory has its machine.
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


@host_check(_HOSTS, phases=AFTER, any_host=True, by_hand=CHOICE)
def others_unchanged(host: Host) -> Finding:
    """A host outside the phase has the OpenShift and the docker that it had before.

    Fix: See `yum history` for what changed it. Upgrade the host with the playbooks, or undo that transaction.
    """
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
        "The host may run the new version with the old configuration, from its next restart.",
        Fix("See `yum history` for what changed it. Upgrade the host with the playbooks, or undo that transaction."),
    )

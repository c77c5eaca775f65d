"""Five upgrades that failed in the field. Each is a broken cluster and a fixed twin."""

from dataclasses import dataclass, field, replace

from tests.lab.cluster import Cluster
from tests.lab.healthy import healthy, reinstall
from tests.lab.installation import FACT_FILE


@dataclass
class Scenario:
    cluster: Cluster
    phase: str
    installer_version: str
    blocked: dict[str, list[str]] = field(default_factory=dict)  # Inventory names, by check group.

    @property
    def playbook(self):
        return f"ocp_upgrade.checks.before_{self.phase}"

    @property
    def extra_vars(self):
        return {"preflight_target": self.cluster.target.release, "preflight_installer_version": self.installer_version}


class MasterNotANode:
    """The upgrade died half-way, restarting a node service that the masters did not have."""

    def fixed(self):
        return Scenario(_before_excluders(healthy("3.2", "3.3", masters=3)), "upgrade", "3.3.22")

    def broken(self):
        attempt = self.fixed()
        masters = attempt.cluster.group("masters")
        for master in masters:
            master.groups.remove("nodes")
            reinstall(attempt.cluster, master, attempt.cluster.source)
            master.remove_excluders()
        return replace(attempt, blocked={"topology": _names(masters)})


class NodePhaseSelectsMaster:
    """The node phase lifted a master's excluders, skipped that master, and never put them back."""

    def fixed(self):
        cluster = healthy("3.5", "3.6", control_plane_done=True)
        cluster.host("node1").remove_excluders()  # The control plane phase has given the master its own.
        return Scenario(cluster, "nodes", "3.6.121")

    def broken(self):
        attempt = self.fixed()
        masters = attempt.cluster.group("masters")
        return replace(attempt, installer_version="3.6.80", blocked={"topology": _names(masters)})


class NodesWithoutRepository:
    """The control plane phase asked for new excluders on old nodes that were due to be replaced."""

    def fixed(self):
        cluster = healthy("3.4", "3.5", masters=3, nodes=6)
        cluster.vars["openshift_pkg_version"] = f"-{cluster.target.version}"
        for node in _plain_nodes(cluster):
            node.repositories.remove(cluster.target.repository_id)
            node.repositories.append(cluster.source.repository_id)
        return Scenario(cluster, "control_plane", "3.5.82")

    def broken(self):
        attempt = self.fixed()
        nodes = _plain_nodes(attempt.cluster)
        return replace(attempt, installer_version="3.5.48", blocked={"excluders": _names(nodes)})


class LostFactFile:
    """With openshift.fact gone, the playbooks took the masters' own etcd for an embedded one."""

    def fixed(self):
        return Scenario(_before_excluders(healthy("3.3.0.35", "3.3.1.3", masters=3)), "control_plane", "3.3.47")

    def broken(self):
        attempt = self.fixed()
        masters = attempt.cluster.group("masters")
        for master in masters:
            del master.files[FACT_FILE]
        return replace(attempt, blocked={"fact_cache": _names(masters)})


class ShortHostname:
    """3.9 had registered the node under its FQDN, and 3.10 looked for it under its short hostname."""

    def fixed(self):
        return Scenario(healthy("3.9", "3.10"), "control_plane", "3.10.21")

    def broken(self):
        attempt = self.fixed()
        master = attempt.cluster.host("master1")
        master.hostname = "master1"
        return replace(attempt, blocked={"node_name": [master.name]})


CASES = {
    "master_not_a_node": MasterNotANode(),
    "node_phase_selects_master": NodePhaseSelectsMaster(),
    "nodes_without_repository": NodesWithoutRepository(),
    "lost_fact_file": LostFactFile(),
    "short_hostname": ShortHostname(),
}


def _before_excluders(cluster):
    """The early builds of 3.3 are older than the excluders, and do not lift them."""
    for host in cluster.hosts:
        host.remove_excluders()
    return cluster


def _names(hosts):
    return [host.name for host in hosts]


def _plain_nodes(cluster):
    return [host for host in cluster.group("nodes") if "masters" not in host.groups]

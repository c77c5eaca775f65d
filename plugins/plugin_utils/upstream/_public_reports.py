# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Public reports of upgrades that failed, by the check that looks for their cause. The pairing is model-labelled."""

from typing import Dict, List, NamedTuple


class Report(NamedTuple):
    url: str
    about: str


def _installer(number: int, about: str) -> Report:
    return Report(f"https://github.com/openshift/openshift-ansible/issues/{number}", about)


def _origin(number: int, about: str) -> Report:
    return Report(f"https://github.com/openshift/origin/issues/{number}", about)


REPORTS: Dict[str, List[Report]] = {
    "cluster.admin_kubeconfig": [_installer(2589, "reconciling the roles is refused: not logged in")],
    "cluster.aggregated_apis": [_installer(6678, "storage migration stops at the service catalog's API")],
    "cluster.default_sccs": [_installer(8400, "an edited default SCC is reset without asking")],
    "cluster.drain": [_installer(11503, "a disruption budget keeps the drain waiting for ever")],
    "cluster.glusterfs": [_origin(21648, "every pod is ready, but one volume's heal information cannot be read")],
    "cluster.glusterfs_client": [_installer(9763, "the health check reads a fact that only the first master has")],
    "cluster.hosted": [_installer(11504, "the router's image cannot be updated")],
    "cluster.master_api": [_installer(9730, "a failed attempt left a master's API down, and the next needs it")],
    "cluster.node_schedulable": [
        _installer(3028, "a second attempt leaves a node unschedulable"),
        _installer(4101, "nodes that an interrupted upgrade left cordoned leave no room for the next drain"),
    ],
    "cluster.storage_migration": [
        _origin(15007, "objects whose service account or project is gone cannot be migrated"),
        Report("https://github.com/openshift/openshift-docs/issues/8781", "3.9's validation refuses stored Services"),
    ],
    "etcd.backup_label": [_installer(4177, "the backup is denied access to etcd's data")],
    "etcd.backup_tool": [
        _installer(2850, "the host's etcdctl 2.3.7 panics on a containerized etcd 3's data"),
        _origin(12574, "the backup of an embedded etcd stops at a checksum"),
    ],
    "etcd.server_name": [_installer(10361, "etcd cannot read the certificates that the upgrade redeployed")],
    "excluders.available": [
        _installer(7440, "no excluder of 3.9 is found"),
        _installer(10570, "no docker excluder of 3.11 is found"),
        _origin(17551, "no docker excluder matches 3.7.0"),
    ],
    "fact_cache.complete": [
        Report(
            "https://bugzilla.redhat.com/show_bug.cgi?id=1391608", "without its fact file, etcd is taken for embedded"
        ),
        _installer(2769, "the fix for the backup that then fails"),
    ],
    "fact_cache.default_subdomain": [_installer(3322, "openshift_master_default_subdomain is undefined")],
    "host.identity_providers": [_installer(9397, "the upgrade succeeds, and then every LDAP login gives error 500")],
    "host.node_group": [_installer(10690, "a wrong node group keeps a master's node from becoming ready")],
    "images.pulled": [
        _installer(6931, "the image repository lacks a step of etcd"),
        _installer(7059, "the registry has v3.7.0, but not v3.7"),
    ],
    "inventory.installer": [
        _installer(2924, "the 3.2 upgrade is run from a later branch"),
        _installer(6538, "the 3.7 upgrade is run from a later branch"),
    ],
    "inventory.node_groups": [_installer(10690, "a wrong node group keeps a master's node from becoming ready")],
    "inventory.versions": [
        _installer(4036, "openshift_release is 1.5.0, where the upgrade wants 1.5"),
        _origin(17199, "openshift_release is 3.6.1, where the upgrade wants 3.6"),
    ],
    "node_name.agree": [_origin(18018, "the playbooks ask for a Node under a name that it does not have")],
    "packages.docker": [
        _installer(3704, "only docker 1.9.1 is on offer"),
        _installer(8342, "docker 1.12 is installed, but the upgrade sees none"),
        _installer(8620, "the query for docker comes back empty"),
    ],
    "packages.openshift": [_installer(8369, "no package matches origin-3.6.1, although a repository has it")],
    "packages.too_new": [
        _installer(2613, "the repositories offer two releases"),
        _installer(8446, "the pin is older than the newest 3.9 on offer"),
        _installer(10773, "an upgrade to 3.9 installs the master of 3.10"),
    ],
    "packages.transit": [
        _installer(8058, "origin 3.8 is not found"),
        _installer(8363, "an upgrade from 3.7 is told that it must start from 3.8"),
    ],
    "topology.master_is_node": [_installer(3187, "a master has no node service")],
    "topology.master_in_node_phase": [_installer(4399, "the fix: the node phase leaves the masters' excluders alone")],
}

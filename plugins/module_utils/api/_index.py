# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generated`. Do not edit.
"""The API's reads, by the name under which a snapshot holds their answers."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from .reads import _budgets, _components, _glusterfs, _nodes, _policy, _stored

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: F401

READS = {
    "aggregated_apis": _components.aggregated_apis,
    "changed_cluster_roles": _policy.changed_cluster_roles,
    "changed_sccs": _policy.changed_sccs,
    "cluster_role_bindings": _policy.cluster_role_bindings,
    "daemon_sets": _components.daemon_sets,
    "deployment_configs": _components.deployment_configs,
    "exhausted_budgets": _budgets.exhausted_budgets,
    "glusterfs_heals": _glusterfs.glusterfs_heals,
    "glusterfs_pods": _glusterfs.glusterfs_pods,
    "hosted_certificates": _components.hosted_certificates,
    "invalid_objects": _stored.invalid_objects,
    "labelled_nodes": _nodes.labelled_nodes,
    "node_config_maps": _nodes.node_config_maps,
    "nodes": _nodes.nodes,
    "nodes_by_selector": _nodes.nodes_by_selector,
    "pet_sets": _stored.pet_sets,
    "projects": _components.projects,
    "registry_certificate": _components.registry_certificate,
    "unmigratable_objects": _stored.unmigratable_objects,
}  # type: dict[str, Callable[[Any, Any], Any]]

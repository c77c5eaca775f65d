# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The group that the _cluster_* files fill."""

from .._check import Group

GROUP = Group(
    "cluster",
    reads=[
        "openshift_schedulable",
        "openshift_node_group(s|_name)",
        "openshift_upgrade_nodes_drain_timeout",
        "openshift_upgrade_pre_storage_migration_(enabled|fatal)",
        "openshift_reconcile_sccs_reject_change",
        "openshift_storage_glusterfs_(registry_)?(name|is_native)",
    ],
)

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The group that the _cluster_* files fill."""

from .._check import Group
from ..model._components import VARIABLES as COMPONENT_VARIABLES
from ..model._hosted import ROUTERS, routers_digest

CONTROL_PLANE = ("control_plane", "upgrade")

GROUP = Group(
    "cluster",
    reads=[
        "openshift_schedulable",
        "openshift_node_group(s|_name)",
        "openshift_upgrade_nodes_drain_timeout",
        "openshift_upgrade_(pre|post)_storage_migration_(enabled|fatal)",
        "openshift_reconcile_sccs_reject_change",
        "openshift_storage_glusterfs_(registry_)?(name|namespace|is_native)",
        "first_master_client_binary",
        "openshift_hosted_(manage_(router|registry)|(router|registry)_wait|registry_(name|namespace))",
        "openshift_master_bootstrap_enabled",
        *COMPONENT_VARIABLES,
    ],
    digests={ROUTERS: routers_digest},
)

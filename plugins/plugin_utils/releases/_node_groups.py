# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The node groups of 3.10 and later."""

from typing import Dict, List

from ._versions import Builds, Version

GIVES_NODES_THEIR_GROUP = Builds("3.10")
APPLIES_NODE_GROUP_EDITS = Builds("3.10")
RESTARTS_SYNC_PODS = Builds("3.11")
TEMPLATE_HAS_CRIO_ARGUMENTS = Builds("3.10-3.10.79", "3.11-3.11.44")
HAS_CRIO_NODE_GROUPS = Builds("3.10.50-")
# The groups that exist where openshift_node_groups is not set, with their roles.
_STOCK_NODE_GROUPS = {
    "node-config-master": ["master"],
    "node-config-infra": ["infra"],
    "node-config-compute": ["compute"],
    "node-config-master-infra": ["master", "infra"],
    "node-config-all-in-one": ["master", "infra", "compute"],
}


def stock_node_groups(build: Version) -> Dict[str, List[str]]:
    variants = ("", "-crio") if build in HAS_CRIO_NODE_GROUPS else ("",)
    return {name + variant: roles for variant in variants for name, roles in _STOCK_NODE_GROUPS.items()}

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The node groups of 3.10 and later."""

from typing import Dict, List

from ._builds import BUILDS
from ._versions import Does

# The groups that exist where openshift_node_groups is not set, with their roles.
_STOCK_NODE_GROUPS = {
    "node-config-master": ["master"],
    "node-config-infra": ["infra"],
    "node-config-compute": ["compute"],
    "node-config-master-infra": ["master", "infra"],
    "node-config-all-in-one": ["master", "infra", "compute"],
}


def stock_node_groups(does: Does) -> Dict[str, List[str]]:
    variants = ("", "-crio") if does(BUILDS.HAS_CRIO_NODE_GROUPS) else ("",)
    return {name + variant: roles for variant in variants for name, roles in _STOCK_NODE_GROUPS.items()}

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""openshift-ansible's own checks: where they run, and how a site switches them off."""

from typing import FrozenSet

from .. import _releases_more as more
from .._finding import WAIVED, Finding
from .._memo import once_each
from . import _scope as scope
from ._upgrade import Upgrade


@once_each
def health_checked(upgrade: Upgrade) -> FrozenSet[str]:
    """The hosts on which this phase runs "OpenShift Health Checks". A failure on one of them stops all."""
    servers, nodes = upgrade.members("masters") | upgrade.members("etcd"), upgrade.members("nodes")
    in_full_upgrade = upgrade.phase == "upgrade" and upgrade.does(more.HEALTH_CHECKS_IN_FULL_UPGRADE_ONLY)
    if in_full_upgrade or upgrade.does(more.HEALTH_CHECKS_ON_EVERY_HOST):
        return servers | nodes
    hosts: FrozenSet[str] = frozenset()
    if upgrade.does(more.HEALTH_CHECKS_BY_PHASE) and upgrade.upgrades_control_plane:
        hosts |= servers
    if upgrade.does(more.HEALTH_CHECKS_BY_PHASE) and upgrade.upgrades_nodes:
        hosts |= scope.selection(upgrade).hosts if upgrade.does(more.HEALTH_CHECKS_ON_SELECTED_NODES) else nodes
    return hosts


def waived_by_switch(finding: Finding, switch: str, value: str = "false") -> Finding:
    return finding._replace(status=WAIVED, summary="{} {}={} lets it pass.".format(finding.summary, switch, value))

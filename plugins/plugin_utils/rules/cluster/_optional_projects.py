# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The projects of the components that an inventory has to ask for."""

from typing import List

from ...basics._by_hand import DIAGNOSIS
from ...basics._finding import FAIL, Finding, Fix, passed, skipped
from ...basics._phases import CONTROL_PLANE
from ...basics._words import count, listed
from ...model._api import api_read
from ...model._upgrade import Upgrade
from ...model.masters import _components as components
from ...releases._builds import BUILDS
from .._check import cluster_check


def _projects(upgrade: Upgrade) -> List[str]:
    variables, used = upgrade.variables, []
    detects = upgrade.does(BUILDS.UPGRADES_PROBLEM_DETECTOR) and variables.flag(
        "openshift_node_problem_detector_install"
    )
    if detects and variables.get("openshift_node_problem_detector_state", default="present") == "present":
        used.append("openshift-node-problem-detector")
    if upgrade.does(BUILDS.UPGRADES_AVAILABILITY_MONITOR) and variables.flag("openshift_monitor_availability_install"):
        used.append("openshift-monitor-availability")
    has_olm = upgrade.does(BUILDS.UPGRADES_OLM) and variables.flag("openshift_enable_olm")
    if has_olm and variables.flag("operator_lifecycle_manager_install", default=True):
        used.append("operator-lifecycle-manager")
    if upgrade.does(BUILDS.UPGRADES_KURYR) and variables.flag("openshift_use_kuryr"):
        used.append(variables.text("kuryr_namespace") or "kuryr")
    if upgrade.does(BUILDS.UPGRADES_ACI_PROXY) and variables.flag("openshift_use_aci"):
        used.append("kube-proxy-and-dns")
    return used


@cluster_check(
    phases=CONTROL_PLANE,
    delegated=[api_read("projects", _projects)],
    variables=[
        "kuryr_namespace",
        "openshift_(node_problem_detector_(install|state)|monitor_availability_install|enable_olm|use_(aci|kuryr))",
        "operator_lifecycle_manager_install",
    ],
    by_hand=DIAGNOSIS,
)
def optional_projects(upgrade: Upgrade) -> Finding:
    """No project of an optional component that the inventory asks for is being deleted.

    Fix: Let the deletion finish, or take the component out of the inventory.
    """
    used = _projects(upgrade)
    if not used:
        return skipped("The upgrade installs no optional component.")
    stuck = components.being_deleted(upgrade, used)
    if not stuck:
        return passed("None is being deleted.")
    return Finding(
        FAIL,
        f"Optional components need {count(len(stuck), 'project')} whose deletion has not finished.",
        listed(stuck),
        "The component's first task that makes an object, which the API refuses there.",
        Fix("Let the deletion finish. If the component is meant to go, take it out of the inventory."),
    )

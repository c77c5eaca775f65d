# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The components that the control plane's upgrade installs, or installs again: their projects and their nodes."""

import json
from typing import List, NamedTuple, Optional

from ...releases._builds import BUILDS
from ...upstream._causes import task_of
from .._upgrade import Upgrade

SDN_PROJECT = "openshift-sdn"
SYNC_PROJECT = "openshift-node"
METRICS_SERVER = "openshift_metrics_server_install"
PROJECT_VARIABLES = [
    "openshift_((web_)?console|cluster_monitoring_operator)_install",
    "openshift_metrics_(server_install|server_project|install_metrics)",
    "openshift_enable_service_catalog",
    "(ansible|template)_service_broker_install",
    "openshift_use_openshift_sdn",
]

_MASTERS = "node-role.kubernetes.io/master=true"
_INFRA = "node-role.kubernetes.io/infra=true"


class Placement(NamedTuple):
    """A component that stops the upgrade when no node can run it."""

    component: str
    switch: str
    variable: str
    selector: str
    task: str
    default: str  # This selector applies if the variable is not set.


def being_deleted(upgrade: Upgrade, names: List[str]) -> List[str]:
    return [name for name in names if upgrade.api("projects").get(name) == "Terminating"]


def installs_metrics_server(upgrade: Upgrade) -> bool:
    by_default = upgrade.does(BUILDS.METRICS_SERVER_IS_ON_BY_DEFAULT)
    switches = [METRICS_SERVER] if by_default else [METRICS_SERVER, "openshift_metrics_install_metrics"]
    return upgrade.does(BUILDS.INSTALLS_METRICS_SERVER) and upgrade.variables.flag(*switches, default=by_default)


def projects(upgrade: Upgrade) -> List[str]:
    """Return the projects in which the upgrade creates objects."""
    if not upgrade.does(BUILDS.UPGRADES_COMPONENTS):
        return []

    def on(switch: str) -> bool:
        return upgrade.variables.flag(switch, default=True)

    variables, node_groups = upgrade.variables, upgrade.does(BUILDS.USES_NODE_GROUP_CONFIG_MAPS)
    catalog = on("openshift_enable_service_catalog")
    metrics_project = variables.text("openshift_metrics_server_project") or "openshift-metrics-server"
    used = {
        "management-infra": True,
        SYNC_PROJECT: node_groups,
        SDN_PROJECT: node_groups and on("openshift_use_openshift_sdn"),
        "openshift-web-console": on("openshift_web_console_install"),
        "openshift-console": upgrade.does(BUILDS.INSTALLS_ADMIN_CONSOLE) and on("openshift_console_install"),
        "kube-service-catalog": catalog,
        "openshift-ansible-service-broker": catalog and on("ansible_service_broker_install"),
        "openshift-template-service-broker": catalog and on("template_service_broker_install"),
        "openshift-monitoring": upgrade.does(BUILDS.INSTALLS_MONITORING)
        and on("openshift_cluster_monitoring_operator_install"),
        metrics_project: installs_metrics_server(upgrade),
    }
    return [name for name in used if used[name]]


def placements(upgrade: Upgrade) -> List[Placement]:
    # Before nodes have groups, the upgrade itself gives the masters their label.
    masters = _MASTERS if upgrade.does(BUILDS.STARTS_FROM_NODE_GROUPS) else ""
    found = []
    if upgrade.does(BUILDS.UPGRADES_COMPONENTS):
        task = task_of("console_not_ready", "web_console")
        found.append(_placement(upgrade, "the web console", "openshift_web_console", "nodeselector", masters, task))
    if upgrade.does(BUILDS.INSTALLS_ADMIN_CONSOLE):
        task = task_of("console_not_ready", "admin_console")
        found.append(_placement(upgrade, "the admin console", "openshift_console", "nodeselector", masters, task))
    if upgrade.does(BUILDS.INSTALLS_MONITORING):
        infra = str(upgrade.variables.get("openshift_hosted_infra_selector", default=_INFRA))
        role = "openshift_cluster_monitoring_operator"
        task = task_of("no_node_for_monitoring", "nodes", "Cluster Monitoring Operator")
        found.append(_placement(upgrade, "cluster monitoring", role, "node_selector", infra, task))
    return [each for each in found if each and each.selector]


def _placement(upgrade: Upgrade, name: str, role: str, suffix: str, default: str, task: str) -> Optional[Placement]:
    switch, variable = role + "_install", f"{role}_{suffix}"
    if not upgrade.variables.flag(switch, default=True):
        return None
    labels = upgrade.variables.get(variable)
    return Placement(name, switch, variable, default if labels is None else _as_selector(labels), task, default)


def _as_selector(labels: object) -> str:
    """Turn a dictionary of labels, or its JSON text, into a selector. Anything else gives an empty one."""
    try:
        labels = json.loads(labels) if isinstance(labels, str) else labels
    except ValueError:
        return ""
    return ",".join(f"{key}={value}" for key, value in labels.items()) if isinstance(labels, dict) else ""

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The Ansible service broker's move from its own etcd to custom resources."""

from typing import List

from ....module_utils.api.reads._broker import CONFIG
from ...basics._by_hand import DIAGNOSIS, on_master
from ...basics._finding import FAIL, Finding, Fix, passed, skipped
from ...basics._phases import CONTROL_PLANE
from ...basics._steps import SetVariable
from ...model._api import api_read
from ...model._upgrade import Upgrade
from ...model.masters import _components as components
from ...model.masters._components import PROJECT_VARIABLES
from ...releases._builds import BUILDS
from ...upstream._causes import task_of
from .._check import cluster_check

_PROJECT = "openshift-ansible-service-broker"
_BROKER, _ETCD = _PROJECT + "/asb", _PROJECT + "/asb-etcd"
_WITHOUT = " Or leave the broker as it is, with ansible_service_broker_install=false."


def _project(upgrade: Upgrade) -> str:
    return _PROJECT if upgrade.does(BUILDS.MIGRATES_BROKER) and _PROJECT in components.projects(upgrade) else ""


def _deployments(upgrade: Upgrade) -> List[str]:
    return [_BROKER, _ETCD] if _project(upgrade) else []


@cluster_check(
    phases=CONTROL_PLANE,
    delegated=[api_read("broker_store", _project), api_read("deployment_configs", _deployments)],
    variables=PROJECT_VARIABLES,
    repairs="Has the upgrade skip a broker that is not there.",
    by_hand=DIAGNOSIS,
)
def broker_migration(upgrade: Upgrade) -> Finding:
    """The Ansible service broker's data can be moved out of its etcd, if it is still there.

    Fix: Bring asb-etcd up, which mostly waits for a volume. Or set ansible_service_broker_install=false.
    """
    if not _project(upgrade):
        return skipped("This upgrade does not move the broker's data.")
    store = upgrade.api("broker_store")
    if store is None or store["kind"] == "crd":
        return passed("There is nothing to move.")
    if store["kind"] == "malformed":
        summary = f"The broker's ConfigMap {CONFIG} is not YAML with a section dao."
        breaks = f"The tasks after {task_of('component_object_refused', 'broker')}, once the masters are upgraded."
        return Finding(FAIL, summary, "", breaks, Fix(f"Correct the ConfigMap's key {CONFIG}.{_WITHOUT}"))
    deployments = upgrade.api("deployment_configs")
    afresh = f"If the broker has provisioned nothing, delete the ConfigMap {CONFIG}, and it is installed afresh."
    if _BROKER not in deployments:
        summary = "The broker is configured for etcd, and its DeploymentConfig asb is gone."
        breaks = f"{task_of('broker_migration_fails', 'scale_down')}, once the masters are upgraded."
        steps = [SetVariable("ansible_service_broker_install", False)]  # It removes nothing.
        return Finding(FAIL, summary, "", breaks, Fix(f"Restore the DeploymentConfig. {afresh}{_WITHOUT}", steps=steps))
    if _ETCD in deployments and deployments[_ETCD]["available"]:
        return passed("Its etcd is up.")
    return Finding(
        FAIL,
        "The broker's data is in an etcd that does not run.",
        "asb-etcd has no available pod" if _ETCD in deployments else "there is no DeploymentConfig asb-etcd",
        f"{task_of('broker_migration_fails', 'refusal')}, once the masters are upgraded.",
        Fix(
            f"Bring asb-etcd up: its claim may be waiting for a volume. {afresh}{_WITHOUT}",
            look=[on_master("oc", "get", "pods,pvc", "--namespace=" + _PROJECT)],
        ),
    )

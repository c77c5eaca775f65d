# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What runs on the cluster, and can stop the upgrade: aggregated APIs, PetSets, edited SCCs and GlusterFS."""

from shlex import quote
from typing import Dict, Optional

from .._finding import FAIL, WARN, Finding, Fix, passed, skipped, worst
from .._requests import api_read
from .._words import count, listed
from ..model._own_checks import waived_by_switch
from ..model._upgrade import Upgrade
from ..releases._api import (
    CHECKS_GLUSTERFS,
    HAS_AGGREGATED_APIS,
    REFUSES_PET_SETS,
    REJECTS_CHANGED_SCCS,
    WAITS_FOR_METRICS_AND_CATALOG,
)
from ._cluster_group import GROUP

_AWAITED_APIS = ("v1beta1.metrics.k8s.io", "v1beta1.servicecatalog.k8s.io")
_MIGRATION_SWITCHES = ["openshift_upgrade_pre_storage_migration_" + part for part in ("enabled", "fatal")]
_SCC_SWITCH = "openshift_reconcile_sccs_reject_change"
_RECONCILE = "oc adm policy reconcile-sccs --additive-only=true"


def _aggregates(upgrade: Upgrade) -> bool:
    return upgrade.does(HAS_AGGREGATED_APIS)


@GROUP.cluster_check(errands=[api_read("aggregated_apis", _aggregates)])
def aggregated_apis(upgrade: Upgrade) -> Finding:
    """Every aggregated API, such as the service catalog's or the metrics server's, is available."""
    if not _aggregates(upgrade):
        return skipped("This release has no aggregated APIs.")
    apis = upgrade.api("aggregated_apis")
    down = [api for api in apis if not api["available"]]
    if not down:
        return passed(f"None of {count(len(apis), 'aggregated API')} is down.")
    namespaces = sorted({api["namespace"] for api in down})
    finding = Finding(
        FAIL,
        f"The cluster has {count(len(down), 'aggregated API')} down.",
        listed(f"{api['name']} ({api['reason'] or 'no reason given'})" for api in down),
        '"Upgrade all storage", which must discover every API.',
        Fix(
            "Bring back the pods behind it, or delete the APIService if its component is gone.",
            on_master=["oc get pods --namespace=" + quote(namespace) for namespace in namespaces],
        ),
    )
    if not upgrade.upgrades_control_plane:
        return finding._replace(status=WARN, breaks="The oc commands that discover every API may fail.")
    if upgrade.does(WAITS_FOR_METRICS_AND_CATALOG) and any(api["name"] in _AWAITED_APIS for api in down):
        return finding._replace(breaks='"Wait for /apis/... when registered", before the first master is upgraded.')
    switch = next((name for name in _MIGRATION_SWITCHES if not upgrade.variables.flag(name, default=True)), None)
    return waived_by_switch(finding, switch) if switch else finding


def _refuses_pet_sets(upgrade: Upgrade) -> bool:
    return upgrade.does(REFUSES_PET_SETS)


@GROUP.cluster_check(phases=["control_plane", "upgrade"], errands=[api_read("pet_sets", _refuses_pet_sets)])
def pet_sets(upgrade: Upgrade) -> Finding:
    """No PetSet is left when the cluster goes to 3.5."""
    if not _refuses_pet_sets(upgrade):
        return skipped("This upgrade does not look for PetSets.")
    names = upgrade.api("pet_sets")
    if not names:
        return passed("There is none.")
    fix = Fix("Save their definitions, delete them with --cascade=false, and make StatefulSets of them afterwards.")
    breaks = "\"Fail on unsupported resource migration 'PetSets'\"."
    return Finding(FAIL, f"The cluster has {count(len(names), 'PetSet')}.", listed(names), breaks, fix)


def _rejects_sccs(upgrade: Upgrade) -> bool:
    return upgrade.does(REJECTS_CHANGED_SCCS)


@GROUP.cluster_check(phases=["control_plane", "upgrade"], errands=[api_read("changed_sccs", _rejects_sccs)])
def default_sccs(upgrade: Upgrade) -> Finding:
    """The default security context constraints have not been edited."""
    if not _rejects_sccs(upgrade):
        return skipped("This build resets them without asking.")
    changed = upgrade.api("changed_sccs")
    if changed is None:
        return skipped("The master's oc has no reconcile-sccs to compare them with.")
    if not changed:
        return passed("Reconciling would change none.")
    finding = Finding(
        FAIL,
        f"The upgrade would reset {count(len(changed), 'edited default SCC')}.",
        listed(changed),
        '"Confirm upgrade will not make critical changes".',
        Fix("Review the differences, move them into SCCs of your own, and add --confirm.", on_master=[_RECONCILE]),
    )
    return finding if upgrade.variables.flag(_SCC_SWITCH, default=True) else waived_by_switch(finding, _SCC_SWITCH)


def _glusterfs_groups(upgrade: Upgrade) -> Dict[str, str]:
    """By the name of each GlusterFS cluster that runs in pods, its inventory group."""
    variables, groups = upgrade.variables, {}
    native = variables.flag("openshift_storage_glusterfs_is_native", default=True)
    for group, name in (("glusterfs", "storage"), ("glusterfs_registry", "registry")):
        if upgrade.members(group) and variables.flag(f"openshift_storage_{group}_is_native", default=native):
            groups[variables.text(f"openshift_storage_{group}_name") or name] = group
    return groups


@GROUP.cluster_check(errands=[api_read("glusterfs_pods", lambda upgrade: list(_glusterfs_groups(upgrade)))])
def glusterfs(upgrade: Upgrade) -> Finding:
    """Every GlusterFS host has a ready pod; pending heals are not seen, as asking means running a command in one."""
    groups = _glusterfs_groups(upgrade)
    if not groups:
        return skipped("The inventory runs no GlusterFS in pods.")
    problems = [_glusterfs_shortfall(upgrade, name, group) for name, group in groups.items()]
    return worst(problems, "Its pods are ready. For pending heals, run `gluster volume heal <volume> info` in one.")


def _glusterfs_shortfall(upgrade: Upgrade, name: str, group: str) -> Optional[Finding]:
    pods = [pod for pod in upgrade.api("glusterfs_pods") if pod["cluster"] == name]
    ready, hosts = sum(pod["ready"] for pod in pods), len(upgrade.members(group))
    if ready >= max(hosts, len(pods)):
        return None
    checked = upgrade.does(CHECKS_GLUSTERFS)
    return Finding(
        FAIL if checked else WARN,
        f"The GlusterFS cluster {name} has {count(ready, 'ready pod')} for {count(hosts, 'host')}.",
        listed(f"not ready on {pod['node']}" for pod in pods if not pod["ready"]),
        '"Check for GlusterFS cluster health".' if checked else "Volumes may lose their quorum as nodes restart.",
        Fix("Bring the pods back, and let the volumes heal."),
    )

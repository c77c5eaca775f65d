# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Edits to OpenShift's default policy, which the upgrade undoes."""

from shlex import quote
from typing import List, Optional

from ....module_utils.api.reads._policy import AUTOUPDATE
from ...basics._finding import FAIL, WARN, Finding, Fix, passed, skipped, worst
from ...basics._phases import CONTROL_PLANE
from ...basics._words import count, listed
from ...model._api import api_read
from ...model._own_checks import waived_by_switch
from ...model._upgrade import Upgrade
from ...releases._api import RECONCILES_CLUSTER_ROLES, REJECTS_CHANGED_SCCS, STARTS_FROM_RBAC
from ...snapshot._answers import if_known
from .._check import Reads, cluster_check

_SCC_SWITCH = "openshift_reconcile_sccs_reject_change"
# The default bindings that sites take away, with the role and the group of each.
_REVOCABLE = {
    "self-provisioners": ("self-provisioner", "system:authenticated:oauth"),
    "system:build-strategy-docker-binding": ("system:build-strategy-docker", "system:authenticated"),
    "system:build-strategy-source-binding": ("system:build-strategy-source", "system:authenticated"),
    "system:build-strategy-jenkinspipeline-binding": ("system:build-strategy-jenkinspipeline", "system:authenticated"),
}


READS = Reads(values=["openshift_reconcile_sccs_reject_change"])


@cluster_check(phases=CONTROL_PLANE, delegated=[api_read("changed_sccs")])
def default_sccs(upgrade: Upgrade) -> Finding:
    """The default security context constraints have not been edited.

    Fix: Move the edits into SCCs of your own, and then reconcile the default ones.
    """
    rejects = upgrade.does(REJECTS_CHANGED_SCCS)
    changed = upgrade.api("changed_sccs") if rejects else if_known(lambda: upgrade.api("changed_sccs"))
    if changed is None:
        return skipped("The master's oc did not compare them with its defaults.")
    if not changed:
        return passed("Reconciling would change none.")
    finding = Finding(
        FAIL,
        f"The upgrade would reset {count(len(changed), 'edited default SCC')}.",
        listed(changed),
        '"Confirm upgrade will not make critical changes".',
        Fix(
            "Review the differences, move them into SCCs of your own, and only then add --confirm.",
            on_master=["oc adm policy reconcile-sccs --additive-only=true"],
        ),
    )
    if not rejects:
        breaks = '"Reconcile Security Context Constraints" does not ask. Pods that need the edits then cannot start.'
        return finding._replace(status=WARN, breaks=breaks)
    return finding if upgrade.variables.flag(_SCC_SWITCH, default=True) else waived_by_switch(finding, _SCC_SWITCH)


def _reconciles_roles(upgrade: Upgrade) -> bool:
    return upgrade.does(RECONCILES_CLUSTER_ROLES)


def _revocable_roles(upgrade: Upgrade) -> List[str]:
    return [role for role, _group in _REVOCABLE.values()] if upgrade.does(STARTS_FROM_RBAC) else []


@cluster_check(
    phases=CONTROL_PLANE,
    delegated=[
        api_read("changed_cluster_roles", _reconciles_roles),
        api_read("cluster_role_bindings", _revocable_roles),
    ],
    needs_format=2,
)
def default_roles(upgrade: Upgrade) -> Finding:
    """The upgrade gives back no right that was taken from a default cluster role, or from a default binding.

    Fix: Exempt the role or the binding from reconciling, and update it yourself.
    """
    if _revocable_roles(upgrade):
        return worst([_restored_bindings(upgrade)], "Self-provisioning and the build strategies stay as they are.")
    changed = if_known(lambda: upgrade.api("changed_cluster_roles"))
    if changed is None:
        return skipped("The master's oc did not compare them with its defaults.")
    if not changed:
        return passed("Reconciling would change none.")
    return Finding(
        WARN,
        f"The upgrade would give back the rights that were taken from {count(len(changed), 'default cluster role')}.",
        listed(changed),
        "Nothing stops, but their users can do more than today.",
        Fix(
            "Annotate a role that must stay as it is with openshift.io/reconcile-protect=true, and update it yourself.",
            on_master=["oc adm policy reconcile-cluster-roles --additive-only=true"],
        ),
    )


def _restored_bindings(upgrade: Upgrade) -> Optional[Finding]:
    bindings = upgrade.api("cluster_role_bindings")
    granted = {(binding["role"], group) for binding in bindings.values() for group in binding["groups"]}
    restored = {
        name: role
        for name, (role, group) in _REVOCABLE.items()
        if granted.isdisjoint({(role, group), (role, "system:authenticated")})
        and not (name in bindings and bindings[name]["protected"])
    }
    if not restored:
        return None
    commands = [
        f"oc create clusterrolebinding {quote(name)} --clusterrole={quote(role)}"
        for name, role in restored.items()
        if name not in bindings
    ] + [f"oc annotate --overwrite clusterrolebinding.rbac {quote(name)} {AUTOUPDATE}=false" for name in restored]
    return Finding(
        WARN,
        f"The upgrade would give every user back {count(len(restored), 'cluster role')}.",
        listed(restored.values()),
        "Nothing stops, but each master restores the default bindings when it starts.",
        Fix("Keep the binding, without that group, and exempt it from reconciling.", on_master=commands),
    )

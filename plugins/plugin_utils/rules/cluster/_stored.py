# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Stored objects that stop the upgrade: at its own validation, or when it writes every object back."""

from typing import Callable, Dict, List, Mapping, NamedTuple, Optional, Sequence

from ....module_utils.api.reads._stored import Refused
from ....module_utils.repair._api_steps import PatchObject
from ...basics._by_hand import WORKLOAD, if_in_part
from ...basics._finding import ASSUMED, FAIL, WARN, Finding, Fix, Status, passed, skipped, worst
from ...basics._phases import CONTROL_PLANE
from ...basics._words import count, listed
from ...model._api import api_read
from ...model._own_checks import waived_by_switch
from ...model._upgrade import Upgrade
from ...releases._builds import BUILDS
from ...releases._versions import Builds
from ...upstream._causes import task_of
from .._check import cluster_check


class Search(NamedTuple):
    name: str  # The API probe's.
    builds: Builds
    kind: str
    fault: str
    fix: str
    status: Status = FAIL
    step: Callable[[str], Optional[PatchObject]] = lambda name: None  # For an object of this name.


def _disowning(project: str) -> Optional[PatchObject]:
    """The master makes these itself, so no user can have requested them."""
    if project not in ("kube-public", "kube-system", "openshift", "openshift-infra"):
        return None
    return PatchObject("namespace", project, ["metadata", "annotations", "openshift.io/requester"], None)


_ORPHANED = "in a namespace that is gone"
_ADOPT = "Create the namespace again, delete the orphan in it, and delete the namespace."
_VALIDATION = [
    Search(
        "misnamed_host_subnets",
        BUILDS.VALIDATES_OBJECTS,
        "HostSubnet",
        "whose name is not its `host`",
        "Save the HostSubnet, and create it again with its node's name in both fields.",
    ),
    Search(
        "misnamed_net_namespaces",
        BUILDS.VALIDATES_OBJECTS,
        "NetNamespace",
        "whose name is not its `netname`",
        "Save the NetNamespace, and create it again with its project's name in both fields.",
    ),
    Search(
        "reserved_projects",
        BUILDS.VALIDATES_OBJECTS,
        "project",
        "that a user requested under a reserved name",
        "Move its contents to a project of another name. From one of OpenShift's own, "
        "remove the annotation openshift.io/requester.",
        step=_disowning,
    ),
]
_MIGRATION = [
    Search(
        "clientless_authorizations",
        BUILDS.MIGRATION_REFUSES_CLIENTLESS_AUTHORIZATIONS,
        "OAuthClientAuthorization",
        "whose client is gone, or is a service account without a redirect",
        "Remove them with `oc delete oauthclientauthorization`.",
    ),
    Search("orphaned_restrictions", BUILDS.MIGRATION_REFUSES_ORPHANS, "RoleBindingRestriction", _ORPHANED, _ADOPT),
    Search(
        "orphaned_egress_policies", BUILDS.MIGRATION_REFUSES_ORPHANS, "EgressNetworkPolicy object", _ORPHANED, _ADOPT
    ),
    Search(
        "services_with_a_port_twice",
        BUILDS.MIGRATION_REFUSES_A_PORT_TWICE,
        "Service",
        "with the same port and protocol twice",
        "Remove the repeated entry from spec.ports.",
    ),
    # A master calls webhooks only if its admission plugin is on, and a webhook may cover no object.
    Search(
        "dead_webhooks",
        BUILDS.MIGRATION_MEETS_WEBHOOKS,
        "admission webhook configuration",
        "that must approve updates and has no pod",
        "Bring the webhook's pods back, or delete its configuration.",
        WARN,
    ),
]


def _names(upgrade: Upgrade, searches: Sequence[Search]) -> List[str]:
    return [search.name for search in searches if upgrade.does(search.builds)]


def _fix(search: Search, found: Refused) -> Fix:
    steps = [step for step in map(search.step, found["names"]) if step]
    return Fix(search.fix, steps=steps, by_hand=if_in_part(len(steps), found["count"]))


def _verdict(searches: Sequence[Search], answers: Mapping[str, Refused], breaks: str, otherwise: str) -> Finding:
    made = [(search, answers[search.name]) for search in searches if search.name in answers]
    problems = [
        Finding(
            search.status,
            f"The cluster has {count(found['count'], search.kind)} {search.fault}.",
            listed(found["names"][:3] + ([f"{found['count'] - 3} more"] if found["count"] > 3 else [])),
            breaks,
            _fix(search, found),
        )
        for search, found in made
        if found["count"]
    ]
    evidence: Dict[str, object] = {search.name: found["names"] for search, found in made if found["count"]}
    cut_short = [search.kind + "s" for search, found in made if not found["complete"]]
    if cut_short:
        evidence[ASSUMED] = f"The {listed(cut_short)} were too many to read all. The rest are taken to be valid."
    return worst(problems, otherwise)._replace(evidence=evidence)


@cluster_check(
    phases=CONTROL_PLANE,
    delegated=[api_read("invalid_objects", lambda upgrade: _names(upgrade, _VALIDATION))],
    repairs="Removes the requester from OpenShift's own projects.",
    by_hand=WORKLOAD,
)
def valid_objects(upgrade: Upgrade) -> Finding:
    """From 3.5 to 3.7, the SDN's objects have the right names, and no user's project has a reserved one.

    Fix: Delete the misnamed objects, and move what a project with a reserved name holds.
    """
    if not upgrade.does(BUILDS.VALIDATES_OBJECTS):
        return skipped("This build does not validate them.")
    answers = upgrade.api("invalid_objects")
    if not upgrade.does(BUILDS.RESERVES_KUBERNETES_NAMES):
        projects = answers["reserved_projects"]
        names = [name for name in projects["names"] if not name.startswith("kubernetes")]
        fewer = projects["count"] - len(projects["names"]) + len(names)
        answers = dict(answers, reserved_projects=Refused(count=fewer, names=names, complete=projects["complete"]))
    return _verdict(_VALIDATION, answers, f"{task_of('invalid_objects')}.", "They are valid.")


def _migration_searches(upgrade: Upgrade) -> List[str]:
    return _names(upgrade, _MIGRATION) if upgrade.does(BUILDS.MIGRATES_STORAGE) else []


@cluster_check(
    phases=CONTROL_PLANE,
    delegated=[api_read("unmigratable_objects", _migration_searches)],
    variables=["openshift_upgrade_(pre|post)_storage_migration_(enabled|fatal)"],
    by_hand=WORKLOAD,
)
def storage_migration(upgrade: Upgrade) -> Finding:
    """No stored object is of a sort that storage migration is known to fail on; the migration has no dry run.

    Fix: Correct or delete the objects that the finding lists.
    """
    if not _migration_searches(upgrade):
        return skipped("No sort of object is known to stop this upgrade's migration.")
    answers = upgrade.api("unmigratable_objects")
    finding = _verdict(
        _MIGRATION, answers, f"{task_of('storage_migration_fails')}.", "None of the known sorts was found."
    )
    return unless_migration_is_optional(upgrade, finding) if finding.fix else finding


def unless_migration_is_optional(upgrade: Upgrade, finding: Finding) -> Finding:
    """A fault that stops storage migration, as the inventory's switches leave it."""
    switch = _lenient_switch(upgrade, "pre", fatal=True)
    if switch is None:
        return finding
    if _lenient_switch(upgrade, "post", fatal=False):
        return waived_by_switch(finding, switch)
    return finding._replace(
        status=WARN, breaks=f"{task_of('storage_migration_fails', 'migrate_storage')}, if it persists."
    )


def _lenient_switch(upgrade: Upgrade, when: str, fatal: bool) -> Optional[str]:
    for part, default in (("enabled", True), ("fatal", fatal)):
        name = f"openshift_upgrade_{when}_storage_migration_{part}"
        if not upgrade.variables.flag(name, default=default):
            return name
    return None


def _refuses_pet_sets(upgrade: Upgrade) -> bool:
    return upgrade.does(BUILDS.REFUSES_PET_SETS)


@cluster_check(phases=CONTROL_PLANE, delegated=[api_read("pet_sets", _refuses_pet_sets)], by_hand=WORKLOAD)
def pet_sets(upgrade: Upgrade) -> Finding:
    """No PetSet is left when the cluster goes to 3.5.

    Fix: Save their definitions, delete them with --cascade=false, and make StatefulSets of them afterwards.
    """
    if not _refuses_pet_sets(upgrade):
        return skipped("This upgrade does not look for PetSets.")
    names = upgrade.api("pet_sets")
    if not names:
        return passed("There is none.")
    fix = Fix("Save their definitions, delete them with --cascade=false, and make StatefulSets of them afterwards.")
    breaks = f"{task_of('pet_sets')}."
    return Finding(FAIL, f"The cluster has {count(len(names), 'PetSet')}.", listed(names), breaks, fix)

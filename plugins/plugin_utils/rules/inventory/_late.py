# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Variables that the upgrade tests only in the task that uses them, and not at its start."""

import re
from typing import Optional

from ....module_utils.repair._step import Step
from ...basics._by_hand import UNKNOWN_VALUE
from ...basics._finding import FAIL, WARN, Finding, Fix, passed, skipped, worst
from ...basics._steps import RemoveVariable, SetVariable
from ...basics._words import listed
from ...model._requests import HostProbe
from ...model._upgrade import Host, Upgrade
from ...model.packages._excluders import EXCLUDER_PACKAGES
from ...model.packages._target_version import resolved_version
from ...releases._builds import BUILDS
from ...snapshot._answers import if_known, known
from ...snapshot._declared import Presence
from ...snapshot._settings import VERSION_VARIABLES
from ...upstream._causes import task_of
from .._check import cluster_check, host_check, in_groups

_BROKER_REGISTRY = "ansible_service_broker_registry_"
_PULL_POLICY = "openshift_node_problem_detector_image_pull_policy"
_PULL_POLICIES = ("Always", "Never", "IfNotPresent")
# This maps the end of an image's name to the prefix of its tags.
_ETCD_TAGS = {"rhel7/etcd": "", "coreos/etcd": "v"}
_VERIFY = "verify_upgrade_version"
_OFFERS = EXCLUDER_PACKAGES._replace(
    request=lambda host: EXCLUDER_PACKAGES.request(host) if host.variables.defines(_VERIFY) else None
)


@cluster_check(
    phases=("control_plane", "upgrade"),
    variables=[
        "ansible_service_broker_install",
        "ansible_service_broker_registry_type",
        "openshift_enable_service_catalog",
        "openshift_node_problem_detector_(install|state|image_pull_policy)",
        Presence("ansible_service_broker_registry_(organization|url)"),
    ],
    repairs="Corrects the pull policy.",
    by_hand=UNKNOWN_VALUE,
)
def components(upgrade: Upgrade) -> Finding:
    """The Ansible service broker's registry is fully named, and the node problem detector's pull policy is valid.

    Fix: Set or correct the variable that the finding names.
    """
    return worst([_broker_registry(upgrade), _pull_policy(upgrade)], "The upgrade accepts their variables.")


def _broker_registry(upgrade: Upgrade) -> Optional[Finding]:
    variables = upgrade.variables
    switches = ("openshift_enable_service_catalog", "ansible_service_broker_install")
    if not upgrade.does(BUILDS.TESTS_BROKER_REGISTRY) or not all(
        variables.flag(name, default=True) for name in switches
    ):
        return None
    # Each product has defaults only for its own kind of registry.
    foreign, part = ("rhcc", "url") if upgrade.prefix == "origin" else ("dockerhub", "organization")
    if variables.text(_BROKER_REGISTRY + "type") != foreign or variables.defines(_BROKER_REGISTRY + part):
        return None
    summary = f"The Ansible service broker's {foreign} registry has no {part}."
    breaks = "The broker's validation, after the masters are upgraded."
    return Finding(FAIL, summary, breaks=breaks, fix=Fix(f"Set {_BROKER_REGISTRY}{part}."))


def _pull_policy(upgrade: Upgrade) -> Optional[Finding]:
    variables = upgrade.variables
    installs = upgrade.does(BUILDS.TESTS_DETECTOR_PULL_POLICY) and variables.flag(
        "openshift_node_problem_detector_install"
    )
    if not installs or variables.text("openshift_node_problem_detector_state") == "absent":
        return None
    if not variables.defines(_PULL_POLICY) or variables.text(_PULL_POLICY) in _PULL_POLICIES:
        return None
    meant = [policy for policy in _PULL_POLICIES if policy.lower() == variables.text(_PULL_POLICY).strip().lower()]
    step: Step = SetVariable(_PULL_POLICY, meant[0]) if meant else RemoveVariable(_PULL_POLICY)
    return Finding(
        FAIL,
        f"{_PULL_POLICY} is not {listed(_PULL_POLICIES, last='or')}.",
        variables.text(_PULL_POLICY)[:80],
        "The node problem detector's validation, after the masters are upgraded.",
        Fix("Spell the policy as Kubernetes does, or remove the variable.", steps=[step]),
    )


def _tested_etcd_image(host: Host) -> str:
    image = host.variables.text("etcd_image", "osm_etcd_image")
    return image if host.is_in("etcd") and host.upgrade.does(BUILDS.TESTS_ETCD_IMAGE_TAG) else ""


def _lacks_etcd_tag(host: Host) -> bool:
    """Whether etcd's image lacks a tag. Upstream takes any colon as the start of a tag, even a registry's port."""
    image = _tested_etcd_image(host)
    return bool(image) and ":" not in image


@host_check(
    in_groups("masters"),
    phases=("control_plane", "upgrade"),
    probes=[HostProbe("etcd_member", lambda host: {"version": True} if if_known(_lacks_etcd_tag, host) else None)],
    variables=["(osm_)?etcd_image"],
    repairs="Adds the tag of the version that runs.",
    by_hand=UNKNOWN_VALUE,
)
def etcd_image(host: Host) -> Finding:
    """An image that the inventory names for etcd's static pod has a tag.

    Fix: Add the tag of an etcd 3.2 image.
    """
    image = _tested_etcd_image(host)
    if not image:
        return skipped("The inventory names none, or this build does not test it.")
    if not _lacks_etcd_tag(host):
        return passed("The upgrade accepts it.")
    breaks = f"{task_of('etcd_image_without_tag')}, after the backup."
    return Finding(FAIL, "etcd's image has no tag.", image[:200], breaks, _tag_for_etcd(host, image))


def _tag_for_etcd(host: Host, image: str) -> Fix:
    """Return the fix for an image without a tag.

    The host has pulled `latest`, and etcd cannot go back from that to the installer's version.
    """
    lead = _ETCD_TAGS.get("/".join(image.split("/")[-2:]))
    version = if_known(lambda: known(host.answer("etcd_member").get("version")))
    if lead is None or not version or not re.fullmatch(r"\d+\.\d+\.\d+", version):
        return Fix("Add the tag of an etcd 3.2 image.")
    name = "etcd_image" if host.variables.defines("etcd_image") else "osm_etcd_image"
    step = SetVariable(name, f"{image}:{lead}{version}")
    return Fix("Add the tag of the version that runs, and see that the registry has it.", steps=[step])


@host_check(
    lambda upgrade: [upgrade.first_master],
    probes=[_OFFERS],
    variables=[*VERSION_VARIABLES, _VERIFY],
    repairs="Removes the variable.",
)
def verified_version(host: Host) -> Finding:
    """verify_upgrade_version, if it is set, is the version that the upgrade will settle on.

    Fix: Remove the variable: it is a switch for openshift-ansible's own tests.
    """
    upgrade = host.upgrade
    if not upgrade.does(BUILDS.TESTS_VERIFY_UPGRADE_VERSION) or not upgrade.variables.defines(_VERIFY):
        return skipped("It is not set, or this build does not read it.")
    wanted, version = upgrade.variables.text(_VERIFY), resolved_version(upgrade)
    if wanted == version:
        return passed("It is that version.")
    return Finding(
        FAIL if version else WARN,
        f"{_VERIFY} {'is not' if version else 'may not be'} the version that the upgrade will settle on.",
        f"{wanted[:80]}, against {version or 'a version that is still open'}",
        f"The upgrade stops with {task_of('verified_version_differs', 'message')}.",
        Fix(f"Remove {_VERIFY}: it is a switch for openshift-ansible's own tests.", steps=[RemoveVariable(_VERIFY)]),
    )

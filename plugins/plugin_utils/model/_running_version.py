# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Finds the version of OpenShift that a host runs, among the rpms and image tags that earlier upgrades have left."""

from typing import Dict, Mapping, Optional

from ...module_utils.probes._platform import Platform
from ...module_utils.repair._checked_state import API_POD
from ..releases._versions import numbers, release_of
from ..snapshot._answers import known


def running_version(rpms: Mapping[str, str], tags: Mapping[str, str], prefix: str, master: bool) -> Optional[str]:
    """Return the rpm's version, or a service's image tag if there is no rpm, as the playbooks do."""
    rpm, tags = _rpm(rpms, prefix), tags_in_use(rpms, tags, prefix)
    if not master:
        version = rpm or tags.get(prefix + "-node")
    elif release_of(tags.get(API_POD)):
        # A floating tag such as v3.11 says less than an rpm of the same release.
        version = rpm if release_of(rpm) == release_of(tags[API_POD]) else tags[API_POD]
    else:
        version = rpm or tags.get(prefix + "-master-api") or tags.get(prefix + "-master") or tags.get(prefix + "-node")
    return version_of(version)


def has_reached(version: Optional[str], wanted: str) -> bool:
    # A floating image tag, such as v3.11, has fewer parts than the version that it stands for.
    parts = numbers(version)
    return release_of(version) == release_of(wanted) and parts[2:] >= numbers(wanted)[: len(parts)][2:]


def tags_in_use(rpms: Mapping[str, str], tags: Mapping[str, str], prefix: str) -> Dict[str, str]:
    """Return the image tags of the services that really run.

    The installer writes IMAGE_VERSION on every node, and leaves it behind when it retires a service.
    """
    if _rpm(rpms, prefix):
        services = []
    elif API_POD in tags:
        services = ["-node"]
    elif prefix + "-master-api" in tags:
        services = ["-node", "-master-api", "-master-controllers"]
    else:
        services = ["-node", "-master"]
    return {name: tags[name] for name in [API_POD] + [prefix + each for each in services] if name in tags}


def version_of(tag: Optional[str]) -> Optional[str]:
    return str(tag).lstrip("v").partition("-")[0] if release_of(tag) else None


def _rpm(rpms: Mapping[str, str], prefix: str) -> Optional[str]:
    return rpms.get(prefix) or rpms.get(prefix + "-node")


def version_on(platform: Platform, prefix: str, master: bool) -> Optional[str]:
    return running_version(known(platform["rpms"]), known(platform["image_tags"]), prefix, master)

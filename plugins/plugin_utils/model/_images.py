# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The images that a host needs of the target, and how it would reach their registries."""

import hashlib
import json
import re
from typing import Any, Dict, List, Tuple

from .._finding import not_applicable
from .._memo import once_each
from ..releases._images import (
    CHECKS_IMAGES,
    ENTERPRISE_REGISTRIES,
    ETCD_IMAGE_VERSIONS,
    IMAGES_FOLLOW_OREG_URL,
    ORIGIN_CONSOLE_FOLLOWS_RELEASE,
)
from ..releases._target_version import RESOLVES_VERSION_FROM_REPOSITORIES
from ._host import Host, error_of
from ._own_checks import of_build
from ._target_version import resolved_version
from ._upgrade import Upgrade

# The full names that one image may have, in the order in which docker tries them.
Names = Tuple[str, ...]

PROXIES = ("openshift_http_proxy", "openshift_https_proxy", "openshift_no_proxy")
LOGIN = ("oreg_auth_user", "oreg_auth_password")
MORE_LOGINS = "openshift_additional_registry_credentials"

_COMPONENT, _VERSION = "${component}", "${version}"
_OF_EVERY_NODE = ("pod", "deployer", "haproxy-router", "docker-registry")


def is_enterprise(upgrade: Upgrade) -> bool:
    return upgrade.prefix != "origin"


def _words(host: Host, name: str) -> List[str]:
    value = host.variables.get(name) or []
    return [
        word
        for word in (str(each).strip() for each in (value if isinstance(value, list) else str(value).split(",")))
        if word
    ]


def _default_registry(upgrade: Upgrade) -> str:
    return of_build(upgrade, ENTERPRISE_REGISTRIES) if is_enterprise(upgrade) else "docker.io"


def _image_format(host: Host) -> str:
    upgrade = host.upgrade
    stock = ("openshift3/ose-" if is_enterprise(upgrade) else "openshift/origin-") + _COMPONENT + ":" + _VERSION
    registry = _default_registry(upgrade) + "/" if upgrade.does(IMAGES_FOLLOW_OREG_URL) else ""
    return host.variables.text("oreg_url").strip() or registry + stock


def _tag(host: Host) -> str:
    upgrade = host.upgrade
    if host.variables.text("openshift_image_tag"):
        return host.variables.text("openshift_image_tag")
    version = resolved_version(upgrade)
    from_rpms = upgrade.does(RESOLVES_VERSION_FROM_REPOSITORIES) and not host.containerized
    if version is None and from_rpms:
        raise not_applicable("The tag follows the first master's rpms, and those of the target are not known.")
    return "v" + (version or upgrade.target_name)


def _images(host: Host, tag: str, containerized: bool) -> List[str]:
    """As openshift-ansible writes them, with or without a registry."""
    pattern = _image_format(host).replace(_VERSION, tag)
    images = [pattern.replace(_COMPONENT, part) for part in _OF_EVERY_NODE]
    if not host.upgrade.does(IMAGES_FOLLOW_OREG_URL):
        return images + (_service_images(host, tag) if containerized else []) + _early_console(host, tag)
    variables = host.variables
    if containerized:
        images.append(variables.text("osn_image") or pattern.replace(_COMPONENT, "node"))
    if host.is_in("masters"):
        images.append(pattern.replace(_COMPONENT, "control-plane"))
    if host.is_in("masters") and host.is_in("etcd"):
        images.append(variables.text("etcd_image", "osm_etcd_image") or _etcd_image(host))
    if variables.flag("openshift_hosted_manage_registry_console", default=True):
        images.append(variables.text("openshift_cockpit_deployer_image") or _console_image(host, tag))
    return images


def _service_images(host: Host, tag: str) -> List[str]:
    """Before 3.10, the images of containerized services are named by variables of their own."""
    namespace, master = ("openshift3", "ose") if is_enterprise(host.upgrade) else ("openshift", "origin")
    parts = {"osn_image": "node", "osn_ovs_image": "openvswitch"} if host.is_in("nodes") else {}
    parts.update({"osm_image": master} if host.is_in("masters") else {})
    names = [host.variables.text(variable) or namespace + "/" + part for variable, part in parts.items()]
    return [name if ":" in name.rpartition("/")[2] else name + ":" + tag for name in names]


def _early_console(host: Host, tag: str) -> List[str]:
    variables = host.variables
    if not (host.upgrade.does(CHECKS_IMAGES) and variables.flag("osm_use_cockpit", default=True)):
        return []
    stock = ("openshift3/", "registry-console", _release_tag(tag))
    defaults = stock if is_enterprise(host.upgrade) else ("cockpit/", "kubernetes", "latest")
    names = ["openshift_cockpit_deployer_" + part for part in ("prefix", "basename", "version")]
    return ["{0}{1}:{2}".format(*(variables.text(name) or default for name, default in zip(names, defaults)))]


def _release_tag(tag: str) -> str:
    return re.sub(r"^(v\d+\.\d+)\..*", r"\1", tag)


def _console_image(host: Host, tag: str) -> str:
    upgrade, pattern = host.upgrade, _image_format(host)
    if upgrade.does(ORIGIN_CONSOLE_FOLLOWS_RELEASE):
        pattern = pattern.replace("quay.io", "registry.access.redhat.com")
    if is_enterprise(upgrade):
        return pattern.replace("ose-" + _COMPONENT, "registry-console").replace(_VERSION, tag)
    follows = upgrade.does(ORIGIN_CONSOLE_FOLLOWS_RELEASE)
    name, version = ("openshift3/registry-console", _release_tag(tag)) if follows else ("cockpit/kubernetes", "latest")
    return pattern.replace("openshift/origin-" + _COMPONENT, name).replace(_VERSION, version)


def _etcd_image(host: Host) -> str:
    upgrade = host.upgrade
    version = host.variables.text("r_etcd_upgrade_version") or of_build(upgrade, ETCD_IMAGE_VERSIONS)
    registry, name = (
        (_default_registry(upgrade), "rhel7/etcd:") if is_enterprise(upgrade) else ("quay.io", "coreos/etcd:v")
    )
    mirror = host.variables.text("oreg_url").rsplit("/", 2)[0]
    return "{0}/{1}{2}".format(mirror if "." in mirror else registry, name, version)


def _full_names(host: Host, image: str) -> Names:
    first, slash, _rest = image.partition("/")
    if slash and ("." in first or ":" in first or first == "localhost"):
        return (image,)
    registries = _words(host, "openshift_docker_additional_registries") + [_default_registry(host.upgrade)]
    blocked = _words(host, "openshift_docker_blocked_registries")
    return tuple(registry + "/" + image for registry in dict.fromkeys(registries) if registry not in blocked) or (
        image,
    )


def repository_names(host: Host) -> List[str]:
    """The last part of the name of every image that the host may turn out to need, before it is surveyed."""
    return sorted({image.rpartition("/")[2].partition(":")[0] for image in _images(host, "v0.0", containerized=True)})


@once_each
def to_pull(host: Host) -> List[Names]:
    """The images that the host needs and does not have."""
    local = host.answer("local_images")["images"]
    present = set() if error_of(local) else set(local)
    # From 3.10, only Atomic Host runs the node from an image.
    containerized = host.atomic if host.upgrade.does(IMAGES_FOLLOW_OREG_URL) else host.containerized
    wanted = [(image, _full_names(host, image)) for image in dict.fromkeys(_images(host, _tag(host), containerized))]
    return [names for image, names in wanted if present.isdisjoint((image,) + names)]


def route(host: Host) -> Dict[str, Any]:
    """What skopeo is told about the registries."""
    registry = _full_names(host, _image_format(host))[-1].partition("/")[0]
    return {"login_to": registry, "insecure": sorted(_words(host, "openshift_docker_insecure_registries"))}


@once_each
def configuration(host: Host) -> str:
    """Equal for the hosts that would get equal answers from a registry, as far as no secret is needed to tell."""
    local, variables = host.answer("local_images"), host.variables
    proxies = [variables.get(name) for name in PROXIES]
    logins = [variables.defines(name) for name in LOGIN + (MORE_LOGINS,)]
    return fingerprint([route(host), proxies, logins, local["logins"], local["certificates"]])


def fingerprint(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode("ascii")).hexdigest()[:8]

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The images of the components that the control plane's upgrade installs. The gate and the plan both read them here."""

from typing import Dict, NamedTuple, Sequence

from ...releases._images import COMPONENT_IMAGES, COMPONENT_IMAGES_BY_PREFIX
from .._upgrade import Host
from ._image_names import by_oreg_url, is_enterprise, prefix_of_oreg_url
from ._later_images import LATER_IMAGE_VARIABLES, later_images

MONITORING = "cluster-monitoring-operator"


class _Component(NamedTuple):
    variable: str
    switches: Sequence[str]  # The component is installed only if all of these variables are true.
    # The start of the variables that give the image's prefix, name and tag, in the builds that ignore oreg_url.
    stem: str = ""


_CATALOG = "openshift_enable_service_catalog"
_COMPONENTS = {
    "web-console": _Component(
        "openshift_web_console_image", ["openshift_web_console_install"], "openshift_web_console_"
    ),
    "console": _Component("openshift_console_image_name", ["openshift_console_install"]),
    "service-catalog": _Component("openshift_service_catalog_image", [_CATALOG], "openshift_service_catalog_image_"),
    "template-service-broker": _Component(
        "template_service_broker_image", [_CATALOG, "template_service_broker_install"], "template_service_broker_"
    ),
    MONITORING: _Component(
        "openshift_cluster_monitoring_operator_image", ["openshift_cluster_monitoring_operator_install"]
    ),
}

IMAGE_VARIABLES = [
    *LATER_IMAGE_VARIABLES,
    *(name for each in _COMPONENTS.values() for name in (each.variable, *each.switches)),
    *(each.stem + "(prefix|image_name|version)" for each in _COMPONENTS.values() if each.stem),
]


def of_components(host: Host, tag: str) -> Dict[str, str]:
    """Return each component's image. Only the first master asks the registries for them."""
    if not (host.upgrade.upgrades_control_plane and host is host.upgrade.first_master):
        return {}
    wanted = [
        name for name in _COMPONENTS if all(host.variables.flag(on, default=True) for on in _COMPONENTS[name].switches)
    ]
    images = {name: _image(host, name, tag) for name in wanted}
    return {**{name: image for name, image in images.items() if image}, **later_images(host, tag)}


def runs_on_masters(component: str) -> bool:
    """Whether the component runs on the masters.

    If it does not, another node may have an image that the first master lacks.
    """
    return component in _COMPONENTS and component != MONITORING


def prefix_variables(host: Host) -> Sequence[str]:
    """Return the variables that this build uses in place of oreg_url to name the components' registry."""
    by_prefix = [name for name, builds in COMPONENT_IMAGES_BY_PREFIX.items() if host.upgrade.does(builds)]
    return [_COMPONENTS[name].stem + "prefix" for name in by_prefix]


class Mirrored(NamedTuple):
    variable: str
    prefix: str
    image: str


def mirrored(host: Host, tag: str) -> Dict[str, Mirrored]:
    """Map each image whose prefix variable is not set to the name that it would have under oreg_url's prefix."""
    variables = prefix_variables(host)
    prefix = prefix_of_oreg_url(host) if variables else ""
    found = {}
    for name, image in of_components(host, tag).items():
        variable = _COMPONENTS[name].stem + "prefix" if name in _COMPONENTS else ""
        if prefix and variable in variables and not host.variables.defines(variable):
            found[image] = Mirrored(variable, prefix, _image(host, name, tag, prefix))
    return found


def _image(host: Host, name: str, tag: str, prefix: str = "") -> str:
    upgrade, variables, component = host.upgrade, host.variables, _COMPONENTS[name]
    # Origin's monitoring has an image of its own, which does not follow oreg_url.
    if upgrade.does(COMPONENT_IMAGES[name]) and (name != MONITORING or is_enterprise(upgrade)):
        return variables.text(component.variable) or by_oreg_url(host, name, tag)
    if name not in COMPONENT_IMAGES_BY_PREFIX or not upgrade.does(COMPONENT_IMAGES_BY_PREFIX[name]):
        return ""
    stock = "registry.access.redhat.com/openshift3/ose-" if is_enterprise(upgrade) else "docker.io/openshift/origin-"
    defaults = {"prefix": prefix or stock, "image_name": name, "version": tag}
    return "{}{}:{}".format(*(variables.text(component.stem + part) or value for part, value in defaults.items()))

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The settings of a master's admission plugins that decide whether a stored object can be written back."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..config._master_files import read_master_config
from ..host._files import dig, dig_text
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401

_SECTIONS = (("kubernetesMasterConfig", "admissionConfig"), ("admissionConfig",))
_SERVICE_FILES = ("origin-master", "origin-master-api", "atomic-openshift-master", "atomic-openshift-master-api")
_TOLERATION_KEYS = ("key", "operator", "value", "effect")

# "switched" says of each configured plugin whether it is on. "order" is pluginOrderOverride, which leaves others out.
Admission = TypedDict(
    "Admission",
    {
        "switched": "dict[str, bool]",
        "order": "list[str]",
        "node_selectors": "dict[str, str]",
        "tolerations": "list[dict[str, str | int]]",
        "external_ip_networks": "list[str]",
        "assigns_ingress_ips": bool,
        "has_proxy": bool,
    },
)


def probe(_request, context):
    # type: (dict[str, Any], Context) -> Admission
    config = read_master_config(context)
    plugins = dict(
        (name, _configuration(context, entry))
        for section in _SECTIONS
        for name, entry in _of_type(dict, dig(config, *section + ("pluginConfig",))).items()
    )
    selectors = _of_type(dict, dig(plugins, "PodNodeSelector", "podNodeSelectorPluginConfig"))
    whitelist = _of_type(list, dig(plugins, "PodTolerationRestriction", "whitelist"))
    return {
        "switched": dict(("%s" % name, each.get("disable") is not True) for name, each in plugins.items() if each),
        "order": _texts(dig(config, "admissionConfig", "pluginOrderOverride")),
        "node_selectors": dict(("%s" % name, dig_text(selectors, name) or "") for name in selectors),
        "tolerations": [_toleration(each) for each in whitelist],
        "external_ip_networks": _texts(dig(config, "networkConfig", "externalIPNetworkCIDRs")),
        "assigns_ingress_ips": not (dig_text(config, "networkConfig", "ingressIPNetworkCIDR") or "").startswith("0."),
        "has_proxy": _has_proxy(context),
    }


def _configuration(context, entry):
    # type: (Context, Any) -> Any
    """Return a plugin's configuration, from master-config.yaml or from a file that is named there."""
    location = dig_text(entry, "location")
    if dig(entry, "configuration") or not location:
        return _of_type(dict, dig(entry, "configuration"))
    path = location if location.startswith("/") else "%s/master/%s" % (context.config_base(), location)
    return context.read_yaml(path) or {}


def _toleration(entry):
    # type: (Any) -> dict[str, str | int]
    found = dict((key, dig_text(entry, key) or "") for key in _TOLERATION_KEYS)  # type: dict[str, str | int]
    seconds = dig(entry, "tolerationSeconds")
    return dict(found, tolerationSeconds=seconds) if isinstance(seconds, int) else found


def _has_proxy(context):
    # type: (Context) -> bool
    paths = [context.config_base() + "/master/master.env"] + ["/etc/sysconfig/" + name for name in _SERVICE_FILES]
    return any(re.search(r"(?im)^\s*https_proxy=[\"']?\w", context.read_text(path) or "") for path in paths)


def _texts(value):
    # type: (Any) -> list[str]
    return [dig_text(each) or "" for each in _of_type(list, value)]


def _of_type(kind, value):
    # type: (type, Any) -> Any
    return value if isinstance(value, kind) else kind()

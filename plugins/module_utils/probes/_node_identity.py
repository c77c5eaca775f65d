# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Every source of a node's name. Cloud metadata is the exception, as it is never called."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..host._files import dig_text
from ..host._probe import ProbeError, or_error
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401
    from ..host._types import Failure  # noqa: F401

_OVERRIDE_FILE = "/etc/sysconfig/KUBELET_HOSTNAME_OVERRIDE"
_NAME_LIMIT = 300
_CERTIFICATE = re.compile(b"-----BEGIN CERTIFICATE-----.+?-----END CERTIFICATE-----", re.DOTALL)

Dmi = TypedDict(
    "Dmi", {"bios_vendor": str, "product_name": str, "product_uuid": str, "product_version": str, "sys_vendor": str}
)
KubeletConfig = TypedDict(
    "KubeletConfig",
    {
        "file": str,
        "node_name": "str | None",
        "hostname_override": "str | None",
        "cloud_provider": "str | None",
        "kubeconfig": "str | None",
        "volume_directory": "str | None",
    },
)
NodeIdentity = TypedDict(
    "NodeIdentity",
    {
        "hostname": str,
        "hostname_f": str,
        "fqdn": str,
        "addresses": "list[str]",
        "default_address": "str | None",
        "dmi": "Dmi",
        "bootstrapped": bool,
        "override_file": "str | Failure | None",
        "config": "KubeletConfig | Failure | None",
        "certificate_name": "str | Failure | None",
        "log_level": "str | Failure | None",
        "resolves_to": "dict[str, str | None]",
    },
)


def probe(request, context):
    # type: (dict[str, Any], Context) -> NodeIdentity
    folder = context.config_base() + "/node/"
    fqdn = context.run(["hostname", "-f"])
    addresses = context.run(["ip", "-o", "-4", "address", "show"]).stdout
    identity = {
        "hostname": context.uname()[1],
        "hostname_f": fqdn.stdout.strip() if fqdn.status == 0 else "",
        "fqdn": context.fqdn(),
        "addresses": sorted(set(re.findall(r"\binet ([\d.]+)", addresses))),
        "default_address": _default_address(context, addresses),
        "dmi": {
            "bios_vendor": _dmi(context, "bios_vendor"),
            "product_name": _dmi(context, "product_name"),
            "product_uuid": _dmi(context, "product_uuid"),
            "product_version": _dmi(context, "product_version"),
            "sys_vendor": _dmi(context, "sys_vendor"),
        },
        "bootstrapped": context.exists(folder + "bootstrap-node-config.yaml"),
        "override_file": or_error(_override, context),
        "config": or_error(_node_config, context, folder),
        "certificate_name": or_error(_certificate_name, context, folder + "certificates/kubelet-client-current.pem"),
        "log_level": or_error(_log_level, context),
        "resolves_to": {},
    }  # type: NodeIdentity
    names = [identity["hostname"], identity["hostname_f"], identity["fqdn"], identity["certificate_name"]]
    names += [dig_text(identity, "config", "node_name")] + request.get("resolve", [])
    wanted = set(name.lower() for name in names if name and not isinstance(name, dict))
    identity["resolves_to"] = dict((name, context.address_of(name)) for name in wanted)
    return identity


def _default_address(context, addresses):
    # type: (Context, str) -> str | None
    routes = context.run(["ip", "-o", "-4", "route", "show", "default"]).stdout.splitlines()
    route = next((line for line in routes if line.startswith("default")), "")  # The one of the lowest metric.
    source, device = re.search(r"\bsrc ([\d.]+)", route), re.search(r"\bdev (\S+)", route)
    if not source and device:
        source = re.search(r"^\d+: %s\s+inet ([\d.]+)" % re.escape(device.group(1)), addresses, re.MULTILINE)
    return source.group(1) if source else None


def _dmi(context, field):
    # type: (Context, str) -> str
    try:
        return (context.read_text("/sys/class/dmi/id/" + field) or "").strip()
    except ProbeError:
        return ""


def _override(context):
    # type: (Context) -> str | None
    # The sync pod pastes the content into YAML, where comments and quotes vanish.
    name = re.sub(r"(^|\s)#.*", "", context.read_text(_OVERRIDE_FILE) or "").strip().strip("\"'")
    return name[:_NAME_LIMIT] or None


def _node_config(context, folder):
    # type: (Context, str) -> KubeletConfig | None
    """The kubelet uses node-config.yaml where it exists, and else the bootstrap file."""
    for name in ("node-config.yaml", "bootstrap-node-config.yaml"):
        config = context.read_yaml(folder + name)
        if config is not None:
            return {
                "file": name,
                "node_name": dig_text(config, "nodeName"),
                "hostname_override": dig_text(config, "kubeletArguments", "hostname-override", 0),
                "cloud_provider": dig_text(config, "kubeletArguments", "cloud-provider", 0),
                "kubeconfig": dig_text(config, "masterKubeConfig"),
                "volume_directory": dig_text(config, "volumeDirectory"),
            }
    return None


def _certificate_name(context, path):
    # type: (Context, str) -> str | None
    # The file also holds the private key, which openssl has no need to see.
    certificate = _CERTIFICATE.search(context.read_bytes(path) or b"")
    if not certificate:
        return None
    subject = context.run(["openssl", "x509", "-noout", "-subject", "-nameopt", "RFC2253"], stdin=certificate.group(0))
    name = re.search(r"CN=system:node:([^,\s]+)", subject.stdout)
    return name.group(1) if name else None


def _log_level(context):
    # type: (Context) -> str | None
    for prefix in ("origin", "atomic-openshift"):
        level = re.search(
            r"--loglevel=(\d+)", (context.read_assignments("/etc/sysconfig/%s-node" % prefix) or {}).get("OPTIONS", "")
        )
        if level:
            return level.group(1)
    return None

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The settings that a master runs with today."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ._files import config_base, dig, dig_text, read_assignments, read_text, read_yaml
from ._probe import ProbeError, attempt, without_credentials

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: F401

    from ._probe import Context  # noqa: F401

_SETTING = re.compile(r"[^:=\s][^:=]*[:=]")


def read_master_config():
    # type: () -> dict[str, Any]
    path = config_base() + "/master/master-config.yaml"
    config = read_yaml(path)
    if config is None:
        raise ProbeError("absent", "%s does not exist" % path)
    return config


def probe(request, context):
    # type: (dict[str, Any], Context) -> dict[str, Any]
    config = read_master_config()
    urls = dig(config, "etcdClientInfo", "urls")
    return {
        "embedded_etcd_directory": dig_text(config, "etcdConfig", "storageDirectory"),
        "etcd_urls": [without_credentials(dig_text(url) or "") for url in urls] if isinstance(urls, list) else [],
        "storage_backend": dig_text(config, "kubernetesMasterConfig", "apiServerArguments", "storage-backend", 0),
        "bind_address": dig_text(config, "servingInfo", "bindAddress"),
        "cluster_network": dig_text(config, "networkConfig", "clusterNetworkCIDR")
        or dig_text(config, "networkConfig", "clusterNetworks", 0, "cidr"),
        "api": _service_options("api"),
        "controllers": _service_options("controllers"),
        "certificates_in_ca": attempt(_certificates_in, config_base() + "/master/ca.crt"),
        "paths": _paths(config, request["folders"]) if "folders" in request else None,
        "old_environment": _old_environment(request["environment"]) if "environment" in request else None,
    }


def _certificates_in(path):
    # type: (str) -> int | None
    text = read_text(path)
    return None if text is None else text.count("BEGIN CERTIFICATE")


def _service_options(service):
    # type: (str) -> dict[str, str]
    """The --listen and --loglevel of a master service. Its other options may be secret."""
    for prefix in ("origin", "atomic-openshift"):
        settings = read_assignments("/etc/sysconfig/%s-master-%s" % (prefix, service))
        if settings is not None:
            return dict(re.findall(r"--(listen|loglevel)=(\S+)", without_credentials(settings.get("OPTIONS", ""))))
    return {}


def _paths(config, folders):
    # type: (dict[str, Any], list[str]) -> list[dict[str, Any]]
    """The settings that look like paths, and which of these folders each is in. A password may start with a slash."""
    return [
        {"setting": setting, "folder": next((folder for folder in folders if text.startswith(folder)), None)}
        for setting, text in sorted(_texts(config, [], set()))
        if text.startswith(("/", "../"))
    ]


def _texts(value, keys, seen):
    # type: (Any, list[str], set[int]) -> Iterator[tuple[str, str]]
    if not isinstance(value, (dict, list)):
        yield ".".join(keys), "%s" % (value,)
    elif id(value) not in seen:  # YAML aliases could multiply the work.
        seen.add(id(value))
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            for entry in _texts(item, keys + ["%s" % (key,)], seen):
                yield entry


def _old_environment(path):
    # type: (str) -> dict[str, Any] | None
    """The numbers of the lines of a sysconfig file that are no settings. None once master.env has replaced it."""
    text = read_text(path)
    if text is None or read_text(config_base() + "/master/master.env") is not None:
        return None
    comments, others, indent = [], [], None
    for number, line in enumerate(text.splitlines(), 1):
        content, depth = re.split(r"(?:^|\s)#", line)[0].strip(), len(line) - len(line.lstrip())
        if not content and line.strip() and not _SETTING.match(line.strip()):
            comments.append(number)
        elif content and (indent is None or depth <= indent):  # A deeper line continues the one before.
            indent = depth
            if not _SETTING.match(content) and not content.startswith("["):
                others.append(number)
    return {"comments": comments, "others": others}

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The settings that a master runs with today."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ..config._facts import cached_facts
from ..config._identity_providers import describe as identity_providers
from ..config._master_environment import old_environment, variables
from ..config._master_files import key_files, read_master_config, scheduler
from ..config._pod_files import links
from ..host._files import config_base, dig, dig_text, read_assignments, read_text
from ..host._probe import or_error, without_credentials

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator  # noqa: F401

    from ..host._probe import Context  # noqa: F401

_PROVIDERS = "oauthConfig.identityProviders."


def probe(request, context):
    # type: (dict[str, Any], Context) -> dict[str, Any]
    config = read_master_config()
    urls = dig(config, "etcdClientInfo", "urls")
    answer = {
        "embedded_etcd_directory": dig_text(config, "etcdConfig", "storageDirectory"),
        "etcd_urls": [without_credentials(dig_text(url) or "") for url in urls] if isinstance(urls, list) else [],
        "storage_backend": dig_text(config, "kubernetesMasterConfig", "apiServerArguments", "storage-backend", 0),
        "bind_address": dig_text(config, "servingInfo", "bindAddress"),
        "cluster_network": dig_text(config, "networkConfig", "clusterNetworkCIDR")
        or dig_text(config, "networkConfig", "clusterNetworks", 0, "cidr"),
        "api": _service_options("api"),
        "controllers": _service_options("controllers"),
        "certificates_in_ca": or_error(_certificates_in, config_base() + "/master/ca.crt"),
        "paths": _paths(config, request["folders"]) if "folders" in request else None,
        "old_environment": old_environment(request["environment"]) if "environment" in request else None,
    }  # type: dict[str, Any]
    answer.update((name, or_error(read, config, request[name])) for name, read in _READS.items() if name in request)
    return answer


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


def _links(config, folders):
    # type: (dict[str, Any], list[str]) -> dict[str, str | None]
    return links((entry for entry in _texts(config, [], set()) if not entry[0].startswith(_PROVIDERS)), folders)


def _settings(config, names):
    # type: (dict[str, Any], list[str]) -> dict[str, str | None]
    """Of a list, the first entry. An image's name may start with a login."""
    texts = ((name, dig_text(config, *name.split(".") + [0]) or dig_text(config, *name.split("."))) for name in names)
    return dict((name, text and text.rpartition("@")[2]) for name, text in texts)


def _remembered(config, keys):
    # type: (dict[str, Any], list[str]) -> dict[str, list[str]]
    """Which of these master facts an earlier run left in the fact file, and of a dictionary its keys."""
    facts = cached_facts("master")
    values = ((key, dig(facts, key)) for key in keys)
    return dict((key, sorted(value) if isinstance(value, dict) else []) for key, value in values if value)


# What a request may ask for besides. Each gets the configuration, and the request's value.
_READS = {
    "identity_providers": identity_providers,
    "key_files": lambda config, names: key_files(names),
    "links": _links,
    "remembered": _remembered,
    "scheduler": lambda config, wanted: scheduler(),
    "settings": _settings,
    "variables": lambda config, prefix: variables(prefix),
}  # type: dict[str, Callable[[Any, Any], Any]]

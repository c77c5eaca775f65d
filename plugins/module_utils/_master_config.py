# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The settings that a master runs with today."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import re

from ._files import config_base, dig, dig_text, read_assignments, read_yaml
from ._probe import ProbeError, without_credentials

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ._probe import Context  # noqa: F401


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
        "service_network": dig_text(config, "kubernetesMasterConfig", "servicesSubnet"),
        "api": _service_options("api"),
        "controllers": _service_options("controllers"),
    }


def _service_options(service):
    # type: (str) -> dict[str, str]
    """The --listen and --loglevel of a master service. Its other options may be secret."""
    for prefix in ("origin", "atomic-openshift"):
        settings = read_assignments("/etc/sysconfig/%s-master-%s" % (prefix, service))
        if settings is not None:
            return dict(re.findall(r"--(listen|loglevel)=(\S+)", without_credentials(settings.get("OPTIONS", ""))))
    return {}

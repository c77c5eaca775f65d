# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A fact file made anew from a host's live configuration, with the keys that an upgrade reads before it sets them."""

from typing import Any, Dict
from urllib.parse import urlsplit

from ..snapshot._answers import if_known, known
from ._names import NODE_IDENTITY, identity
from ._upgrade import Host
from .masters._master_config import MASTER_CONFIG

Facts = Dict[str, Dict[str, Any]]

LIVE_CONFIGURATION = [
    MASTER_CONFIG,
    NODE_IDENTITY._replace(request=lambda host: NODE_IDENTITY.request(host) if host.is_in("nodes") else None),
]


def rebuilt_facts(host: Host) -> Facts:
    """Return the facts that can be read from the host. For the others, the upgrade uses its defaults."""
    roles = {
        "common": if_known(_common, host),
        "master": if_known(_master, host) if host.is_in("masters") else None,
        "node": if_known(_node, host) if host.is_in("nodes") else None,
    }
    filled = {
        role: {key: value for key, value in keys.items() if value not in (None, "")}
        for role, keys in roles.items()
        if keys
    }
    return {role: keys for role, keys in filled.items() if keys}


def _common(host: Host) -> Dict[str, Any]:
    return {"deployment_type": host.upgrade.deployment_type}


def _master(host: Host) -> Dict[str, Any]:
    config = host.answer("master_config")
    address, _colon, port = (config["bind_address"] or "").rpartition(":")
    is_embedded = bool(config["embedded_etcd_directory"])
    return {
        "api_port": port,
        "bind_addr": address,
        "controllers_port": config["controllers"].get("listen", "").rpartition(":")[2],
        "debug_level": config["api"].get("loglevel"),
        "embedded_etcd": is_embedded,
        "etcd_hosts": None if is_embedded else [urlsplit(url).hostname for url in config["etcd_urls"]],
    }


def _node(host: Host) -> Dict[str, Any]:
    return {"debug_level": known(identity(host)["log_level"])}

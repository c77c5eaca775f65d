# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Works out the URLs, names, units, files and programs that the upgrade uses on each host.

The footprint says which phase uses each, and on which hosts. This file derives the value as the installer does: from
the inventory, a cached fact or a default.
"""

from typing import Any, Callable, Dict, List, NamedTuple, Optional

from ..releases._builds import BUILDS
from ..snapshot._answers import if_known
from ..upstream._causes import task_of
from . import _footprint as footprint
from . import _scope as scope
from ._requests import HostProbe
from ._upgrade import Host
from .packages._installs import CRIO

API_PORT, ETCD_PORT = "openshift_master_api_port", "etcd_client_port"
CLUSTER_NAME, API_URL = "openshift_master_cluster_hostname", "openshift_master_api_url"
_RUNTIME, _CRIO_ONLY = "openshift_docker_service_name", "openshift_use_crio_only"
_SYSTEM_CONTAINER = "openshift_docker_use_system_container"
_ETCD_FILES = {"ca": "ca.crt", "cert": "peer.crt", "key": "peer.key"}
_API_POD = "/etc/origin/node/pods/apiserver.yaml"
_NODE_CONFIG = "/etc/origin/node/node-config.yaml"

VARIABLES = [
    *(API_PORT, API_URL, CLUSTER_NAME, ETCD_PORT, CRIO, _CRIO_ONLY, _RUNTIME, _SYSTEM_CONTAINER),
    "etcd_(peer|conf_dir|cert_prefix|peer_(ca|cert|key)_file)",
    "openshift_(client_binary|container_cli|master_loopback_config)",
]


class Value(NamedTuple):
    text: str
    variable: str = ""  # The variable that gave the value. It is empty for a default.


class Use(NamedTuple):
    kind: str  # A name, unit, file or program.
    # This may read only the inventory, because the probe's request is made from its result.
    value: Callable[[Host], Optional[Value]]
    applies: Callable[[Host], bool]
    task: str


def value_of(host: Host, variable: str, default: str = "") -> Value:
    text = host.variables.text(variable).strip()
    return Value(text, variable) if text else Value(default)


def _if_set(variable: str) -> Callable[[Host], Optional[Value]]:
    """Return a function that gives the variable's first word, if it is set. Other checks cover the default."""

    def value(host: Host) -> Optional[Value]:
        words = host.variables.text(variable).split()
        return Value(words[0], variable) if words else None

    return value


def _runtime(host: Host) -> Optional[Value]:
    if host.variables.flag(_CRIO_ONLY):
        return None
    if host.upgrade.does(BUILDS.CONTAINERIZED_BY_VARIABLE) and host.variables.flag(_SYSTEM_CONTAINER):
        return Value("container-engine", _SYSTEM_CONTAINER)
    return value_of(host, _RUNTIME, "docker")


def _etcd_file(part: str) -> Callable[[Host], Optional[Value]]:
    def value(host: Host) -> Optional[Value]:
        folder, prefix = value_of(host, "etcd_conf_dir", "/etc/etcd"), value_of(host, "etcd_cert_prefix")
        made = Value(f"{folder.text}/{prefix.text}{_ETCD_FILES[part]}", folder.variable or prefix.variable)
        return _if_set(f"etcd_peer_{part}_file")(host) or (made if made.variable else None)

    return value


def _recorded(kind: str, value: str) -> Callable[[Host], bool]:
    return lambda host: footprint.uses(host, kind, value)


def _is_upgraded_node(host: Host) -> bool:
    return host.name in scope.node_parts(host.upgrade)


def asks_etcd(host: Host) -> bool:
    """Whether the upgrade queries etcd from this host.

    It queries a dedicated etcd host only while that host's version changes, so only masters count.
    """
    return host.is_in("masters") and footprint.uses(host, "addresses", "https://{host}:2379")


def _runs_static_pods(host: Host) -> bool:
    return host.answer("endpoints")["states"].get("file", {}).get(_API_POD) == "present"


_ETCD_HEALTH = task_of("etcd_unhealthy", "health")
USES = [
    Use("name", _if_set("etcd_peer"), asks_etcd, _ETCD_HEALTH),
    *(Use("file", _etcd_file(part), asks_etcd, _ETCD_HEALTH) for part in _ETCD_FILES),
    Use(
        "file",
        lambda host: Value("/usr/local/bin/master-exec") if host.is_in("masters") else None,
        lambda host: asks_etcd(host) and _runs_static_pods(host),
        task_of("etcd_backup_fails"),
    ),
    Use(
        "file",
        _if_set("openshift_master_loopback_config"),
        _recorded("files", "/etc/origin/master/openshift-master.kubeconfig"),
        "The test of the loopback context",
    ),
    Use("file", lambda _host: Value(_NODE_CONFIG), _recorded("files", _NODE_CONFIG), task_of("node_config_missing")),
    Use(
        "file",
        lambda _host: Value(_NODE_CONFIG),
        lambda host: _is_upgraded_node(host) and not host.upgrade.does(BUILDS.MASTERS_ARE_STATIC_PODS),
        "The node's restart",
    ),
    Use(
        "file",
        lambda host: Value(f"/etc/sysconfig/{host.upgrade.prefix}-node"),
        lambda host: _is_upgraded_node(host) and footprint.uses(host, "files", "/etc/sysconfig/{prefix}-node"),
        task_of("node_config_missing", "sysconfig", "..."),
    ),
    Use("program", _if_set("openshift_client_binary"), lambda host: host.is_in("masters"), "Every task that calls oc"),
    Use(
        "program",
        _if_set("openshift_container_cli"),
        lambda host: _is_upgraded_node(host) and host.upgrade.does(BUILDS.MASTERS_ARE_STATIC_PODS),
        "The pull of the node's image",
    ),
    Use("unit", _runtime, _is_upgraded_node, task_of("runtime_does_not_restart")),
    Use(
        "unit",
        lambda host: Value("cri-o", CRIO) if host.variables.flag(CRIO) else None,
        lambda host: _is_upgraded_node(host) and host.upgrade.does(BUILDS.STOPS_CRIO),
        task_of("runtime_does_not_restart", "stop_crio"),
    ),
]


def _api_urls(host: Host) -> Dict[str, List[List[Optional[str]]]]:
    """Return how the API's URL is built, before and after the upgrade copies the inventory into the fact file.

    Without a cluster hostname the URL is the master's own, so only its port matters.
    """
    port, name, url = value_of(host, API_PORT, "8443").text, host.variables.text(CLUSTER_NAME), value_of(host, API_URL)
    named = url.text or (name and f"https://{name}:{port}")
    return {
        "cached": [["", "api_url", ""], ["https://", "cluster_hostname", f":{port}"]],
        "named": [[named, None, ""]] if named else [],
    }


def _request(host: Host) -> Dict[str, Any]:
    states: Dict[str, List[str]] = {"file": [_API_POD]}
    for use in USES:
        value = if_known(use.value, host)
        states.setdefault(use.kind, []).extend([value.text] if value else [])
    polls = host.is_in("masters") and host.upgrade.upgrades_control_plane
    return {"states": states, "ports": polls, "urls": (if_known(_api_urls, host) if polls else None) or {}}


ENDPOINTS = HostProbe("endpoints", _request)

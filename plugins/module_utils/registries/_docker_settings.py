# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What docker's own files say about registries: which to search and trust, the proxy, the logins and certificates."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import json
import os
import re

from ..host._files import dig, dig_text, read_assignments, read_text
from ..host._probe import ProbeError
from ..host._types import TypedDict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

ROOTS_LOGINS = ("/root/.docker/config.json", "/root/.dockercfg")
KUBELETS_LOGINS = ("/var/lib/origin/.docker/config.json", "/var/lib/origin/.dockercfg")
_CERTIFICATES = "/etc/docker/certs.d"

_SYSCONFIG = "/etc/sysconfig/docker"
_DROP_INS = "/etc/systemd/system/docker.service.d"
_HUB_NAMES = ("index.docker.io", "registry-1.docker.io")

RegistryLists = TypedDict(
    "RegistryLists", {"search": "list[str]", "insecure": "list[str]", "blocked": "list[str]", "mirrors": "list[str]"}
)


def registry_lists():
    # type: () -> RegistryLists
    """The registries that docker searches, does not verify, refuses, and asks in Docker Hub's place."""
    flags = " ".join((read_assignments(_SYSCONFIG) or {}).values())
    daemon = _json("/etc/docker/daemon.json")
    text = re.sub(r"#.*", "", read_text("/etc/containers/registries.conf") or "")

    def read(flag, key, heading):
        # type: (str, str, str) -> list[str]
        """By a list's flag, its key in daemon.json, and its heading in registries.conf, in TOML or the older YAML."""
        section = "".join(re.findall(r"(?ms)^(?:%s)(.*?)(?=^\[|^\w+:|\Z)" % heading, text))
        entries = re.findall(r"--%s[= ]\s*(\S+)" % flag, flags) + list(dig(daemon, key) or [])
        entries += re.findall(r"""(?m)(?:["']|^\s*- +)(\w[^\s"',]*)""", section)
        return [entry.rpartition("://")[2].rpartition("@")[2].strip("/\"'") for entry in entries]

    return {
        "search": read("add-registry", "add-registry", r"\[registries\.search\]|registries:"),
        "insecure": read("insecure-registry", "insecure-registries", r"\[registries\.insecure\]|insecure_registries:"),
        "blocked": read("block-registry", "block-registry", r"\[registries\.block\]|block_registries:"),
        "mirrors": read("registry-mirror", "registry-mirrors", r"(?!)"),
    }


def daemon_environment():
    # type: () -> dict[str, str]
    variables = {}  # type: dict[str, str]
    for name in [name for name in names_in(_DROP_INS) if name.endswith(".conf")]:
        lines = re.findall(r"(?m)^\s*Environment=(.*)", read_text(_DROP_INS + "/" + name) or "")
        variables.update(re.findall(r"""(\w+)=["']?([^\s"']*)""", " ".join(lines)))
    variables.update(read_assignments(_SYSCONFIG) or {})
    return variables


def logins(paths):
    # type: (tuple[str, str]) -> dict[str, str]
    """Authorization headers by registry, from a config.json or else from the older .dockercfg."""
    entries = dig(_json(paths[0]), "auths") or _json(paths[1])
    pairs = [(key, dig_text(entries, key, "auth")) for key in entries] if isinstance(entries, dict) else []
    return dict((registry_of(key), "Basic " + "".join(secret.split())) for key, secret in pairs if secret)


def registry_of(key):
    # type: (str) -> str
    """A login may be filed under a URL, and Docker Hub's under any of its names."""
    registry = key.rpartition("://")[2].partition("/")[0].rpartition("@")[2]
    return "docker.io" if registry in _HUB_NAMES else registry


def certificates(registry):
    # type: (str) -> tuple[list[str], list[tuple[str, str]]]
    """The files of the authorities that docker trusts for a registry, and of its client certificates and keys."""
    folder = _CERTIFICATES + "/" + registry
    paths = [folder + "/" + name for name in names_in(folder)]
    clients = [(path, path.rpartition(".")[0] + ".key") for path in paths if path.endswith(".cert")]
    return [path for path in paths if path.endswith(".crt")], clients


def registries_with_certificates():
    # type: () -> list[str]
    return names_in(_CERTIFICATES)


def names_in(folder):
    # type: (str) -> list[str]
    return sorted(os.listdir(folder)) if os.path.isdir(folder) else []


def _json(path):
    # type: (str) -> Any
    try:
        return json.loads((read_text(path) or "").strip() or "{}")
    except ValueError:
        raise ProbeError("malformed", "%s is not valid JSON" % path)

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether registries offer images, asked through skopeo. No password is put in an argument or an answer."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import base64
import json
import os
import re

from ._commands import find_tool, run
from ._docker import images as docker_images
from ._files import dig, dig_text, read_text
from ._probe import ProbeError, attempt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ._probe import Context  # noqa: F401

DOCKER_LOGINS = "/root/.docker/config.json"

_CERTIFICATES = "/etc/docker/certs.d"
_SECONDS_AN_IMAGE = 30
# Only these words leave the host: skopeo's own may quote a proxy's password or a token.
_OUTCOMES = [
    ("proxy", re.compile(r"(?i)proxyconnect|proxy authentication")),
    ("tls", re.compile(r"x509|tls:|HTTP response to HTTPS client")),
    ("unreachable", re.compile(r"(?i)dial tcp|i/o timeout|connection reset|no such host|\bEOF\b|status\D{0,30}50\d")),
    ("missing", re.compile(r"(?i)manifest unknown|name unknown|not found|status\D{0,30}404")),
    ("denied", re.compile(r"(?i)unauthorized|denied|authentication required|invalid username|status\D{0,30}40[13]")),
    ("bad_name", re.compile(r"(?i)invalid reference|invalid image name|must be lowercase")),
]
# After one of these, the registry would only answer the same again, or as slowly.
_OF_THE_REGISTRY = ("proxy", "tls", "unreachable")


def local(request, context):
    # type: (dict[str, Any], Context) -> dict[str, Any]
    """What a host already has, and what makes its view of a registry differ from another host's."""
    return {
        "images": attempt(docker_images, context, request["names"]),
        "has_skopeo": find_tool("skopeo") is not None,
        "logins": sorted(map(_registry_of_login, _docker_logins())),
        "certificates": sorted(os.listdir(_CERTIFICATES)) if os.path.isdir(_CERTIFICATES) else [],
    }


def remote(request, context):
    # type: (dict[str, Any], Context) -> dict[str, Any]
    """Each entry of ``images`` lists the full names that one image may have. They are tried until one is found."""
    _write_logins(context, request["login_to"])
    outcomes = {}  # type: dict[str, str]
    failed = {}  # type: dict[str, str]
    for names in request["images"]:
        for name in names:
            registry = name.partition("/")[0]
            outcomes[name] = failed.get(registry) or _inspect(context, name, registry not in request["insecure"])
            if outcomes[name] in _OF_THE_REGISTRY:
                failed[registry] = outcomes[name]
            if outcomes[name] == "found":
                break
    return {"outcomes": outcomes}


def _inspect(context, name, verify):
    # type: (Context, str, bool) -> str
    # --raw fetches the manifest alone.
    command = ["skopeo", "inspect", "--raw", "--tls-verify=%s" % str(verify).lower(), "docker://" + name]
    try:
        output = run(context, command, _proxies(context), seconds=min(_SECONDS_AN_IMAGE, context.seconds_left() / 2))
    except ProbeError as error:
        if error.kind != "timeout":
            raise
        return "unreachable"
    if output.status == 0:
        return "found"
    return next((outcome for outcome, pattern in _OUTCOMES if pattern.search(output.stderr)), "failed")


def _proxies(context):
    # type: (Context) -> dict[str, str]
    values = ((name, context.variables.get("openshift_" + name)) for name in ("http_proxy", "https_proxy", "no_proxy"))
    return dict(
        (name.upper(), ",".join(value) if isinstance(value, list) else value) for name, value in values if value
    )


def _docker_logins():
    # type: () -> dict[str, Any]
    try:
        logins = dig(json.loads(read_text(DOCKER_LOGINS) or "{}"), "auths")
    except ValueError:
        raise ProbeError("malformed", "%s is not valid JSON" % DOCKER_LOGINS)
    return logins if isinstance(logins, dict) else {}


def _registry_of_login(key):
    # type: (str) -> str
    return key.rpartition("://")[2].partition("/")[0].rpartition("@")[2]


def _write_logins(context, registry):
    # type: (Context, str) -> None
    """root's logins with the inventory's on top, as the upgrade leaves them, where skopeo looks under its HOME."""
    variables, logins = context.variables, _docker_logins()
    given = [
        {"host": registry, "user": variables.get("oreg_auth_user"), "password": variables.get("oreg_auth_password")}
    ]
    for login in given + list(variables.get("openshift_additional_registry_credentials") or []):
        host, user, password = (dig_text(login, field) for field in ("host", "user", "password"))
        if host and user and password:
            logins[host] = {"auth": base64.b64encode((user + ":" + password).encode("utf-8")).decode("ascii")}
    folder = os.path.join(context.scratch, ".docker")
    os.mkdir(folder, 0o700)
    with open(os.path.join(folder, "config.json"), "w") as stream:
        json.dump({"auths": logins}, stream)

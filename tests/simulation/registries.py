"""Lets the real registry probes ask a lab cluster's registries, with a function in the network's place."""

import json
from contextlib import ExitStack, contextmanager
from functools import partial
from unittest.mock import patch
from urllib.parse import urlsplit

from plugins.module_utils.host._http import Response, basic_login
from plugins.module_utils.host._probe import Context, ProbeError
from plugins.module_utils.registries import _askers, _docker_settings
from plugins.module_utils.registries import _client as _registry_client
from tests.lab import public_registries
from tests.lab.addresses import REGISTRY
from tests.lab.operating_system import registry_authorities
from tests.simulation.files import content_of


@contextmanager
def registries_of(cluster, host):
    """Yield the probe's context."""
    paths = [path for path, entry in (registry_authorities(cluster) | host.files).items() if entry is not None]
    parts = {
        (_docker_settings, "names_in"): partial(_names_in, paths),
        (_registry_client, "tls_for"): lambda registry, insecure: (
            insecure or _docker_settings.certificates(registry)[0]
        ),
        (_registry_client, "get"): partial(_get, cluster, host, public_registries.published(cluster)),
        (_askers, "environ"): {},
    }
    with ExitStack() as stack:
        for (module, name), value in parts.items():
            stack.enter_context(patch.object(module, name, value))
        yield Context("", float("inf"), cluster.vars | host.vars)


def network_of(cluster, host):
    """For a client that verifies no certificate."""
    public = public_registries.published(cluster)
    return lambda url, seconds, tls, proxy: _get(cluster, host, public, url, seconds, True, {}, proxy, False)


def _names_in(paths, folder):
    return sorted({path.removeprefix(f"{folder}/").split("/")[0] for path in paths if path.startswith(f"{folder}/")})


def _get(cluster, host, public_images, url, seconds, trusted, headers, proxy, match_name):
    parts, own_names = urlsplit(url), content_of(host, "/etc/hosts")
    is_own = cluster.registry and parts.netloc == REGISTRY
    resolves = own_names is None or parts.hostname.encode() in own_names.split()
    if proxy:
        raise ProbeError("proxy", "a lab cluster has no proxy")
    if not (resolves and parts.scheme == "https" and (is_own or parts.netloc in public_registries.NAMES)):
        raise ProbeError("unreachable", "Name or service not known")
    if not trusted:
        raise ProbeError("tls", "certificate verify failed")
    if is_own:
        return _own_registry(cluster.registry, parts.path, headers.get("Authorization"))
    status, received, body = public_registries.respond(public_images, url, headers)
    return Response(status, {name.lower(): value for name, value in received.items()}, body)


def _own_registry(registry, path, login):
    if registry.user and login != basic_login(registry.user, registry.password):
        return Response(401, {"www-authenticate": 'Basic realm="lab"'}, b"")
    image = path.removeprefix("/v2/").replace("/manifests/", ":")
    return Response(
        200 if not image or image in registry.images else 404, {}, json.dumps({"schemaVersion": 2}).encode()
    )

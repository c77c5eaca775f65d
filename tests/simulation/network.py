"""What a lab cluster's registries, etcd members and API answer to a probe."""

import json
import ssl
from urllib.parse import urlsplit

from plugins.module_utils.host._http import Response, basic_login
from plugins.module_utils.host._probe import ProbeError
from tests.lab import public_registries
from tests.lab.addresses import API_PORT, GATEWAY, REGISTRY
from tests.lab.machine import runs_etcd
from tests.simulation.files import content_of
from tests.simulation.probes.api import serves_api

ETCD_PORT = 2379


class Tls:
    """Stands for an SSLContext. A server is trusted once any authority is loaded, or if it is not verified."""

    verify_mode = ssl.CERT_REQUIRED
    has_authority = False

    def load_verify_locations(self, path):
        self.has_authority = True

    def load_cert_chain(self, certificate, key):
        pass

    def trusts_the_server(self):
        return self.has_authority or self.verify_mode == ssl.CERT_NONE


def ask_etcd(cluster, host, url):
    """The members are the hosts that have etcd's files, whatever the inventory says."""
    parts = urlsplit(url)
    installed = [each for each in cluster.hosts if each.files.get("/etc/etcd/etcd.conf")]
    members = {f"https://{each.address}:{ETCD_PORT}": each for each in installed}
    if not runs_etcd(members.get(f"{parts.scheme}://{parts.netloc}", host)):
        raise ProbeError("unreachable", "Connection refused")
    if getattr(host.files["/etc/etcd/peer.crt"], "days", -1) < 0:
        raise ProbeError("tls", "bad certificate")
    documents = {
        "/health": {"health": 2 * sum(map(runs_etcd, members.values())) > len(members)},
        "/version": {"etcdserver": "3.2.22", "etcdcluster": "3.2.0"},
        "/v2/members": {"members": [{"name": each.fqdn, "clientURLs": [url]} for url, each in members.items()]},
    }
    return Response(200, {}, json.dumps(documents[parts.path]).encode())


def ask_api(cluster, address_of, url):
    parts = urlsplit(url)
    serving = [master.address for master in cluster.group("masters") if serves_api(cluster, master)]
    if not (serving and parts.port == API_PORT and address_of(parts.hostname) in [GATEWAY, *serving]):
        raise ProbeError("unreachable", "Connection refused")
    return Response(403 if parts.scheme == "https" else 400, {}, b"")  # The lab's API tells a stranger nothing.


def ask_registry(cluster, host, public_images, url, tls, headers, proxy):
    parts, own_names = urlsplit(url), content_of(host, "/etc/hosts")
    is_own = cluster.registry and parts.netloc == REGISTRY
    resolves = own_names is None or parts.hostname.encode() in own_names.split()
    if proxy:
        raise ProbeError("proxy", "a lab cluster has no proxy")
    if not (resolves and parts.scheme == "https" and (is_own or parts.netloc in public_registries.NAMES)):
        raise ProbeError("unreachable", "Name or service not known")
    if not tls.trusts_the_server():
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

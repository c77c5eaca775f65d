"""docker.io, quay.io and Red Hat's and Fedora's registries, as one light server that answers under their names.

They hold what the cluster's builds published. Kept apart from the collection's own release data, which they test.
"""

import hashlib
import json
import re
import ssl
from base64 import b64encode
from functools import cache
from urllib.parse import parse_qs, urlsplit

from tests.lab.addresses import INTERNET
from tests.lab.pki import Certificate, authority, write_pair
from tests.lab.releases import Build
from tests.lab.web import Server

DOCKER_HUB, QUAY, FEDORA = "docker.io", "quay.io", "registry.fedoraproject.org"
RED_HAT, RED_HAT_WITH_LOGIN = "registry.access.redhat.com", "registry.redhat.io"
REGISTRIES = (DOCKER_HUB, QUAY, FEDORA, RED_HAT, RED_HAT_WITH_LOGIN)
RED_HAT_LOGIN = "puller:lab-registry-password"
EPEL_RELEASE = "https://dl.fedoraproject.org/pub/epel/epel-release-latest-7.noarch.rpm"  # The one file among them.

_SIGNER = "public-signer"
_HUB_API, _HUB_TOKENS, _RED_HAT_FILES = "registry-1.docker.io", "auth.docker.io", "access.redhat.com"
NAMES = (*REGISTRIES, _HUB_API, _HUB_TOKENS, _RED_HAT_FILES, urlsplit(EPEL_RELEASE).hostname)
_REGISTRY_AT = {name: name for name in REGISTRIES if name != DOCKER_HUB} | {_HUB_API: DOCKER_HUB}
_TOKEN_SERVERS = {DOCKER_HUB: _HUB_TOKENS, QUAY: QUAY, RED_HAT_WITH_LOGIN: RED_HAT_WITH_LOGIN}

_ETCD_OF_RED_HAT = "latest 2.2.5 2.3.7 3.0.3 3.0.14 3.0.15 3.1.3 3.1.9 3.2.7 3.2.15 3.2.22 3.2.26 3.2.28 3.2.32"
_ETCD_OF_COREOS = "v3.2.15 v3.2.22 v3.2.26 v3.2.28 v3.2.32"
MONITORING_IMAGES = [
    *("ose-prometheus-operator", "ose-prometheus-config-reloader", "ose-configmap-reloader", "ose-kube-state-metrics"),
    *("ose-kube-rbac-proxy", "prometheus", "prometheus-alertmanager", "prometheus-node-exporter"),
    *("grafana", "oauth-proxy"),
]
_MANIFEST_TYPE = "application/vnd.docker.distribution.manifest.v2+json"


def published(cluster):
    """The full names of all that the public registries hold."""
    rpms = [rpm for repository in cluster.repositories.values() for rpm in repository.rpms]
    versions = {rpm.version for rpm in rpms if rpm.name == cluster.target.service}
    versions |= {cluster.source.version, cluster.target.version}
    if (cluster.source.minor, cluster.target.minor) == (7, 9):
        versions.add(Build.named(cluster.target.deployment, "3.8").version)
    images = {f"{registry}/rhel7/etcd:{tag}" for registry in REGISTRIES[-2:] for tag in _ETCD_OF_RED_HAT.split()}
    images |= {f"{QUAY}/coreos/etcd:{tag}" for tag in _ETCD_OF_COREOS.split()}
    images |= {f"{FEDORA}/latest/etcd:latest", f"{DOCKER_HUB}/cockpit/kubernetes:latest"}
    images |= {f"{RED_HAT}/openshift3/registry-console:v3.11", EPEL_RELEASE}
    for version in versions:
        images |= _images_of(Build(cluster.target.deployment, version))
    return images - getattr(cluster, "withdrawn_images", set())


def withdraw(cluster, image):
    """Take one image, by its full name, out of its public registry. A running cluster sees that at once."""
    if image not in published(cluster):
        raise KeyError(image)
    cluster.withdrawn_images = getattr(cluster, "withdrawn_images", set()) | {image}


@cache
def _images_of(build):
    product = "ose" if build.enterprise else "origin"
    parts = ["pod", "deployer", "haproxy-router", "docker-registry", "docker-builder", "sti-builder"]
    parts += ["web-console", "service-catalog", "template-service-broker"] if build.minor >= 8 else []
    parts += ["node", "control-plane", "cli", "hyperkube"] if build.minor >= 10 else []
    parts += ["console", "cluster-monitoring-operator"] if build.minor >= 11 else []
    parts += ["ansible-service-broker"] if build.minor >= 8 and build.enterprise else []
    parts += ["recycler", "node-problem-detector"] if build.minor >= 10 else []
    parts += ["metrics-server", "operator-lifecycle-manager"] if build.minor >= 11 else []
    names = [product, "node", *(f"{product}-{part}" for part in parts)]
    names += ["openvswitch"] if build.minor < 10 else []
    if build.enterprise:
        homes = [f"{RED_HAT}/openshift3", f"{RED_HAT_WITH_LOGIN}/openshift3"]
        names += ["registry-console", *(MONITORING_IMAGES if build.minor >= 11 else [])]
    else:
        homes = [f"{DOCKER_HUB}/openshift", *([f"{QUAY}/openshift"] if build.minor >= 10 else [])]
    tags = [f"v{build.version}", *([f"v{build.release}"] if build.enterprise or build.minor >= 6 else [])]
    images = {f"{home}/{name}:{tag}" for home in homes for name in names for tag in tags}
    if not build.enterprise and build.minor >= 10:
        images |= {f"{DOCKER_HUB}/ansibleplaybookbundle/origin-ansible-service-broker:{tag}" for tag in tags}
    return images | {f"{home}/{name}:latest" for home in homes for name in names}


def trust():
    """The files by which a host trusts them. They take the place of the authorities that come with RHEL."""
    return {f"/etc/docker/certs.d/{registry}/ca.crt": authority(_SIGNER) for registry in REGISTRIES}


def serving_public_registries(sandbox, cluster, folder):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*write_pair(Certificate("public-registries", _SIGNER, names=NAMES), folder))
    with sandbox.network():
        return Server((INTERNET, 443), lambda url, headers: respond(published(cluster), url, headers), tls)


def respond(images, url, headers):
    """The status, headers and body with which a GET is answered."""
    parts = urlsplit(url)
    if url in images:
        return 200, {"Content-Type": "application/x-rpm"}, b""
    if parts.path == "/token":
        return _token(parts.hostname, parse_qs(parts.query), headers.get("Authorization"))
    registry = RED_HAT if parts.hostname == _RED_HAT_FILES else _REGISTRY_AT.get(parts.hostname)
    route = re.fullmatch(r"/v2/(?:(.+)/(manifests|blobs|tags)/([^/]+))?", parts.path)
    if not (registry and route):
        return 404, {}, b"404 page not found"
    repository, kind, reference = route.groups()
    tags = sorted(image.rpartition(":")[2] for image in images if image.startswith(f"{registry}/{repository}:"))
    # Docker Hub does not say whether a repository is private or absent.
    hidden = repository and not tags and registry == DOCKER_HUB
    scope = f"repository:{repository}:pull"
    if registry in _TOKEN_SERVERS and (hidden or headers.get("Authorization") != f"Bearer {_pass_for(scope)}"):
        challenge = f'Bearer realm="https://{_TOKEN_SERVERS[registry]}/token",service="{registry}"'
        challenge += f',scope="{scope}"' if repository else ""
        return 401, {"WWW-Authenticate": challenge}, _error("UNAUTHORIZED", "authentication required")
    if parts.hostname == RED_HAT and kind == "manifests" and reference in tags:
        return 302, {"Location": f"https://{_RED_HAT_FILES}{parts.path}"}, b""
    return _content(repository, kind, reference, tags) if repository else (200, {}, b"{}")


def _token(server, query, authorization):
    if server == RED_HAT_WITH_LOGIN and authorization != "Basic " + b64encode(RED_HAT_LOGIN.encode()).decode():
        return 401, {}, _error("UNAUTHORIZED", "Please login to the Red Hat Registry")
    return 200, {}, json.dumps({"token": _pass_for(query.get("scope", [""])[0])}).encode()


def _pass_for(scope):
    return hashlib.sha256(scope.encode()).hexdigest()


def _content(repository, kind, reference, tags):
    if kind == "tags" and tags:
        return 200, {}, json.dumps({"name": repository, "tags": tags}).encode()
    for tag in tags:
        config, manifest = _image(tag)
        if kind == "blobs" and reference == _digest(config):
            return 200, {}, config
        if kind == "manifests" and reference in (tag, _digest(manifest)):
            return 200, {"Content-Type": _MANIFEST_TYPE, "Docker-Content-Digest": _digest(manifest)}, manifest
    return 404, {}, _error("MANIFEST_UNKNOWN", "manifest unknown")


@cache
def _image(tag):
    """The configuration and the manifest of an image without layers."""
    settings = {"architecture": "amd64", "os": "linux", "config": {"Labels": {"version": tag}}}
    config = json.dumps(settings | {"rootfs": {"type": "layers"}}).encode()
    blob = {"mediaType": "application/vnd.docker.container.image.v1+json", "size": len(config)}
    manifest = {"schemaVersion": 2, "mediaType": _MANIFEST_TYPE, "config": blob | {"digest": _digest(config)}}
    return config, json.dumps(manifest | {"layers": []}).encode()


def _digest(content):
    return f"sha256:{hashlib.sha256(content).hexdigest()}"


def _error(code, message):
    return json.dumps({"errors": [{"code": code, "message": message}]}).encode()

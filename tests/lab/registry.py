"""A site's own image registry: the real docker-registry, over TLS. Its images have no layers."""

import hashlib
import json
import subprocess
from base64 import b64encode
from contextlib import contextmanager
from functools import partial

import bcrypt

from tests.lab.addresses import GATEWAY, REGISTRY, REGISTRY_HOST
from tests.lab.pki import SITE_SIGNER, Certificate, write_pair
from tests.lab.public_registries import published
from tests.lab.sandbox import wait_until
from tests.lab.web import request, tls_client

_ADDRESS = REGISTRY.replace(REGISTRY_HOST, GATEWAY)
_MANIFEST_TYPE = "application/vnd.docker.distribution.manifest.v2+json"
_IMAGE_CONFIG = json.dumps({"architecture": "amd64", "os": "linux", "rootfs": {"type": "layers"}}).encode()


def images_on_offer(cluster):
    """The full names of all that the cluster's registries hold, its own and the public ones."""
    return published(cluster) | {
        f"{REGISTRY}/{image}" for image in (cluster.registry.images if cluster.registry else ())
    }


@contextmanager
def serving_images(sandbox, registry, folder):
    """Yield the path of the access log, which starts empty."""
    folder.mkdir()
    config, log = folder / "config.yml", folder / "access.log"
    config.write_text(json.dumps(_config(registry, folder)))
    with open(log, "a") as output:
        process = sandbox.spawn(["docker-registry", "serve", config], stdout=output, stderr=subprocess.DEVNULL)
    try:
        login = {"Authorization": "Basic " + b64encode(f"{registry.user}:{registry.password}".encode()).decode()}
        call = partial(request, sandbox, tls=tls_client(SITE_SIGNER))
        wait_until(lambda: call("GET", f"https://{_ADDRESS}/v2/", headers=login).status == 200, "the registry")
        for image in registry.images:
            _push(call, login, *image.split(":"))
        log.write_text("")
        yield log
    finally:
        process.kill()
        process.wait()


def _config(registry, folder):
    certificate, key = write_pair(Certificate("registry", SITE_SIGNER, names=(REGISTRY_HOST, GATEWAY)), folder)
    config = {
        "version": "0.1",
        "storage": {"inmemory": {}},
        "http": {"addr": _ADDRESS, "tls": {"certificate": str(certificate), "key": str(key)}},
    }
    if registry.user:
        users = folder / "htpasswd"
        users.write_text(f"{registry.user}:{bcrypt.hashpw(registry.password.encode(), bcrypt.gensalt(4)).decode()}\n")
        config["auth"] = {"htpasswd": {"realm": "lab", "path": str(users)}}
    return config


def _push(call, login, name, tag):
    root = f"https://{_ADDRESS}/v2/{name}"
    digest = f"sha256:{hashlib.sha256(_IMAGE_CONFIG).hexdigest()}"
    upload = call("POST", f"{root}/blobs/uploads/", headers=login).location
    call("PUT", f"{upload}&digest={digest}", _IMAGE_CONFIG, headers=login).json()
    blob = {"mediaType": "application/vnd.docker.container.image.v1+json", "size": len(_IMAGE_CONFIG), "digest": digest}
    manifest = {"schemaVersion": 2, "mediaType": _MANIFEST_TYPE, "config": blob, "layers": []}
    call("PUT", f"{root}/manifests/{tag}", manifest, headers=login | {"Content-Type": _MANIFEST_TYPE}).json()

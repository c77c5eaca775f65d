"""What the lab's registries hold, and whom they let pull. Nothing is fetched."""

import json
from base64 import b64decode
from pathlib import Path

from .state import Refusal, lab

_LOGINS = Path("/root/.docker/config.json")


def find(image, login=None, search=("docker.io",)):
    """The image's full name."""
    first, slash, _ = image.partition("/")
    qualified = slash and ("." in first or ":" in first)
    tagged = image if ":" in image.rpartition("/")[2] else image + ":latest"
    refusal = None
    for name in [tagged] if qualified else [f"{registry}/{tagged}" for registry in search]:
        refusal = _refusal(*name.split("/", 1), login)
        if not refusal:
            return name
    raise Refusal(f"{image}: {refusal}")


def login_refusal(address, login):
    registry = lab()["registries"].get(address)
    if registry is None:
        return "no such host"
    return "unauthorized: authentication required" if registry["login"] not in (None, login) else None


def _refusal(address, path, login):
    refusal = login_refusal(address, login or _saved_login(address))
    return refusal or (None if path in lab()["registries"][address]["images"] else "manifest unknown")


def _saved_login(address):
    saved = json.loads(_LOGINS.read_text()).get("auths", {}) if _LOGINS.exists() else {}
    return b64decode(saved[address]["auth"]).decode() if address in saved else None

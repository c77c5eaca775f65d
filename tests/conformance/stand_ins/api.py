"""The API, for the stand-ins of the cluster's own machinery."""

import json
import ssl
from functools import cache
from http.client import HTTPSConnection

from .state import FOLDER, Refusal, lab

_PATCH = "application/merge-patch+json"


@cache
def _connection():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(FOLDER / "ca.crt")
    context.load_cert_chain(FOLDER / "client.pem")
    return HTTPSConnection(lab()["api"], context=context, timeout=60)


def call(method, path, body=None):
    """None where there is no such object."""
    headers = {"Content-Type": _PATCH if method == "PATCH" else "application/json"}
    try:
        _connection().request(method, path, body and json.dumps(body, default=str), headers)
        response = _connection().getresponse()
    except OSError as error:
        raise Refusal(f"The connection to the server was refused: {error}") from None
    text = response.read().decode()
    if response.status == 404:
        return None
    if response.status >= 300:
        status = json.loads(text) if text.startswith("{") else {"message": text}
        raise Refusal(f"Error from server ({status.get('reason')}): {status['message']}")
    return json.loads(text)


def items(path):
    return (call("GET", path) or {}).get("items", [])


def is_ready(item):
    return any(each["type"] == "Ready" and each["status"] == "True" for each in item["status"].get("conditions", []))

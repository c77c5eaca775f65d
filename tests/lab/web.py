"""HTTP requests from the tests to a server inside a sandbox."""

import json
import ssl
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlsplit

from tests.lab.pki import authority, write_pair


@dataclass
class Response:
    status: int
    location: str | None
    body: bytes

    def json(self):
        if self.status >= 300:
            raise RuntimeError(f"HTTP {self.status}: {self.body.decode()}")
        return json.loads(self.body or "null")


def tls_client(signer, certificate=None, folder=None):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(cadata=authority(signer).pem().decode())
    if certificate:
        context.load_cert_chain(*write_pair(certificate, folder))
    return context


def request(sandbox, method, url, body=None, tls=None, headers=None):
    """A dict is sent as JSON."""
    parts = urlsplit(url)
    connection = HTTPSConnection(parts.netloc, timeout=30, context=tls) if tls else HTTPConnection(parts.netloc)
    with sandbox.network(), closing(connection):
        payload = json.dumps(body).encode() if isinstance(body, dict) else body
        target = f"{parts.path}?{parts.query}".rstrip("?")
        connection.request(method, target, payload, {"Content-Type": "application/json", **(headers or {})})
        response = connection.getresponse()
        return Response(response.status, response.getheader("Location"), response.read())

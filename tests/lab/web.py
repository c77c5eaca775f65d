"""HTTP requests from the tests to a server inside a sandbox, and servers that are one function."""

import json
import ssl
import threading
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPSConnection
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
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


class Server(ThreadingTCPServer):
    """Answers each GET with the status, headers and body of respond(url, headers), until its with block ends."""

    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 256

    def __init__(self, address, respond, tls=None):
        super().__init__(address, _Handler)
        self.respond = respond
        self.tls = tls
        self.port = self.server_address[1]
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def finish_request(self, request, client_address):
        # Clients hang up, and handshakes are meant to fail.
        with suppress(OSError), self.tls.wrap_socket(request, server_side=True) if self.tls else request as stream:
            super().finish_request(stream, client_address)


class _Handler(BaseHTTPRequestHandler):
    wbufsize = -1
    disable_nagle_algorithm = True

    def do_GET(self):
        root = f"{'https' if self.server.tls else 'http'}://{self.headers['Host']}"
        status, headers, body = self.server.respond(root + self.path, self.headers)
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if self.command == "GET" else b"")

    do_HEAD = do_GET

    def log_message(self, *_):
        """A test that wants a log keeps it in its respond()."""

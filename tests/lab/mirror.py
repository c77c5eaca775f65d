"""A package mirror that logs what it is asked, and fails on demand."""

from __future__ import annotations

import ssl
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import unquote, urlsplit

# Seconds between chunks. A slow mirror is well above the 1000 bytes a second below which the libraries give up.
_PACES: dict[str | None, float] = {"slow": 0.1, "stalling": 3600}
_CHUNK = 2048


@dataclass(frozen=True)
class Tls:
    certificate: Path
    key: Path
    client_ca: Path | None = None  # If given, clients must show a certificate that it signed.

    def server_context(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate, self.key)
        if self.client_ca:
            context.verify_mode = ssl.CERT_REQUIRED
            context.load_verify_locations(self.client_ca)
        return context


@dataclass(frozen=True)
class Request:
    client: str
    repository: str
    path: str  # Within the repository.
    status: int | None  # None if it got no answer.
    size: int
    headers: dict[str, str]


class Mirror:
    """Serves from the moment that it is made until close(), or the end of a with block.

    It also answers requests that name another host, so it can play a proxy.
    """

    def __init__(self, address: str, port: int = 0, tls: Tls | None = None) -> None:
        self.requests: list[Request] = []
        self._folders: dict[str, Path] = {}
        self._faults: dict[str, str | None] = {}
        self._closed = threading.Event()
        self._server = _Server((address, port), self, tls)
        self._root = f"{'https' if tls else 'http'}://{address}:{self._server.server_address[1]}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def serve(self, name: str, folder: Path, fault: int | str | None = None) -> str:
        """Publish a folder, in place of any other of that name, and return its URL."""
        self._folders[name] = Path(folder)
        self.fault(name, fault)
        return self.url(name)

    def fault(self, name: str, fault: int | str | None) -> None:
        """Answer with an HTTP status, such as 403 or 404, or never ("silent"). None repairs it.

        All but repomd.xml can also trickle in ("slow"), or stop after the first bytes ("stalling").
        """
        self._faults[name] = str(fault) if fault else None

    def url(self, name: str) -> str:
        return f"{self._root}/{name}"

    def close(self) -> None:
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self) -> Mirror:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _answer(self, name: str, path: str) -> tuple[int | None, bytes]:
        fault = self._faults.get(name)
        if fault and fault not in _PACES:
            return (None if fault == "silent" else int(fault)), b""
        folder = self._folders.get(name)
        if folder is None or ".." in Path(path).parts or not (folder / path).is_file():
            return 404, b""
        return 200, (folder / path).read_bytes()


class _Server(ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 256

    def __init__(self, address: tuple[str, int], mirror: Mirror, tls: Tls | None) -> None:
        super().__init__(address, _Handler)
        self.mirror = mirror
        self._tls = tls.server_context() if tls else None

    def finish_request(self, request: Any, client_address: Any) -> None:
        with suppress(OSError):  # Clients hang up, and handshakes are meant to fail.
            if self._tls:
                with self._tls.wrap_socket(request, server_side=True) as secured:
                    super().finish_request(secured, client_address)
            else:
                super().finish_request(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        mirror = self.server.mirror
        name, _, path = unquote(urlsplit(self.path).path).lstrip("/").partition("/")
        path = path.lstrip("/")
        status, body = mirror._answer(name, path)
        mirror.requests.append(Request(self.client_address[0], name, path, status, len(body), dict(self.headers)))
        if status is None:
            mirror._closed.wait()
            return
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        pause = None if path.endswith("repomd.xml") else _PACES.get(mirror._faults.get(name))
        step = _CHUNK if pause else max(len(body), 1)
        for start in range(0, len(body), step):
            self.wfile.write(body[start : start + step])
            if pause and mirror._closed.wait(pause):
                return

    def log_message(self, format: str, *args: Any) -> None:
        """Mirror.requests is the log."""

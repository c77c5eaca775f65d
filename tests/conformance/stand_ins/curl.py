"""The playbooks' wait for a master's /healthz. It tries the port of one of the lab's hosts, and fetches nothing."""

import socket
from pathlib import Path
from urllib.parse import urlsplit

from .state import Refusal


def main(arguments):
    url = urlsplit(next(each for each in arguments if "://" in each))
    if url.hostname not in Path("/etc/hosts").read_text().split():
        raise Refusal(f"curl: (6) Could not resolve host: {url.hostname}")
    try:
        socket.create_connection((url.hostname, url.port or 443), timeout=10).close()
    except OSError as error:
        raise Refusal(f"curl: (7) {error}") from None
    print("ok", end="")

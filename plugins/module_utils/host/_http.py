# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Makes one GET or HEAD request, in the same way on every Python.

RHEL 7's HTTPSConnection always matches the host's name, ignores addresses in a certificate, and in early builds cannot
tunnel. So this file opens the socket itself, and uses httplib only for the protocol.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import base64
import collections
import contextlib
import importlib
import socket
import ssl
import sys

from ._probe import ProbeError

if sys.version_info[0] == 2:
    from urllib import quote, unquote, urlencode

    import httplib as http
    from urlparse import urljoin, urlsplit
else:
    import http.client as http
    from urllib.parse import quote, unquote, urlencode, urljoin, urlsplit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

__all__ = ["Response", "basic_login", "get", "http", "quote", "urlencode", "urljoin", "urlsplit"]

_MOST_BYTES = 1 << 20
_PORTS = {"http": 80, "https": 443}

# The headers' names are in lower case.
Response = collections.namedtuple("Response", ["status", "headers", "body"])


def get(url, seconds, tls, headers=None, proxy=None, match_name=False, method="GET"):
    # type: (str, float, Any, dict[str, str] | None, str | None, bool, str) -> Response
    """Raises a ProbeError of the kind timeout, tls, proxy or unreachable. ``tls`` comes from new_tls."""
    parts, headers = urlsplit(url), dict(headers or {})
    target = (parts.path or "/") + ("?" + parts.query if parts.query else "")
    try:
        address = str(parts.hostname), parts.port or _PORTS[parts.scheme]
        with contextlib.closing(http.HTTPConnection(*address)) as connection:
            connection.sock = _to_proxy(proxy, seconds) if proxy else socket.create_connection(address, seconds)
            if parts.scheme == "https":
                if proxy:
                    _tunnel(connection.sock, address, _proxy_login(proxy))
                connection.sock = tls.wrap_socket(connection.sock, server_hostname=address[0])
                if match_name and not is_issued_for(connection.sock.getpeercert(), address[0]):
                    raise ProbeError("tls", "its certificate is for another name")
            elif proxy:
                target, headers = url, dict(headers, **_proxy_login(proxy))
            connection.request(method, str(target), headers=dict(headers, Host=str(parts.netloc)))
            response = connection.getresponse()
            received = dict((name.lower(), value) for name, value in response.getheaders())
            return Response(response.status, received, response.read(_MOST_BYTES))
    except (EnvironmentError, http.HTTPException) as error:
        kind = "timeout" if "timed out" in str(error) else "tls" if isinstance(error, ssl.SSLError) else "unreachable"
        raise ProbeError(kind, "%s" % (getattr(error, "strerror", None) or error))
    except (KeyError, ValueError):
        raise ProbeError("unreachable", "its URL is not valid")


def new_tls(authority):
    # type: (Any) -> ssl.SSLContext
    tls = ssl.create_default_context(cafile=authority)
    tls.check_hostname = False  # get() matches the name itself if asked to, because Python 2.7 cannot match an address.
    return tls


def proxy_for(url, preferred):
    # type: (str, str | None) -> str | None
    # This module is slow to import, and only one probe needs it.
    urllib = importlib.import_module("urllib" if sys.version_info[0] == 2 else "urllib.request")
    parts = urlsplit(url)
    return None if urllib.proxy_bypass(parts.hostname or "") else preferred or urllib.getproxies().get(parts.scheme)


def basic_login(user, password):
    # type: (str, str) -> str
    pair = user + ":" + password
    return "Basic " + str(base64.b64encode(pair if isinstance(pair, bytes) else pair.encode("utf-8")).decode("ascii"))


def is_issued_for(certificate, host):
    # type: (dict[str, Any], str) -> bool
    """Match a host as docker's Go does: the common name counts only if the certificate has no other names."""
    names = [value.strip() for kind, value in certificate.get("subjectAltName", ()) if kind in ("DNS", "IP Address")]
    common = [value for part in certificate.get("subject", ()) for key, value in part if key == "commonName"]
    return any(name.lower() in (host, "*." + host.partition(".")[2]) for name in names or common)


def _proxy_parts(proxy):
    # type: (str) -> tuple[str, str]
    """Split a proxy into its login and its address.

    It often lacks a scheme, and its password may hold any character.
    """
    login, _at, address = proxy.split("://", 1)[-1].rpartition("@")
    return login, address


def _to_proxy(proxy, seconds):
    # type: (str, float) -> Any
    try:
        parts = urlsplit("//" + _proxy_parts(proxy)[1])
        return socket.create_connection((parts.hostname, parts.port or 80), seconds)
    except (EnvironmentError, ValueError):
        raise ProbeError("proxy", "the proxy does not answer")


def _proxy_login(proxy):
    # type: (str) -> dict[str, str]
    user, _colon, password = _proxy_parts(proxy)[0].partition(":")
    return {"Proxy-Authorization": basic_login(unquote(user), unquote(password))} if user else {}


def _tunnel(stream, address, login):
    # type: (Any, tuple[str, int], dict[str, str]) -> None
    lines = ["CONNECT %s:%d HTTP/1.1" % address, "Host: %s:%d" % address] + ["%s: %s" % pair for pair in login.items()]
    stream.sendall("\r\n".join(lines + ["", ""]).encode("ascii"))
    with contextlib.closing(stream.makefile("rb", 0)) as reply:
        if reply.readline(_MOST_BYTES).split()[1:2] != [b"200"]:
            raise ProbeError("proxy", "the proxy refuses to connect")
        while reply.readline(_MOST_BYTES).strip():
            pass

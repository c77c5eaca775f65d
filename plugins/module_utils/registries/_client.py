# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Asks one registry whether it offers an image, by version 2 of docker's registry API.

The result is one word: found, missing, denied, tls, dangling, proxy, limited, unreachable or failed. The server's own
message is dropped, because it may quote a login or a token.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import collections
import json
import re
import ssl

from ..host._files import as_bytes, dig, dig_text
from ..host._http import urlencode, urljoin, urlsplit
from ..host._probe import ProbeError
from ._docker_settings import certificates

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ..host._context import Context  # noqa: F401
    from ..host._http import Response  # noqa: F401

# These fields decide a registry's answer. The login is an Authorization header, or None.
Access = collections.namedtuple("Access", ["registry", "login", "insecure", "proxies"])
Proxies = collections.namedtuple("Proxies", ["http", "https", "exempt"])

_SECONDS_TO_WAIT = 15
_MOST_REDIRECTS = 10
_MANIFESTS = ", ".join(
    "application/vnd.docker.distribution.manifest." + kind
    for kind in ("list.v2+json", "v2+json", "v1+prettyjws", "v1+json")
)
# Go trusts any certificate that it is given, a root or not. Python names this flag only from 3.10.
_PARTIAL_CHAIN = 0x80000


class _Outcome(Exception):
    """An outcome for the whole registry. Asking again would give the same answer, take as long, or lock the account."""


class Client:
    def __init__(self, access, context):
        # type: (Access, Context) -> None
        self._access = access
        self._context = context
        self._tls = None  # type: Any
        self._root = ""
        self._challenge = ""
        self._refusal = ""
        self._outcomes = {}  # type: dict[tuple[str, str], str]

    def greeting(self):
        # type: () -> str
        """Test whether the registry answers at all. No login is sent."""
        if not (self._root or self._refusal):
            try:
                self._greet()
            except _Outcome as outcome:
                self._refusal = outcome.args[0]
        return self._refusal or "found"

    def outcome(self, repository, reference):
        # type: (str, str) -> str
        if (repository, reference) not in self._outcomes and self.greeting() == "found":
            try:
                self._outcomes[repository, reference] = self._look_up(repository, reference)
            except _Outcome as outcome:
                self._refusal = outcome.args[0]
        return self._outcomes.get((repository, reference), self._refusal)

    def _greet(self):
        # type: () -> None
        registry = self._access.registry
        address = "registry-1.docker.io" if registry == "docker.io" else registry
        self._tls = tls_for(self._context, registry, self._access.insecure)
        root = "https://%s/v2/" % address
        try:
            response = self._get(root)
        except _Outcome:
            if not self._access.insecure:
                raise
            root = "http://%s/v2/" % address
            response = self._get(root)
        self._root, self._challenge = root, response.headers.get("www-authenticate", "")

    def _look_up(self, repository, reference):
        # type: (str, str) -> str
        outcome, manifest = self._manifest(repository, reference)
        if dig(manifest, "manifests") is None:
            return outcome
        # A mirror may hold a list without the image that it names for this machine.
        digest = _digest_for(self._context.uname()[4], manifest["manifests"])
        return self._manifest(repository, digest)[0] if digest else "missing"

    def _manifest(self, repository, reference):
        # type: (str, str) -> tuple[str, Any]
        url = "%s%s/manifests/%s" % (self._root, repository, reference)
        # Docker Hub counts each GET of a manifest as a pull, and the upgrade needs those.
        method = "HEAD" if self._access.registry == "docker.io" else "GET"
        response = self._get(url, self._authorization(repository), method)
        if response.status == 401 and not self._challenge:  # Some registries ask for a login only at a repository.
            self._challenge = response.headers.get("www-authenticate", "")
            response = self._get(url, self._authorization(repository), method)
        if response.status == 401 and self._challenge.lower().startswith("basic"):
            raise _Outcome("denied")
        if method == "HEAD" and response.status == 200 and "docker-content-digest" in response.headers:
            return "found", None
        manifest = _parsed(response) if response.status == 200 else None
        if dig(manifest, "schemaVersion"):  # A proxy's own page comes with 200 too.
            return "found", manifest
        return {401: "denied", 403: "denied", 404: "missing"}.get(response.status, "failed"), None

    def _authorization(self, repository):
        # type: (str) -> str | None
        login = self._access.login  # type: str | None
        scheme, _blank, text = self._challenge.partition(" ")
        if scheme.lower() != "bearer":
            return login if scheme else None
        fields = dict((name.lower(), value) for name, value in re.findall(r'(\w+)="?((?<=")[^"]*|[^",\s]*)', text))
        realm = fields.get("realm", "")
        query = urlencode([("service", fields.get("service", "")), ("scope", "repository:%s:pull" % repository)])
        response = self._get(realm + ("&" if "?" in realm else "?") + query, login)
        if response.status == 401:
            raise _Outcome("denied")
        token = dig_text(_parsed(response), "token") or dig_text(_parsed(response), "access_token")
        return token and "Bearer " + token

    def _get(self, url, authorization=None, method="GET"):
        # type: (str, str | None, str) -> Response
        origin = urlsplit(url)[:2]
        for _hop in range(_MOST_REDIRECTS):
            headers = {"Accept": _MANIFESTS, "User-Agent": "docker/1.13.1 ocp_upgrade.checks"}
            if authorization and urlsplit(url)[:2] == origin:
                headers["Authorization"] = str(authorization)
            response = self._request(url, headers, method)
            if response.status not in (301, 302, 303, 307, 308):
                return response
            url = urljoin(url, response.headers.get("location", ""))
        raise _Outcome("failed")

    def _request(self, url, headers, method):
        # type: (str, dict[str, str], str) -> Response
        seconds = max(0.1, min(_SECONDS_TO_WAIT, self._context.seconds_left() / 4))
        proxy = proxy_for(url, self._access.proxies)
        try:
            send = self._context.head if method == "HEAD" else self._context.get
            response = send(url, seconds, self._tls, headers, proxy, match_name=not self._access.insecure)
        except ProbeError as error:
            raise _Outcome(error.kind if error.kind in ("tls", "proxy") else "unreachable")
        if response.status == 407:
            raise _Outcome("proxy")
        if response.status == 429 or re.match(r"0(;|$)", response.headers.get("ratelimit-remaining", "")):
            raise _Outcome("limited")
        if response.status >= 500:
            raise _Outcome("unreachable")
        return response


def tls_for(context, registry, insecure):
    # type: (Context, str, bool) -> Any
    authorities, clients = certificates(context, registry)
    tls = context.new_tls()
    tls.verify_mode = ssl.CERT_NONE if insecure else ssl.CERT_REQUIRED
    tls.verify_flags = _PARTIAL_CHAIN
    for path in authorities:
        if not (
            insecure or context.exists(path)
        ):  # docker reads all these files before it connects, and gives up at this one.
            raise _Outcome("dangling")
        try:
            tls.load_verify_locations(as_bytes(path))
        except EnvironmentError:  # docker also skips a file that holds no certificate.
            continue
    try:
        for certificate, key in clients[:1]:
            tls.load_cert_chain(as_bytes(certificate), as_bytes(key))
    except EnvironmentError:
        raise _Outcome("tls")
    return tls


def proxy_for(url, proxies):
    # type: (str, Proxies) -> str | None
    """Return the proxy for a URL, by the rules of the Go that built RHEL 7's docker and skopeo."""
    parts = urlsplit(url)
    host = parts.hostname or ""
    exempt = [entry.strip().lower().partition(":")[0].lstrip(".") for entry in proxies.exempt.split(",")]
    if "*" in exempt or is_loopback(host) or any(entry and ("." + host).endswith("." + entry) for entry in exempt):
        return None
    return (parts.scheme == "https" and proxies.https) or proxies.http or None


def is_loopback(host):
    # type: (str) -> bool
    return host == "localhost" or bool(re.match(r"127(\.\d+){3}$", host))


def _digest_for(machine, entries):
    # type: (str, list[Any]) -> str | None
    wanted = {"x86_64": "amd64", "aarch64": "arm64"}.get(machine, machine)
    return next((dig_text(each, "digest") for each in entries if dig(each, "platform", "architecture") == wanted), None)


def _parsed(response):
    # type: (Response) -> Any
    try:
        return json.loads(response.body.decode("utf-8"))
    except ValueError:
        return None

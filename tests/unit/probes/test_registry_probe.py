"""The registry probe against servers on loopback, on this Python and on a 2.7 that behaves as RHEL 7's."""

import json
import ssl
import subprocess
import sys
import threading
from base64 import b64encode
from contextlib import ExitStack
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

import pytest

from plugins.module_utils.host._context import Context
from plugins.module_utils.host._http import is_issued_for
from plugins.module_utils.registries import _docker_settings
from plugins.module_utils.registries._askers import _is_listed
from plugins.module_utils.registries._client import Proxies, proxy_for
from tests.lab.paths import LAB, MODULE_UTILS_BY_HAND, TOOLS
from tests.lab.pki import SITE_SIGNER, Certificate, authority, write_pair
from tests.lab.relay import _connect
from tests.lab.web import Server

PYTHON_27 = TOOLS / "python2.7/bin/python"
LOGIN = "Basic " + b64encode("me:s3cr3t/ü".encode()).decode()
IMAGE, SCHEMA_1 = (json.dumps({"schemaVersion": number}).encode() for number in (2, 1))
DIGEST = "sha256:" + "0" * 64
ARCHITECTURES = [{"digest": DIGEST, "platform": {"architecture": name}} for name in ("amd64", "arm64")]
LIST = json.dumps({"schemaVersion": 2, "manifests": ARCHITECTURES}).encode()
MANIFESTS = {"new:v1": IMAGE, "old:v1": SCHEMA_1, "list:v1": LIST, f"list:{DIGEST}": IMAGE, "hollow:v1": LIST}
MANIFESTS["portal:v1"] = b"<html>Please sign in</html>"

ASK = """
import json, sys, time
from module_utils.host import _context, _http
from module_utils.registries import _client as client, _docker_settings
_docker_settings._CERTIFICATES, registry, login, insecure, proxy, names = json.loads(sys.stdin.read())
login = login and _http.basic_login(*login)
access = client.Access(registry, login, insecure, client.Proxies(proxy, proxy, ""))
asker = client.Client(access, _context.Context("", time.time() + 600, {}))
print(json.dumps([asker.outcome(name, "v1") for name in names]))
"""


class Site:
    """A registry with a token server and a file server of its own."""

    def __init__(self, folder, stack, python):
        self.folder, self.stack, self.python = folder, stack, python
        self.requests = []

    def start(self, names=("127.0.0.1", "registry.test"), secure=True, wants_certificate=False):
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(*write_pair(Certificate("registry", SITE_SIGNER, names=names), self.folder))
        if wants_certificate:
            tls.verify_mode = ssl.CERT_REQUIRED
            tls.load_verify_locations(cadata=authority(SITE_SIGNER).pem().decode())
        servers = [Server(("127.0.0.1", 0), self._respond, tls if secure else None) for _ in range(2)]
        self.port, other = (self.stack.enter_context(server).port for server in servers)
        self.other = f"{'https' if secure else 'http'}://127.0.0.1:{other}"
        self.registry = f"127.0.0.1:{self.port}"
        return self

    def give(self, name, entry):
        (self.folder / self.registry).mkdir(exist_ok=True)
        (self.folder / self.registry / name).write_bytes(entry.pem())
        return self

    def trust(self):
        return self.give("ca.crt", authority(SITE_SIGNER))

    def ask(self, *names, login=("me", "s3cr3t/ü"), insecure=False, proxy=""):
        order = json.dumps([str(self.folder), self.registry, login, insecure, proxy, names])
        command = [self.python, "-B", "-c", MODULE_UTILS_BY_HAND + ASK]
        variables = {"PYTHONPATH": str(LAB / "rhel_python")} if self.python == PYTHON_27 else {}
        return json.loads(subprocess.check_output(command, input=order, text=True, env=variables))

    def _respond(self, url, headers):
        parts, login = urlsplit(url), headers.get("Authorization")
        self.requests.append((parts.path, login))
        name = parts.path.removeprefix("/v2/").replace("/manifests/", ":")
        if parts.path == "/token":
            return (200, {}, b'{"access_token": "t0ken"}') if login == LOGIN else (401, {}, b"")
        if parts.path == "/file":
            return 200, {}, IMAGE
        if login != "Bearer t0ken":
            return 401, {"WWW-Authenticate": f'Bearer realm="{self.other}/token",service="a, b"'}, b""
        if name in ("moved:v1", "loop:v1"):
            return 307, {"Location": f"{self.other}/file" if name == "moved:v1" else parts.path}, b""
        return (200, {}, MANIFESTS[name]) if name in MANIFESTS else (404, {}, b"")


@pytest.fixture(params=[sys.executable, PYTHON_27], ids=["3", "rhel"])
def site(request, tmp_path):
    if request.param == PYTHON_27 and not PYTHON_27.exists():
        pytest.skip("`make lab` installs Python 2.7")
    with ExitStack() as stack:
        yield Site(tmp_path, stack, request.param)


def test_each_kind_of_manifest_and_no_token_follows_a_redirect(site):
    expected = dict.fromkeys(["new", "old", "list", "moved"], "found")
    expected |= {"hollow": "missing", "absent": "missing", "portal": "failed", "loop": "failed"}
    assert site.start().trust().ask(*expected) == list(expected.values())
    assert ("/file", None) in site.requests
    assert {path for path, login in site.requests if login == LOGIN} == {"/token"}


def test_a_wrong_password_is_tried_once(site):
    assert site.start().trust().ask("new", "old", login=("me", "wrong")) == ["denied", "denied"]
    assert [path for path, _ in site.requests] == ["/v2/", "/token"]


def test_a_certificate_for_another_name_passes_only_as_insecure(site):
    site.start(names=("elsewhere.test",)).trust()
    assert site.ask("new") + site.ask("new", insecure=True) == ["tls", "found"]


def test_plain_http_gets_no_login_unless_it_is_listed_as_insecure(site):
    assert (site.start(secure=False).ask("new"), site.requests) == (["tls"], [])
    assert site.ask("new", insecure=True) == ["found"]


def test_a_client_certificate_is_shown(site):
    assert site.start(wants_certificate=True).trust().ask("new") != ["found"]
    client = Certificate("docker", SITE_SIGNER)
    assert site.give("client.cert", client).give("client.key", client.key).ask("new") == ["found"]


def test_a_proxy_with_a_login_leads_to_a_name_that_only_it_knows(site):
    class Proxy(StreamRequestHandler):
        def handle(self):
            head = b"".join(iter(self.rfile.readline, b"\r\n"))
            allowed = head.startswith(b"CONNECT registry.test:") and b64encode(b"you:p@ss/") in head
            self.wfile.write(b"HTTP/1.1 %d Well\r\nVia: test\r\n\r\n" % (200 if allowed else 407))
            if allowed:
                _connect(self.connection, ("127.0.0.1", site.port))

    site.registry = f"registry.test:{site.start().port}"
    proxy = site.stack.enter_context(ThreadingTCPServer(("127.0.0.1", 0), Proxy))
    threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
    site.stack.callback(proxy.shutdown)
    address = f"127.0.0.1:{proxy.server_address[1]}"
    assert site.trust().ask("new", proxy=f"http://you:p%40ss/@{address}/") + site.ask("new", proxy=address) == [
        "found",
        "proxy",
    ]


@pytest.mark.parametrize(
    ("exempt", "proxied"),
    [("", True), ("*", False), ("x, .example.com", False), ("example.com:443", False), ("ample.com", True)],
)
def test_no_proxy(exempt, proxied):
    assert proxy_for("https://a.example.com/", Proxies("proxy", "", exempt)) == ("proxy" if proxied else None)


@pytest.mark.parametrize(
    ("entry", "listed"), [("10.1.2.3:5000", True), ("10.1.2.3", False), ("10.0.0.0/8", True), ("10.0.0.0/16", False)]
)
def test_an_insecure_registry_is_a_name_or_a_network(entry, listed):
    assert _is_listed(Context("", 0, {}), "10.1.2.3:5000", [entry]) == listed


@pytest.mark.parametrize(("host", "fits"), [("a.example.com", True), ("a.b.example.com", False), ("common", False)])
def test_a_wildcard_stands_for_one_label(host, fits):
    certificate = {"subject": [[("commonName", "common")]], "subjectAltName": [("DNS", "*.example.com")]}
    assert is_issued_for(certificate, host) == fits


def holding(path, text):
    context = Context("", 0, {})
    context.read_bytes = {path: text.encode()}.get
    return context


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (
            "/etc/sysconfig/docker",
            "#ADD_REGISTRY='--add-registry c'\nADD_REGISTRY='--add-registry a.io --add-registry=b:1'\n"
            "OPTIONS=' --insecure-registry=10.0.0.0/8'\n",
        ),
        (
            "/etc/containers/registries.conf",
            "[registries.search]\n#registries = ['c']\nregistries = [\n 'a.io',\n \"b:1\"]\n\n"
            "[registries.insecure]\nregistries = ['10.0.0.0/8']\n[registries.block]\nregistries = []\n",
        ),
        (
            "/etc/containers/registries.conf",
            "registries:\n  - a.io\n  - b:1\n#  - c\ninsecure_registries:\n  - 10.0.0.0/8\n",
        ),
        ("/etc/containers/registries.conf", "registries: [a.io, 'b:1']\t\ninsecure_registries: [10.0.0.0/8]\n"),
        ("/etc/docker/daemon.json", '{"add-registry": ["a.io", "b:1"], "insecure-registries": ["10.0.0.0/8"]}'),
    ],
)
def test_each_form_of_dockers_settings(path, text):
    expected = {"search": ["a.io", "b:1"], "insecure": ["10.0.0.0/8"], "blocked": [], "mirrors": []}
    assert _docker_settings.registry_lists(holding(path, text)) == expected


@pytest.mark.parametrize("index", [0, 1], ids=["config.json", ".dockercfg"])
def test_each_form_of_a_login(index):
    entries = {"https://index.docker.io/v1/": {"auth": "aHVi"}, "a.io:5000": {"auth": "YQ=="}, "helped.io": {}}
    context = holding(_docker_settings.ROOTS_LOGINS[index], json.dumps(entries if index else {"auths": entries}))
    assert _docker_settings.logins(context, _docker_settings.ROOTS_LOGINS) == {
        "docker.io": "Basic aHVi",
        "a.io:5000": "Basic YQ==",
    }

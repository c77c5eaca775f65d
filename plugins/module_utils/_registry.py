# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Whether registries offer images to this host. No login is written to a file, an argument or an answer.

A registry has two askers, which can get different answers. docker goes by its own files. The installer's skopeo
shares docker's certificates and root's logins, and takes its proxy and its insecure registries from the inventory.
"""

from __future__ import absolute_import, division, print_function

__metaclass__ = type


import re
import socket
import struct
import threading
import time
from os import environ

from ._commands import find_tool
from ._docker import etcd_container
from ._docker import images as docker_images
from ._docker_settings import (
    KUBELETS_LOGINS,
    ROOTS_LOGINS,
    daemon_environment,
    logins,
    registries_with_certificates,
    registry_lists,
    registry_of,
)
from ._files import dig, dig_text
from ._http import basic_login
from ._probe import attempt
from ._registry_client import Access, Client, Proxies, is_loopback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Mapping  # noqa: F401

    from ._probe import Context  # noqa: F401

_REGISTRY = r"[A-Za-z0-9][A-Za-z0-9.-]*(?::\d{1,5})?"
_IMAGE = re.compile(r"(%s)/([a-z0-9][a-z0-9._/-]*)(?::(\w[\w.-]{0,127}))?(?:@(sha256:[0-9a-f]{64}))?$" % _REGISTRY)
_SECONDS_TO_GREET = 5


def local(request, context):
    # type: (dict[str, Any], Context) -> dict[str, Any]
    """What a host already has, and what makes its view of a registry differ from another host's."""
    askers = _Askers(request, context)
    answer = {
        "has_skopeo": find_tool("skopeo") is not None,
        "logins": sorted(askers.roots_logins),
        "kubelets_logins": sorted(askers.kubelets_logins),
        "certificates": registries_with_certificates(),
        "docker": askers.lists,
        "greetings": _greetings(askers, request["registries"], context),
        "images": attempt(docker_images, context, request["names"]),
    }  # type: dict[str, Any]
    if request["etcd"]:
        answer["etcd_container"] = attempt(etcd_container, context)
    return answer


def remote(request, context):
    # type: (dict[str, Any], Context) -> dict[str, Any]
    """Each entry of ``images`` and ``for_installer`` lists the full names that one image may have."""
    askers = _Askers(request, context)
    return {
        "outcomes": _until_found(request["images"], askers.as_docker),
        "for_installer": _until_found(request["for_installer"], askers.as_installer),
        "login_tests": askers.login_tests(request["login_tests"]) if request["login_tests"] else {},
    }


def _until_found(images, ask):
    # type: (list[list[str]], Callable[[str], str]) -> dict[str, str]
    outcomes = {}
    for names in images:
        for name in names:
            outcomes[name] = ask(name)
            if outcomes[name] == "found":
                break
    return outcomes


def _greetings(askers, registries, context):
    # type: (_Askers, list[str], Context) -> dict[str, list[str]]
    """Only one host of a kind is asked for images. This sets apart a host that a firewall or a certificate stops."""
    greetings = dict((name, ["unreachable"]) for name in registries if re.match(_REGISTRY + "$", name))

    def greet(registry):
        # type: (str) -> None
        accesses = askers.dockers_access(registry, None), askers.installers_access(registry, None)
        greetings[registry] = [askers.client(access).greeting() for access in accesses]

    # A name server that is silent heeds no timeout.
    threads = [threading.Thread(target=greet, args=(registry,)) for registry in greetings]
    deadline = time.time() + min(_SECONDS_TO_GREET, context.seconds_left() / 4)
    for thread in threads:
        thread.daemon = True
        thread.start()
    for thread in threads:
        thread.join(max(0.0, deadline - time.time()))
    return dict(greetings)


class _Askers:
    def __init__(self, request, context):
        # type: (dict[str, Any], Context) -> None
        self._request = request
        self._context = context
        self._clients = {}  # type: dict[Access, Client]
        self.lists = registry_lists()
        self.roots_logins = logins(ROOTS_LOGINS)
        self.kubelets_logins = logins(KUBELETS_LOGINS)
        variables = context.variables
        self._more_logins = list(variables.get("openshift_additional_registry_credentials") or [])
        self._given_logins = dict((_host_of(entry), _login_of(entry)) for entry in self._more_logins)
        self._own_login = _login_of(
            {"user": variables.get("oreg_auth_user") or "", "password": variables.get("oreg_auth_password")}
        )
        if self._own_login:
            self._given_logins[request["login_to"]] = self._own_login
        given = _proxies(variables, "openshift_")
        self._installers_proxies = given or _proxies(environ) or Proxies("", "", "")
        # The installer gave docker the inventory's, in whichever file this host's runtime reads.
        self._dockers_proxies = _proxies(daemon_environment()) or given or Proxies("", "", "")

    def client(self, access):
        # type: (Access) -> Client
        return self._clients.setdefault(access, Client(access, self._context))

    def dockers_access(self, registry, login):
        # type: (str, str | None) -> Access
        insecure = _is_listed(registry, self.lists["insecure"] + self._request["insecure"])
        return Access(registry, login, insecure, self._dockers_proxies)

    def installers_access(self, registry, login):
        # type: (str, str | None) -> Access
        return Access(registry, login, registry in self._request["insecure"], self._installers_proxies)

    def as_docker(self, name):
        # type: (str) -> str
        registry = name.partition("/")[0]
        for mirror in self.lists["mirrors"] if registry == "docker.io" else []:
            if self._outcome(name, self.dockers_access(mirror, None)._replace(insecure=True)) == "found":
                return "found"
        sources = (self._given_logins, self.roots_logins, self.kubelets_logins)
        held = [each[registry] for each in sources if each.get(registry)]  # type: list[str | None]
        outcomes = (self._outcome(name, self.dockers_access(registry, login)) for login in held or [None])
        return next((outcome for outcome in outcomes if outcome != "denied"), "denied")

    def as_installer(self, name):
        # type: (str) -> str
        registry = name.partition("/")[0]
        login = self._given_logins.get(registry) or self.roots_logins.get(registry)
        return self._outcome(name, self.installers_access(registry, login))

    def login_tests(self, images):
        # type: (dict[str, str]) -> dict[str, str]
        """The installer tries each login of the inventory on one image, before it stores it."""
        tests = [(self._request["login_to"], images["own"], self._own_login, False)] if images["own"] else []
        for entry in self._more_logins:
            if not _is_off(dig(entry, "test_login")):
                image = dig_text(entry, "test_image") or images["default"]
                tests.append((_host_of(entry), image, _login_of(entry), _is_off(dig(entry, "tls_verify"))))
        outcomes = {}
        for registry, image, login, insecure in [test for test in tests if test[2]]:
            name = registry + "/" + image
            outcomes[name] = self._outcome(name, Access(registry, login, insecure, self._installers_proxies))
        return outcomes

    def _outcome(self, name, access):
        # type: (str, Access) -> str
        match = _IMAGE.match(name)
        if match is None:
            return "bad_name"
        registry, repository, tag, digest = match.groups()
        if registry == "docker.io" and "/" not in repository:
            repository = "library/" + repository
        return self.client(access).outcome(repository, digest or tag or "latest")


def _host_of(entry):
    # type: (Any) -> str
    return registry_of(dig_text(entry, "host") or "")


def _login_of(entry):
    # type: (Any) -> str | None
    user, password = dig_text(entry, "user"), dig_text(entry, "password")
    return basic_login(user or "openshift", password) if password and user != "" else None


def _is_off(value):
    # type: (Any) -> bool
    return ("%s" % (value,)).lower() in ("false", "no", "off", "0")


def _proxies(variables, prefix=""):
    # type: (Mapping[str, Any], str) -> Proxies | None
    names = [prefix + name for name in ("http_proxy", "https_proxy", "no_proxy")]
    values = [variables.get(name.upper()) or variables.get(name) or "" for name in names]
    proxies = Proxies(*[",".join(value) if isinstance(value, list) else "%s" % value for value in values])
    return proxies if proxies.http or proxies.https else None


def _is_listed(registry, entries):
    # type: (str, list[str]) -> bool
    """docker takes names and networks, and never verifies its own machine."""
    host, networks = registry.partition(":")[0], [entry.split("/", 1) for entry in entries if "/" in entry]
    if registry in entries or is_loopback(host):
        return True
    try:
        return any(
            (_number(socket.gethostbyname(host)) ^ _number(base)) >> (32 - int(bits)) == 0 for base, bits in networks
        )
    except (EnvironmentError, ValueError):
        return False


def _number(address):
    # type: (str) -> int
    return int(struct.unpack("!I", socket.inet_aton(address))[0])

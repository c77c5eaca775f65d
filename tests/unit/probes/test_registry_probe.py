import json
import time
from base64 import b64decode

import pytest

from plugins.module_utils import _registry
from plugins.module_utils._commands import Output
from plugins.module_utils._probe import Context

NAMES = ["registry.example.com/a/one:v1", "registry.example.com/a/two:v1"]
VARIABLES = {
    "oreg_auth_user": "me",
    "oreg_auth_password": "s3cr3t",
    "openshift_https_proxy": "me:s3cr3t@proxy.example.com",
    "openshift_additional_registry_credentials": [{"host": "more.example.com", "user": "you", "password": 1234}],
}


@pytest.fixture
def ask(monkeypatch, tmp_path):
    def with_skopeo_saying(stderr):
        calls = []

        def run(context, command, environment, seconds):
            calls.append((command, environment))
            return Output(1 if stderr else 0, "", stderr)

        monkeypatch.setattr(_registry, "run", run)
        monkeypatch.setattr(_registry, "DOCKER_LOGINS", str(tmp_path / "absent"))
        request = {"login_to": "registry.example.com", "insecure": [], "images": [[name] for name in NAMES]}
        return _registry.remote(request, Context(str(tmp_path), time.time() + 9, VARIABLES)), calls

    return with_skopeo_saying


@pytest.mark.parametrize(
    ("stderr", "outcome", "requests"),
    [
        ("", "found", 2),
        ("Error reading manifest v1 in registry.example.com/a/one: manifest unknown: manifest unknown", "missing", 2),
        ("unable to retrieve auth token: invalid username/password", "denied", 2),
        ("pinging docker registry returned: x509: certificate signed by unknown authority", "tls", 1),
        ("dial tcp: lookup registry.example.com: no such host", "unreachable", 1),
        ("proxyconnect tcp: me:s3cr3t@proxy.example.com: connection refused", "proxy", 1),
        ("something new about s3cr3t", "failed", 2),
    ],
)
def test_only_an_outcome_is_returned_and_a_dead_registry_is_asked_once(ask, stderr, outcome, requests):
    answer, calls = ask(stderr)
    assert (answer, len(calls)) == ({"outcomes": dict.fromkeys(NAMES, outcome)}, requests)


def test_passwords_reach_skopeo_in_a_private_file_and_its_environment(ask, tmp_path):
    _, [(command, environment), _] = ask("")
    logins = json.loads((tmp_path / ".docker/config.json").read_text())["auths"]
    assert {host: b64decode(login["auth"]) for host, login in logins.items()} == {
        "registry.example.com": b"me:s3cr3t",
        "more.example.com": b"you:1234",
    }
    assert environment == {"HTTPS_PROXY": VARIABLES["openshift_https_proxy"]}
    assert "s3cr3t" not in " ".join(command)

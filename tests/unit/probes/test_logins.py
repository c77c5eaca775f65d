"""The one place that takes logins out of what enters a snapshot."""

import json
import random

import pytest

from plugins.module_utils.host._logins import without_logins
from plugins.plugin_utils.use_cases._allowed_variables import admit, admit_inventory


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("see https://u:p@h/r now", "see https://h/r now"),
        ("https://u:p@ss@h/r", "https://h/r"),
        ("https://u:p/q?r#s@h:8443/r", "https://h:8443/r"),
        ("https://u:12/34@h/r", "https://h/r"),
        ("http://u:two words@h", "http://h"),
        ("https://to/ken@h/r", "https://h/r"),
        ("https://u:p@a:2379,https://u:p@b:2379", "https://a:2379,https://b:2379"),
        ("see https://h/r?token=p now", "see https://h/r now"),
        ("u:p@h/etcd", "LOGIN@h/etcd"),
        ("--add-registry=u:p/q@h:5000", "--add-registry=LOGIN@h:5000"),
        ("u:p@h/etcd@sha256:00", "LOGIN@h/etcd@sha256:00"),
        ("proxy_password=p other=1", "proxy_password=(hidden) other=1"),
        ("[{'certfile': '/a', 'passphrase': 'p q'}", "[{'certfile': '/a', 'passphrase': (hidden)}"),
        ("-----BEGIN RSA PRIVATE KEY-----\nabc", "(hidden)"),
    ],
)
def test_a_login_goes_in_every_form(text, left):
    assert without_logins({text: [text, {"deep": text}]}) == {left: [left, {"deep": left}]}


@pytest.mark.parametrize(
    "text",
    [
        "CN=openshift-signer@1500000000",
        "alice@example.com:openshift-web-console",
        "registry.example.com:5000/ose:v3.11@sha256:00",
        "docker://registry.example.com/ose@sha256:00",
        "https://copr.example.com/results/@group/epel-7",
        "https://a.example.com:8443 was set up by alice@example.com",
        "https://[::1]:2379 for alice@example.com",
        "mailto:alice@example.com",
        "repositories[?starts_with(@, 'epel')] && site.token=='x'",
        "manage_htpasswd=false",
    ],
)
def test_what_only_looks_like_one_stays(text):
    assert without_logins(text) == text


def test_a_ticket_keeps_its_query_and_loses_its_token():
    reason = "https://tickets.example.com/?id=7&token=p"
    assert without_logins(reason, keep_queries=True) == "https://tickets.example.com/?id=7&token=(hidden)"


@pytest.mark.parametrize("piece", ["://", "a:", "://a:", " a:b", "@", "token='", "://a.b/"])
def test_a_long_text_is_searched_to_its_end(piece):
    assert without_logins(piece * 5000 + " https://u:hunter2@h").endswith("h")


def test_no_password_survives_in_a_variable_that_names_an_address():
    chance = random.Random(11)
    for _attempt in range(300):
        password = "hun" + "".join(chance.choices("/@:?#&=, '\"%\\é", k=3)) + "ter"
        variables = {
            "osm_etcd_image": f"user:{password}@host/etcd",
            "oreg_url": f"user:{password}@host/ose-${{component}}:${{version}}",
            "openshift_docker_additional_registries": ["a.example.com", f"user:{password}@host"],
            "openshift_logging_image_prefix": f"{password}@host/",
            "openshift_https_proxy": f"http://user:{password}@proxy:3128",
            "openshift_epel_rpm_url": f"https://user:{password}@host/epel.rpm",
            "openshift_master_named_certificates": [{"certfile": "/a", "passphrase": password}],
            "preflight_site_cmdb": {"logins": [{"api_key": password}]},
        }
        admitted = admit_inventory({"hosts": {"host": {"variables": variables}}}, None)["hosts"]["host"]["variables"]
        assert set(admitted) == set(variables)
        values = json.dumps(list(admitted.values()))
        assert "hun" not in values
        assert "ter" not in values


def test_an_image_with_a_login_does_not_turn_into_a_valid_name():
    assert admit({"osm_etcd_image": "token@host/etcd"}) == {"osm_etcd_image": "LOGIN@host/etcd"}

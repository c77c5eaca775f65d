"""What is quoted from a log holds no secret, and stays text."""

import json

import pytest

from plugins.plugin_utils.logs._secrets import INSTALLERS_SECRETS, without_secrets
from tests.unit.diagnosis.support import fatal, task

SECRET = "Hunter2x"


@pytest.mark.parametrize(
    "text",
    [
        "docker login -u bob -p {} registry.example.com",
        "docker --config=/root/.docker login -u bob -p'{} and more' registry.example.com",
        "['docker', 'login', '-u', 'bob', '-p', '{}']",
        "subscription-manager register --username bob --password {}",
        "['subscription-manager', '--password', u'{}']",
        "oc get nodes --token={}",
        "skopeo inspect --creds=bob:{} docker://x",
        "curl -u bob:{} https://x",
        "Cannot reach https://bob:{}@mirror.example.com/repodata",
        "http_proxy=http://bob:a/{}@proxy:3128",
        "pulling bob:{}@mirror.example.com/etcd",
        "oreg_auth_password={}",
        "rhsub_pass: {}",
        "bindPassword: '{} x'",
        '{{"clientSecret": "{}"}}',
        '{{\\"auth\\": \\"{}\\"}}',
        "{{u'bindPassword': u'{}'}}",
        "openshift_master_session_auth_secrets=['first', '{}']",
        "AWS_SECRET_ACCESS_KEY={}",
        "Authorization: Bearer {}",
        "Authorization: Basic {}",
        "htpasswd -b /etc/origin/htpasswd bob {}",
        "bob:$apr1$salt${}",
        "sent eyJhbGciOiJSUzI1NiJ9.{}.signature",
        "-----BEGIN RSA PRIVATE KEY-----\n{}\n",
        "refused Qm9vLXRoaXMtaXMt_{}-bm90LXJlYWwtYXQ",
        "login failed with password {}",
        "The token '{}' has expired",
        "rhsub_ak={}",
        "openshift_storage_glusterfs_heketi_admin_key={}",
        "Cannot fetch https://a.blob.example.com/b.vhd?sv=2018&sig={}&se=1: 403",
        "bindPassword: correct horse {}",
        "password = correct horse {}",
        "password: 'it''s {}'",
        '{{"password": "a\\" {}"}}',
        "provider:\n  bindPassword:\n    value: {}\n  kind: LDAP",
        "provider:\\n  bindPassword:\\n    value: {}\\n  kind: LDAP",
        "a joined paste with bindPassword: value: {}",
        "clientSecret: |\n  first\n\n  {}",
        "secrets:\n- authentication: {}",
        '{{"bindPassword": {{"file": "}}", "value": "{}"}}}}',
        "openshift_master_htpasswd_users={{'ann': 'x', 'bob': '{}'}}",
        "- name: HEKETI_ADMIN_KEY\n  value: {}",
        '[{{"name": "DB_PASSWORD", "value": "{}"}}]',
    ],
)
def test_a_secret_is_masked_in_every_place(diagnosed, text):
    said = text.format(SECRET)
    for log in (
        task("A", fatal(stderr=said)),
        f"1. Hosts: a\nTask: A\nMessage: {said}",
        task(said.replace("\n", "\\n")),
    ):
        assert SECRET not in json.dumps(diagnosed(log))


def test_each_secret_variable_of_the_installer_is_masked_by_its_name():
    for name in INSTALLERS_SECRETS:
        for form in ("{}={} x", "{}: {}", "{{u'{}': u'{}'}}"):
            assert SECRET not in without_secrets("got " + form.format(name, SECRET)), name


def test_what_follows_a_secret_structure_is_kept():
    assert without_secrets("a:\n  secret:\n    value: x\n  url: y") == "a:\n  secret:********\n  url: y"
    assert without_secrets('{"token": {"a": ["]"]}, "url": "y"}') == '{"token": ********, "url": "y"}'


@pytest.mark.parametrize(
    "rest",
    [
        {"invocation": {"module_args": {"password": SECRET}}},
        {"item": {"user": "bob", "password": SECRET}},
        {"invocation": {"module_args": {"content": {"bindPassword": {"value": SECRET}}}}},
        {"ansible_facts": {"rhsub_ak": SECRET}},
        {"cmd": ["docker", "login", "-p", SECRET]},
    ],
)
def test_a_secret_that_the_result_names_elsewhere_is_masked_in_its_message(diagnosed, rest):
    assert diagnosed(fatal(msg=f"bob and {SECRET} were refused", **rest))["message"] == "bob and ******** were refused"


def test_an_items_label_is_not_quoted(diagnosed):
    assert SECRET not in json.dumps(diagnosed(f'failed: [a] (item=[bob, {SECRET}]) => {{"msg": "No"}}'))


@pytest.mark.parametrize(
    "text",
    [
        "No package matching 'origin-docker-excluder-3.6.0-0.alpha.0.165.801b564*' found",
        "docker.io/openshift/origin:v3.7@sha256:" + "0a" * 32,
        'secrets "router-certs" not found',
        "sudo: a password is required",
        "Missing sudo password",
        "oreg_auth_user and oreg_auth_password must be provided",
        "Permission denied (publickey,password).",
        "/var/lib/etcd/openshift-backup-pre-upgrade-20170616131638/member/snap",
    ],
)
def test_the_rest_of_a_message_is_kept(text):
    assert without_secrets(text) == text


def test_control_characters_do_not_reach_the_terminal(diagnosed):
    diagnosis = diagnosed(task("A\x07", fatal("b\u202e", msg="\x1b]0;title\x07 {{ 1 + 1 }}")))
    assert "\\x1b]0;title\\x07 {{ 1 + 1 }}" in diagnosis["shown"]
    assert diagnosis["shown"].replace("\n", "").isprintable()

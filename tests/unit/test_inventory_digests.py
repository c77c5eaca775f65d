"""What is kept of the variables that hold structures or secrets."""

import pytest

from plugins.module_utils.config._node_settings import digests
from plugins.plugin_utils.model.inventory import _network_plugin as plugin
from plugins.plugin_utils.model.inventory._digests import (
    ALLOWED_REGISTRIES,
    DIGESTS,
    IDENTITY_PROVIDERS,
    IMAGE_POLICY,
    SESSION_SECRETS,
    digest_of_logins,
    digest_of_named_certificates,
)
from plugins.plugin_utils.model.inventory._edits import digest_of_edits
from plugins.plugin_utils.snapshot._variables import Variables

HTPASSWD = {"kind": "HTPasswdPasswordIdentityProvider"}
LOGIN = {"host": "a.test", "password": "b"}
PODS = "kubeletArguments.max-pods"


@pytest.mark.parametrize(
    ("name", "value", "usable"),
    [
        (IDENTITY_PROVIDERS, None, True),
        (IDENTITY_PROVIDERS, 1, False),
        (IDENTITY_PROVIDERS, [HTPASSWD, {"name": "a"}], False),
        (IDENTITY_PROVIDERS, ["kind"], False),
        (ALLOWED_REGISTRIES, None, True),
        (ALLOWED_REGISTRIES, ["a.test"], True),
        (ALLOWED_REGISTRIES, ["a.test", {"domainName": "b.test"}], False),
        (IMAGE_POLICY, '{"allowedRegistriesForImport": [{"domainName": "a.test"}]}', True),
        (IMAGE_POLICY, "{not JSON", False),
        (IMAGE_POLICY, {"allowedRegistriesForImport": ["a.test"]}, False),
    ],
)
def test_which_structures_the_sanity_checks_can_use(name, value, usable):
    assert DIGESTS[name](value)["usable"] is usable


def test_one_provider_that_names_its_file_is_enough():
    assert DIGESTS[IDENTITY_PROVIDERS]([HTPASSWD, HTPASSWD | {"file": "/a"}])["file_keys"] == ["file"]


@pytest.mark.parametrize(("secrets", "lengths"), [(["ab", "c"], [2, 1]), ("ab", None), (["ab", 1], None)])
def test_session_secrets_are_a_list_of_texts(secrets, lengths):
    assert DIGESTS[SESSION_SECRETS[0]](secrets) == {"lengths": lengths}


@pytest.mark.parametrize(
    ("logins", "complete"),
    [([LOGIN], True), ([], True), (1, False), ([LOGIN, {"host": "a"}], False), ([["host", "password"]], False)],
)
def test_every_additional_login_needs_a_host_and_a_password(logins, complete):
    assert digest_of_logins(logins)["complete"] is complete


def test_of_named_certificates_only_the_paths_are_kept():
    assert digest_of_named_certificates([{"cafile": "a", "passphrase": "b"}, "c"]) == [{"cafile": "a"}, {}]
    assert digest_of_named_certificates("a text") is True


@pytest.mark.parametrize("edits", [None, {}, [["key", "value"]], [{"key": PODS, "value": []}, {"key": PODS}]])
def test_edits_that_cannot_be_applied(edits):
    assert digest_of_edits(edits) is None


@pytest.mark.parametrize(
    ("edit", "values", "refused", "replaces"),
    [
        ({"value": ["40"]}, ["40"], False, True),
        ({"value": "40"}, ["40"], True, True),
        ({"value": "[ab, cd]"}, ["ab", "cd"], False, True),
        ({"value": "[ab, cd]", "value_type": "str"}, ["[ab", "cd]"], True, True),
        ({"value": "ab[0]"}, ["ab[0]"], True, True),
        ({"value": "[ab"}, ["[ab"], True, True),
        ({"value": "- ab\n- cd"}, ["ab", "cd"], False, True),
        ({"value": "~"}, [], False, True),
        ({"value": "ab", "key": PODS + "[0]"}, ["ab"], False, False),
        ({"value": "ab", "action": "append"}, ["ab"], False, False),
        ({"value": "ab", "action": "update"}, ["ab"], False, False),
        ({"value": {"max-pods": ["40"]}, "key": "kubeletArguments", "action": "update"}, ["40"], False, False),
    ],
)
def test_what_an_edit_gives_the_kubelet(edit, values, refused, replaces):
    (digest,) = digest_of_edits([{"key": PODS} | edit])
    assert digest["settings"].get(PODS, []) == digests(values)
    assert (digest["refused"], digest["replaces"]) == ([PODS] * refused, replaces)


def test_the_node_groups_have_the_clusters_plugin_unless_they_name_their_own():
    assert plugin.of_node_groups(Variables({"variables": {plugin.VARIABLE: "cni"}})) == "cni"
    assert plugin.of_node_groups(Variables({"variables": {plugin.VARIABLE: "cni", plugin.OF_NODE_GROUPS: "a"}})) == "a"

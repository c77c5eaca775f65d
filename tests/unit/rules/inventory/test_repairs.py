"""Where a finding about the inventory or its images has steps, and where it is left to a person."""

import pytest

from plugins.plugin_utils.basics._by_hand import IN_PART
from plugins.plugin_utils.judge._report import judge
from tests.conformance.case import LAST_3_11, case
from tests.lab import inventory_faults as faults
from tests.lab.addresses import REGISTRY
from tests.lab.healthy import add_host, healthy
from tests.lab.installation import MASTER_CONFIG
from tests.lab.inventory import write_inventory
from tests.simulation.repair import apply_patch, simulate_from, with_patch
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import problems, result
from tests.unit.rules.images.test_registries import mirror_that_the_components_ignore, mirror_without_the_test_image
from tests.unit.rules.inventory.test_hosts import edits_for_3_10, node_groups

MASTER = "master1.example.com"
AUDIT, POLICY = "openshift_master_audit_config", "openshift_master_image_policy_config"
PROVIDERS, LDAP_CA = "openshift_master_identity_providers", "openshift_master_ldap_ca_file"
PROVISIONING = "openshift_master_dynamic_provisioning_enabled"
PODS = "kubeletArguments.max-pods"


def snapshot_of(case, check, **variables):
    """A variable that is None is taken out."""
    case.cluster.vars = {name: value for name, value in (case.cluster.vars | variables).items() if value is not None}
    return simulate(case.cluster, **case.all_settings | {"checks": check})


def from_files(case, folder, **variables):
    case.cluster.vars |= variables
    write_inventory(case.cluster, folder / "site/hosts")
    return simulate_from(folder / "site/hosts", case.cluster, **case.all_settings)


def remedy(snapshot, check):
    row = result(judge(snapshot), check, None if check == "inventory.node_groups" else "master1")
    assert row["status"] == "fail"
    return row["remedy"]


def changes_in(snapshot, check):
    return {step["details"]["name"]: step["details"].get("value") for step in remedy(snapshot, check)["steps"]}


def changes(check, case=None, **variables):
    return changes_in(snapshot_of(case or faults.variables_for_3_11(), check, **variables), check)


@pytest.mark.parametrize(
    "case",
    [*faults.BEFORE_AN_UPGRADE, edits_for_3_10, mirror_without_the_test_image, mirror_that_the_components_ignore],
)
def test_the_patch_leaves_nothing_to_find(case, tmp_path):
    case, source = case(), tmp_path / "site/hosts"
    snapshot = from_files(case, tmp_path)
    _, report, patch = with_patch(snapshot)
    assert problems(report) == {("fail", *each) for each in case.expected}
    apply_patch(patch, source.parent)
    assert problems(judge(simulate_from(source, case.cluster, **case.all_settings))) == set()


@pytest.mark.parametrize(
    ("value", "meant"),
    [(40, ["40"]), ("40", ["40"]), ("[40]", ["40"]), ([True], ["true"]), ("cpu=1,memory=1Gi", ["cpu=1,memory=1Gi"])],
)
def test_an_argument_becomes_a_list_of_strings_and_all_else_stays(value, meant):
    others = [{"key": "networkConfig.mtu", "value": 1400}, {"key": "kubeletArguments.v", "value": "['2']"}]
    groups = node_groups({"key": PODS, "value": value}, *others)
    assert changes("inventory.node_groups", edits_for_3_10(), openshift_node_groups=groups) == {
        "openshift_node_groups": node_groups({"key": PODS, "value": meant}, *others)
    }


@pytest.mark.parametrize(
    ("edit", "more"),
    [
        ({"key": "kubeletArguments.some-token", "value": ["s3cret"]}, {}),
        ({"key": "kubeletArguments.--v", "value": ["2"]}, {}),
        ({"key": "kubeletArguments.cpu-Shares", "value": ["2"]}, {}),
        ({"key": "kubeletArguments.v", "value": 1.10}, {}),
        ({"key": "kubeletArguments.v", "value": "2", "action": "append"}, {}),
        ({"key": "kubeletArguments.v", "value": ["2"]}, {"note": "s3cret"}),
    ],
)
def test_groups_that_may_hold_a_secret_or_are_not_plain_are_not_rewritten(edit, more):
    groups = node_groups({"key": PODS, "value": 40}, edit)
    groups[1] |= more
    snapshot = snapshot_of(edits_for_3_10(), "inventory.node_groups", openshift_node_groups=groups)
    assert changes_in(snapshot, "inventory.node_groups") == {}
    assert "s3cret" not in str(snapshot)


@pytest.mark.parametrize(
    ("name", "text", "meant"),
    [
        (AUDIT, "{'enabled': true, 'auditFilePath': '/true/a'}", {"enabled": True, "auditFilePath": "/true/a"}),
        (POLICY, "{'disableScheduledImport': false, 'max': 3}", {"disableScheduledImport": False, "max": 3}),
        (AUDIT, "{'enabled': true, 'word': 's3cret'}", None),
        (AUDIT, "{'enabled': true, 'policyFile': 'https://a:s3cret@b/'}", None),
        (AUDIT, "{'enabled': true, 'policyConfiguration': {'a': 's3cret'}}", None),
        (AUDIT, "{'enabled': true, 's3cret': 1}", None),
        (AUDIT, "{'enabled': true", None),
        (AUDIT, "['enabled', true]", None),
        ("openshift_builddefaults_json", "{'enabled': true}", None),
    ],
)
def test_settings_are_rewritten_only_if_they_are_plain(name, text, meant):
    check = "inventory.structured_values"
    snapshot = snapshot_of(faults.variables_for_3_11(), check, **{AUDIT: None} | {name: text})
    assert changes_in(snapshot, check) == ({name: meant} if meant else {})
    assert "s3cret" not in str(snapshot)


def test_a_second_malformed_variable_is_left_to_a_person(tmp_path):
    check = "inventory.structured_values"
    fix = remedy(from_files(faults.variables_for_3_11(), tmp_path, openshift_additional_repos="[{"), check)
    assert (len(fix["steps"]), fix["by_hand"]) == (1, IN_PART)


@pytest.mark.parametrize(
    ("providers", "removed"),
    [
        ([{"name": "a", "kind": "OpenIDIdentityProvider"}], True),
        (
            [{"name": "a", "kind": "OpenIDIdentityProvider"}, {"name": "b", "kind": "LDAPPasswordIdentityProvider"}],
            False,
        ),
        ([{"name": "a"}], False),
        ([], False),
        (None, False),
    ],
)
def test_a_lost_ca_file_is_dropped_only_if_no_provider_can_use_it(providers, removed):
    assert (LDAP_CA in changes("inventory.authentication", **{PROVIDERS: providers})) == removed


@pytest.mark.parametrize(
    ("url", "removed"),
    [(None, True), ("registry.access.redhat.com/openshift3/ose-${component}", True), ("a.test/b-${component}", False)],
)
def test_a_user_without_a_password_is_dropped_only_for_public_images(url, removed):
    assert ("oreg_auth_user" in changes("inventory.registries", oreg_url=url)) == removed


def test_the_user_stays_if_another_host_has_its_password():
    case = faults.variables_for_3_11()
    add_host(case.cluster, "node1", ["nodes"]).vars["oreg_auth_password"] = "s3cret"
    assert changes("inventory.registries", case) == {}


@pytest.mark.parametrize(
    ("running", "given", "expected"), [(True, None, {PROVISIONING: True}), (False, None, {}), (True, False, {})]
)
def test_dynamic_provisioning_is_declared_only_where_it_is_on_and_not_unwanted(running, given, expected):
    case = faults.variables_for_3_11()
    case.cluster.host("master1").files[MASTER_CONFIG]["volumeConfig"]["dynamicProvisioningEnabled"] = running
    assert changes("inventory.storage", case, **{PROVISIONING: given}) == expected


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, {"osm_etcd_image": "quay.io/coreos/etcd:v3.2.22"}),
        ({"etcd_image": "a.test/rhel7/etcd"}, {"etcd_image": "a.test/rhel7/etcd:3.2.22"}),
        ({"osm_etcd_image": "a.test/site/etcd"}, {}),
    ],
)
def test_etcds_image_gets_the_running_version_where_the_form_of_its_tags_is_known(variables, expected):
    assert changes("inventory.etcd_image", **variables) == expected


@pytest.mark.parametrize("answer", [{}, {"version": None}, {"version": "3.2.0+git"}])
def test_etcds_image_gets_no_tag_without_a_released_version(answer):
    snapshot = snapshot_of(faults.variables_for_3_11(), "inventory.etcd_image")
    member = snapshot["hosts"][MASTER]["etcd_member"]
    del member["version"]
    member |= answer
    assert changes_in(snapshot, "inventory.etcd_image") == {}


def test_the_test_of_a_login_is_skipped_only_if_the_login_gets_other_images():
    case = mirror_without_the_test_image()
    assert changes("images.login", case) == {"oreg_test_login": False}
    case.cluster.registry.images.clear()
    assert changes("images.login", case) == {}
    assert changes("images.login", mirror_without_the_test_image(), oreg_auth_password="wrong") == {}


def test_the_test_of_a_login_stays_if_the_cluster_needs_its_image():
    case = mirror_without_the_test_image()
    case.build = "3.11.1159"
    case.cluster.registry.images.remove("openshift3/ose-pod:v3.11")
    assert changes("images.login", case) == {}


def test_a_prefix_follows_oreg_url_only_if_it_is_unset_and_the_mirror_has_the_image(tmp_path):
    case = mirror_that_the_components_ignore()
    case.cluster.registry.images.pop()
    snapshot = from_files(case, tmp_path, openshift_web_console_prefix="registry.access.redhat.com/a/")
    assert changes_in(snapshot, "images.components") == {
        "openshift_service_catalog_image_prefix": f"{REGISTRY}/openshift3/ose-"
    }
    assert remedy(snapshot, "images.components")["by_hand"] == IN_PART


@pytest.mark.parametrize("url", [None, f"{REGISTRY}/openshift3/ose-${{component}}:v3.9", "a/${component}:${version}"])
def test_no_prefix_is_made_of_an_oreg_url_of_another_form(url):
    assert changes("images.components", mirror_that_the_components_ignore(), oreg_url=url) == {}


@pytest.mark.parametrize(
    ("tag", "has_repository", "pin"),
    [("v3.10.34", True, "-3.10.34"), (None, True, "-3.10.83"), (None, False, None)],
    ids=["as the tag says", "the newest on offer", "by hand"],
)
def test_the_pin_of_the_old_release_stays_a_pin(tag, has_repository, pin):
    cluster = healthy("3.9", "3.10")
    cluster.vars |= {"openshift_pkg_version": "-3.9.31"} | ({"openshift_image_tag": tag} if tag else {})
    if not has_repository:
        cluster.host("master1").repositories.remove(cluster.target.repository_id)
    steps = result(judge(simulate(cluster, checks="inventory.versions")), "inventory.versions", None)["remedy"]["steps"]
    assert [step["details"].get("value", "removed") for step in steps] == [pin] * bool(pin)


@case(control_plane=[LAST_3_11], check="inventory.structured_values")
def audit_settings_that_are_no_json(cluster):
    cluster.vars["openshift_master_audit_config"] = "{enabled: yes"

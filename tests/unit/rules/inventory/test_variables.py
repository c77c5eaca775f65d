"""The tests that the upgrade applies to every host's variables."""

import json

import pytest

from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.reports._terminal import render
from tests.conformance.case import LAST_3_9, LAST_3_10, LAST_3_11, case
from tests.lab.healthy import add_host, add_registry, healthy, images_of_3_11
from tests.lab.installation import MASTER_CONFIG
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result

SOURCES = {"3.6": "3.5", "3.7": "3.6", "3.9": "3.7", "3.10": "3.9", "3.11": "3.10"}
UNSUPPORTED = "openshift_enable_unsupported_configurations"
PROVIDER = "openshift_cloudprovider_kind"
CONSOLE, API = "openshift_master_console_port", "openshift_master_api_port"
PROVIDERS = "openshift_master_identity_providers"
AUTH, ENCRYPTION = "openshift_master_session_auth_secrets", "openshift_master_session_encryption_secrets"
ALLOWED = "openshift_master_image_policy_allowed_registries_for_import"
POLICY, INSECURE = "openshift_master_image_policy_config", "openshift_docker_insecure_registries"
LOGINS, OVERRIDE = "openshift_additional_registry_credentials", "openshift_kubelet_name_override"
GITHUB_CA = "openshift_master_github_ca_file"
HTPASSWD = {"name": "local", "kind": "HTPasswdPasswordIdentityProvider"}
VSPHERE = {
    f"openshift_cloudprovider_vsphere_{name}": "x"
    for name in ("username", "password", "host", "datacenter", "datastore")
}
AZURE = {
    f"openshift_cloudprovider_azure_{name}": "x"
    for name in ("client_id", "client_secret", "tenant_id", "subscription_id", "resource_group", "location")
}

# The check, the first build that refuses, the last that does not, the variables, and what mends them.
REFUSALS = [
    ("network", "3.6.131", "3.6.130", {"openshift_use_dnsmasq": "false"}, {UNSUPPORTED: "true"}),
    ("network", "3.10.183", "3.11.1", {"openshift_use_dnsmasq": False}, {"openshift_use_dnsmasq": "yes"}),
    ("network", "3.7.1", "3.6.131", {"openshift_node_dnsmasq_install_network_manager_hook": 0}, {UNSUPPORTED: True}),
    ("network", "3.10.1", "3.9.103", {"openshift_use_calico": "y"}, {"openshift_use_openshift_sdn": "false"}),
    ("network", "3.10.1", "3.9.103", {"openshift_public_hostname": "a" * 64}, {"openshift_public_hostname": "a" * 63}),
    ("cloud_provider", "3.7.1", "3.6.131", {PROVIDER: "aws"}, {"openshift_clusterid": "one"}),
    ("cloud_provider", "3.9.1", "3.7.129", {PROVIDER: "vsphere"}, VSPHERE),
    ("cloud_provider", "3.10.1", "3.9.103", {PROVIDER: "azure"}, AZURE),
    ("storage", "3.7.1", "3.6.131", {"openshift_metrics_storage_kind": "dynamic"}, {PROVIDER: "gce"}),
    ("storage", "3.7.1", "3.6.131", {"openshift_hosted_x_storage_kind": "dynamic"}, {"dynamic_volumes_check": "false"}),
    ("storage", "3.10.1", "3.9.103", {"openshift_logging_storage_kind": "nfs"}, {UNSUPPORTED: "true"}),
    (
        "storage",
        "3.7.12",
        "3.7.11",
        {"openshift_hosted_registry_storage_kind": "glusterfs"},
        {"openshift_hosted_registry_storage_glusterfs_ips": ["192.0.2.1"]},
    ),
    ("storage", "3.10.183", "3.11.1", {"openshift_hosted_registry_storage_kind": "nfs"}, {UNSUPPORTED: "true"}),
    ("storage", "3.11.40", "3.11.41", {"openshift_prometheus_storage_kind": "nfs"}, {UNSUPPORTED: "true"}),
    ("network", "3.10.48", "3.10.47", {"openshift_use_nsx": True}, {"openshift_use_openshift_sdn": False}),
    ("network", "3.10.53", "3.9.103", {"openshift_hostname": "a" * 64}, {"openshift_hostname": "a"}),
    ("network", "3.11.23", "3.11.22", {OVERRIDE: "a" * 64}, {OVERRIDE: "a"}),
    ("registries", "3.11.1", "3.10.183", {LOGINS: [{"host": "a.test"}]}, {LOGINS: [{"host": "a", "password": "b"}]}),
    ("registries", "3.11.1", "3.10.183", {POLICY: {}, INSECURE: "a.test"}, {POLICY: {"disableScheduledImport": True}}),
    ("authentication", "3.11.43", "3.11.42", {GITHUB_CA: "/nonexistent/ca.crt"}, {GITHUB_CA: __file__}),
    ("control_plane", "3.9.30", "3.9.29", {"openshift_schedulable": "false"}, {"openshift_schedulable": "true"}),
    ("control_plane", "3.9.3", "3.9.2", {CONSOLE: 443}, {API: 443}),
    ("control_plane", "3.10.1", "3.9.103", {CONSOLE: 8443}, {API: 8443}),
    (
        "control_plane",
        "3.7.1",
        "3.6.131",
        {"template_service_broker_remove": "true"},
        {"template_service_broker_install": "false"},
    ),
    ("removed_variables", "3.11.24", "3.11.23", {"openshift_hosted_grafana_deploy": "true"}, {UNSUPPORTED: "on"}),
    (
        "structured_values",
        "3.11.1",
        "3.10.183",
        {"openshift_hosted_routers": "[{'a': true}]"},
        {"openshift_hosted_routers": '[{"a": true}]'},
    ),
    ("structured_values", "3.11.1", "3.9.103", {PROVIDERS: "[{'login': true}]"}, {PROVIDERS: [HTPASSWD]}),
    ("authentication", "3.10.1", "3.9.103", {AUTH: ["a" * 32]}, {ENCRYPTION: ["b" * 16]}),
    ("authentication", "3.10.1", "3.9.103", {AUTH: ["a" * 31], ENCRYPTION: ["b" * 24]}, {AUTH: ["a" * 40]}),
    ("authentication", "3.10.1", "3.9.103", {AUTH: ["a" * 32], ENCRYPTION: ["b" * 20]}, {ENCRYPTION: ["b" * 32]}),
    ("authentication", "3.11.1", "3.10.28", {PROVIDERS: '[{"login": true}]'}, {PROVIDERS: [HTPASSWD]}),
    (
        "authentication",
        "3.11.1",
        "3.10.28",
        {PROVIDERS: [HTPASSWD | {"filename": "/etc/origin/htpasswd"}]},
        {"openshift_master_manage_htpasswd": "true"},
    ),
    ("registries", "3.11.1", "3.10.183", {ALLOWED: ["docker.io"], INSECURE: "a.test:5000"}, {ALLOWED: ["*.test:443"]}),
    ("registries", "3.11.1", "3.10.183", {ALLOWED: repr('["docker.io"]')}, {ALLOWED: ["docker.io"]}),
    (
        "registries",
        "3.11.1",
        "3.10.183",
        {POLICY: {"allowedRegistriesForImport": [{"domainName": "docker.io"}]}, INSECURE: ["http://a.test/x"]},
        {POLICY: '{"maxImagesBulkImportedPerRepository": 3}'},
    ),
]
CLUSTER_REFUSALS = [
    (
        "3.11.144",
        "3.11.143",
        {"openshift_master_ca_certificate": {"certfile": "ca.crt"}},
        {"openshift_master_ca_certificate": {"certfile": "ca.crt", "keyfile": "ca.key"}},
    ),
    (
        "3.11.319",
        "3.11.318",
        {"openshift_master_named_certificates": [{"certfile": "api.crt"}]},
        {"openshift_named_certificate_omit_cafile": "false"},  # Text, and so true: upstream has no bool filter here.
    ),
]


def cluster_for(build, variables=(), **options):
    target = ".".join(build.split(".")[:2])
    cluster = healthy(SOURCES[target], target, **options)
    cluster.vars.update(variables)
    return cluster


def failing(build, variables):
    report = judged(cluster_for(build, variables), installer_version=build, checks="inventory")
    return {(status, check) for status, check, _ in problems(report) if check != "inventory.installer_bugs"}


@pytest.mark.parametrize(
    ("check", "refusing", "accepting", "variables", "mended"),
    REFUSALS + [("certificate_variables", *row) for row in CLUSTER_REFUSALS],
)
def test_what_a_build_refuses(check, refusing, accepting, variables, mended):
    assert failing(refusing, variables) == {("fail", f"inventory.{check}")}
    assert failing(refusing, variables | mended) == set()
    assert failing(accepting, variables) == set()


@pytest.mark.parametrize(
    ("name", "refusing", "accepting"),
    [
        ("openshift_master_extensions", "3.9.3", "3.7.129"),
        ("openshift_metrics_image_prefix", "3.10.1", "3.11.170"),
        ("openshift_storage_glusterfs_registry_heketi_version", "3.10.183", "3.9.103"),
        ("openshift_cockpit_deployer_prefix", "3.10.36", "3.10.35"),
        ("openshift_set_node_ip", "3.11.116", "3.11.115"),
        ("openshift_node_labels", "3.11.170", "3.10.183"),
        ("openshift_hosted_logging_deploy", "3.11.170", "3.10.183"),
        ("openshift_hosted_metrics_storage_kind", "3.11.170", "3.10.183"),
    ],
)
def test_a_removed_variable_fails_whatever_its_value(name, refusing, accepting):
    assert failing(refusing, {name: False, UNSUPPORTED: True}) == {("fail", "inventory.removed_variables")}
    assert failing(accepting, {name: False}) == set()


@pytest.mark.parametrize(
    ("deployment", "url", "status"),
    [
        ("openshift-enterprise", None, "fail"),
        ("openshift-enterprise", "mirror.test/ose-${component}:${version}", "pass"),
        ("origin", None, "pass"),
        ("origin", "registry.redhat.io/openshift3/ose-${component}:${version}", "fail"),
    ],
)
def test_red_hats_registry_needs_a_password(deployment, url, status):
    cluster = cluster_for("3.11", {"oreg_url": url} if url else {}, deployment=deployment)
    cluster.vars.pop("oreg_auth_user", None)
    cluster.vars.pop("oreg_auth_password", None)
    assert result(judged(cluster, checks="inventory.registries"), "inventory.registries", "node1")["status"] == status


@pytest.mark.parametrize("phase", ["control_plane", "nodes"])
def test_a_mirrors_user_needs_a_password(phase):
    cluster = cluster_for("3.11", {"oreg_url": "mirror.test/ose-${component}:${version}"})
    del cluster.vars["oreg_auth_password"]
    row = result(judged(cluster, phase=phase, checks="inventory.registries"), "inventory.registries", "node1")
    assert (row["status"], row["breaks"]) == ("fail", '"Create credentials for registry auth".')


@pytest.mark.parametrize(
    ("logins", "replace", "status"),
    [(0, False, "fail"), (1, False, "fail"), (2, False, "pass"), (2, True, "fail")],
)
def test_before_3_11_a_host_with_its_logins_needs_no_password(logins, replace, status):
    cluster = cluster_for("3.10", {"oreg_auth_user": "puller", "oreg_auth_credentials_replace": replace})
    for folder in ("/root", "/var/lib/origin")[:logins]:
        cluster.host("node1").files[folder + "/.docker/config.json"] = "{}"
    assert result(judged(cluster, checks="host.registry_login"), "host.registry_login", "node1")["status"] == status


@pytest.mark.parametrize(("build", "status"), [("3.9.20", "pass"), ("3.9.21", "fail")])
def test_a_scaleup_of_3_9_runs_the_sanity_checks(build, status):
    cluster = healthy("3.9", "3.9")
    cluster.vars["openshift_hosted_registry_storage_kind"] = "nfs"
    add_host(cluster, "node9", ["new_nodes"])
    report = judged(cluster, phase="scaleup", installer_version=build, checks="inventory.storage")
    assert result(report, "inventory.storage", "node9")["status"] == status


@pytest.mark.parametrize(("certificates", "status"), [(None, "fail"), (1, "pass"), (2, "fail")])
def test_a_custom_ca_is_one_certificate(tmp_path, certificates, status):
    if certificates:
        (tmp_path / "ca.crt").write_text("-----BEGIN CERTIFICATE-----\n" * certificates)
    authority = {"certfile": str(tmp_path / "ca.crt"), "keyfile": "ca.key"}
    report = judged(cluster_for("3.11", {"openshift_master_ca_certificate": authority}), checks="inventory.cert*")
    assert result(report, "inventory.certificate_variables")["status"] == status


@pytest.mark.parametrize(
    ("mode", "phase", "status"),
    [("service", "control_plane", "fail"), ("service", "nodes", "pass"), ("system", "control_plane", "pass")],
)
def test_the_masters_restart_mode(mode, phase, status):
    report = judged(cluster_for("3.9", {"openshift_rolling_restart_mode": mode}), phase=phase, checks="inventory")
    assert result(report, "inventory.control_plane", "master1")["status"] == status


def test_several_masters_need_a_shared_name():
    cluster = cluster_for("3.11", masters=3)
    del cluster.vars["openshift_master_cluster_hostname"]
    assert judged(cluster, installer_version="3.11.155", checks="inventory")["verdict"] == "blocked"
    assert judged(cluster, installer_version="3.11.154", checks="inventory")["verdict"] == "pass"


@pytest.mark.parametrize(("phase", "status"), [("control_plane", "fail"), ("nodes", "pass")])
def test_only_the_control_plane_wants_the_aci_file(phase, status):
    report = judged(cluster_for("3.11", {"openshift_use_aci": True}), phase=phase, checks="inventory.network")
    assert result(report, "inventory.network", "master1")["status"] == status


@pytest.mark.parametrize(
    ("build", "phase", "status"),
    [("3.10.183", "control_plane", "warn"), ("3.10.183", "nodes", "fail"), ("3.11.170", "control_plane", "fail")],
)
def test_a_nodes_own_variable_blocks_the_phases_that_test_that_node(build, phase, status):
    cluster = cluster_for(build)
    cluster.host("node1").vars["openshift_use_flannel"] = True
    report = judged(cluster, phase=phase, installer_version=build, checks="inventory")
    assert problems(report) == {(status, "inventory.network", "node1")}


def test_a_variable_of_a_whole_group_reads_as_one_finding():
    cluster = cluster_for("3.9", {PROVIDER: "aws"}, masters=3, nodes=20)
    lines = render(judged(cluster, phase="control_plane", checks="inventory"))
    titles = [line for line in lines if line.startswith(("FAIL", "WARN"))]
    assert titles == ["FAIL inventory.cloud_provider  master[1:3].example.com, node[1:20].example.com"]


def test_hosts_outside_the_limit_are_judged_too():
    cluster = cluster_for("3.11")
    cluster.host("node1").vars["openshift_node_labels"] = {"region": "infra"}
    report = judged(cluster, limit=["master1"], checks="inventory")
    assert problems(report) == {("fail", "inventory.removed_variables", "node1")}


def test_an_unreadable_variable_blocks_and_hides_no_other_problem():
    snapshot = simulate(cluster_for("3.10", {"openshift_use_dnsmasq": False}), checks="inventory")
    for entry in snapshot["inventory"]["hosts"].values():
        entry["unreadable"] = dict.fromkeys(["openshift_use_calico", AUTH], "its template fails")
    report = judge(snapshot)
    assert result(report, "inventory.authentication")["status"] == "unknown"
    summary = result(report, "inventory.network", "node1")["summary"]
    assert "openshift_use_dnsmasq is off" in summary
    assert "openshift_use_calico cannot be read" in summary


def test_no_secret_enters_the_snapshot():
    secret = "s3cret" * 6
    variables = {
        AUTH: [secret],
        ENCRYPTION: secret,
        PROVIDERS: [{"kind": "LDAPPasswordIdentityProvider", "bindPassword": secret}],
        "openshift_master_htpasswd_users": f"{{'admin': {secret}}}",
        "openshift_node_groups": [{"name": "a", "labels": [], "edits": [{"key": "token", "value": secret}]}],
        **dict.fromkeys([*VSPHERE, *AZURE, "oreg_auth_password", "openshift_hosted_logging_image_pull_secret"], secret),
    }
    assert "s3cret" not in json.dumps(simulate(cluster_for("3.11", variables), checks="inventory"))


@pytest.mark.parametrize(
    ("running", "named", "catalog", "status"),
    [
        ("subnet", "multitenant", True, "fail"),
        ("subnet", "multitenant", False, "pass"),
        ("multitenant", "subnet", True, "warn"),
        ("multitenant", "multitenant", True, "pass"),
    ],
)
def test_the_plugin_decides_which_projects_are_made_global(running, named, catalog, status):
    cluster, prefix = healthy("3.7", "3.9"), "redhat/openshift-ovs-"
    cluster.vars |= {"os_sdn_network_plugin_name": prefix + named, "openshift_enable_service_catalog": catalog}
    cluster.host("master1").files[MASTER_CONFIG]["networkConfig"]["networkPluginName"] = prefix + running
    assert result(judged(cluster, checks="inventory.network"), "inventory.network", "master1")["status"] == status


@pytest.mark.parametrize(
    ("target", "subdomain", "status"),
    [("3.6", None, "fail"), ("3.6", "apps.test", "pass"), ("3.9", None, "pass"), ("3.9", "", "fail")],
)
def test_metrics_need_a_subdomain(target, subdomain, status):
    cluster, check = healthy(SOURCES[target], target), "inventory.control_plane"
    cluster.vars.pop("openshift_master_default_subdomain", None)
    cluster.vars["openshift_hosted_metrics_deploy"] = "true"
    cluster.vars |= {} if subdomain is None else {"openshift_master_default_subdomain": subdomain}
    assert result(judged(cluster, checks=check), check, "master1")["status"] == status


@case(nodes=[LAST_3_11], check="inventory.network")
def two_network_plugins(cluster):
    cluster.vars |= {"openshift_use_openshift_sdn": True, "openshift_use_flannel": True}


@case(nodes=[LAST_3_9, LAST_3_11], check="inventory.network")
def dnsmasq_off(cluster):
    cluster.vars["openshift_use_dnsmasq"] = False


@case(control_plane=[LAST_3_9], check="inventory.cloud_provider")
def aws_without_a_cluster_id(cluster):
    cluster.vars["openshift_cloudprovider_kind"] = "aws"


@case(nodes=[LAST_3_10, LAST_3_11], check="inventory.storage")
def registry_on_nfs(cluster):
    cluster.vars["openshift_hosted_registry_storage_kind"] = "nfs"


@case(control_plane=[LAST_3_9], check="inventory.control_plane")
def console_on_another_port(cluster):
    cluster.vars["openshift_master_console_port"] = 443


@case(control_plane=[LAST_3_10], check="inventory.control_plane")
def unschedulable_master(cluster):
    cluster.host("master1").vars["openshift_schedulable"] = False


@case(control_plane=[LAST_3_11], check="inventory.removed_variables")
def node_labels_in_the_inventory(cluster):
    cluster.host("node1").vars["openshift_node_labels"] = {"region": "primary"}


@case(control_plane=[LAST_3_11], check="inventory.registries")
def mirror_user_without_a_password(cluster):
    add_registry(cluster, images_of_3_11()).user = None
    del cluster.vars["oreg_auth_password"]

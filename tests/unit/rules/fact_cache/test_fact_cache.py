import json

import pytest

from plugins.plugin_utils.judge._report import judge
from tests.conformance.case import LAST_3_9, LAST_3_11, case
from tests.conformance.changes import WITHIN_3_3
from tests.lab.contents import File
from tests.lab.healthy import healthy
from tests.lab.installation import FACT_FILE, MASTER_CONFIG
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result
from tests.unit.rules.fact_cache.test_keys import lost_fact_file

RECREATED = {"common": {"deployment_type": "openshift-enterprise"}, "node": {}, "master": {}}


def check(cluster, build, phase="upgrade"):
    return judged(cluster, checks="fact_cache", installer_version=build, phase=phase)


def on(host, report):
    return {f"{status} {name.removeprefix('fact_cache.')}" for status, name, each in problems(report) if each == host}


@pytest.mark.parametrize(
    "content", [None, "", '{"master": {"etcd_ho', RECREATED], ids=["absent", "empty", "cut", "part"]
)
@pytest.mark.parametrize(
    ("build", "etcd", "masters", "fails"),
    [
        ("3.3.47", "colocated", 1, True),
        ("3.3.47", "containerized", 1, True),
        ("3.3.47", "separate", 1, False),
        ("3.3.47", "embedded", 1, False),
        ("3.3.47", "separate", 3, True),  # For debug_level.
        ("3.3.48", "colocated", 1, False),
        ("3.3.49", "colocated", 3, True),
        ("3.3.50", "colocated", 3, False),
        ("3.3.58", "colocated", 3, False),
        ("3.2.42", "colocated", 1, True),
        ("3.2.43", "colocated", 3, False),
        ("3.4.18", "colocated", 1, True),
        ("3.4.23", "separate", 3, True),
        ("3.4.24", "colocated", 3, False),
        ("3.9.103", "colocated", 3, False),
    ],
)
def test_a_master_that_has_lost_its_facts(build, etcd, masters, fails, content):
    cluster = cluster_for(build, etcd=etcd, masters=masters, nodes=0)
    cluster.host("master1").files[FACT_FILE] = content
    found = on("master1", check(cluster, build))
    if fails:
        assert found == {"fail complete"}
    else:
        assert [each.split()[0] for each in found] == ([] if content is RECREATED else ["warn"])


def test_a_lost_file_does_not_matter_to_the_node_phase_or_an_rpm_node():
    cluster = cluster_for("3.3.47")
    for host in cluster.hosts:
        del host.files[FACT_FILE]
    assert problems(check(cluster, "3.3.47", "nodes")) == set()


@pytest.mark.parametrize(("build", "expected"), [("3.6.173", {"warn complete"}), ("3.7.129", set())])
def test_a_containerized_node_loses_its_settings(build, expected):
    cluster = cluster_for(build, install="containerized")
    del cluster.host("node1").files[FACT_FILE]
    assert on("node1", check(cluster, build)) == expected


@pytest.mark.parametrize(("build", "expected"), [("3.3.57", {"fail complete"}), ("3.3.58", set())])
@pytest.mark.parametrize("setting", ["port", "environment"])
def test_settings_that_would_be_reset_in_silence(build, expected, setting):
    cluster = cluster_for(build, masters=3, nodes=0)
    if setting == "port":
        cluster.host("master1").files[MASTER_CONFIG]["servingInfo"]["bindAddress"] = "0.0.0.0:443"
    else:
        cluster.host("master1").vars["openshift_master_api_env_vars"] = {"TOKEN": "secret"}
    assert on("master1", check(cluster, build)) == expected


def test_external_etcd_that_nothing_mentions_fails_even_in_fixed_builds():
    cluster = cluster_for("3.5.199")
    master = cluster.host("master1")
    master.groups.remove("etcd")
    assert on("master1", check(cluster, "3.5.199")) == set()
    del master.files[FACT_FILE]["master"]["etcd_hosts"]
    assert on("master1", check(cluster, "3.5.199")) == {"fail complete"}


@pytest.mark.parametrize(("build", "expected"), [("3.3.48", {"fail complete"}), ("3.3.49", set())])
def test_one_build_cannot_do_without_an_etcd_group(build, expected):
    assert on("master1", check(cluster_for(build, etcd="embedded"), build)) == expected


@pytest.mark.parametrize(
    ("build", "content", "expected"),
    [
        ("3.11.170", '{"node": {}}', None),
        ("3.11.170", '{\r\n"node": {}\r\n}\r\n', None),
        ("3.11.170", '{"hosted": {"edits": "{{ undefined_thing }}"}}', None),
        ("3.11.170", b"\x00\xff\xfe", "warn well_formed"),
        ("3.11.170", '\ufeff{"node": {}}', "warn well_formed"),
        ("3.9.103", "[common]\r\n; note\r\ndeployment_type = openshift-enterprise\r\n", None),
        ("3.10.183", "[common]\ndeployment_type = openshift-enterprise\n", "warn well_formed"),
        ("3.11.170", "[1, 2]", "fail well_formed"),
        ("3.11.170", '{"node": "text"}', "fail well_formed"),
        ("3.11.170", '{"node": null}', "fail well_formed"),
        ("3.11.170", File('{"node": {}}', 0o755), "fail readable"),
        ("3.11.170", '{"a":' * 100 + "1" + "}" * 100, "unknown readable"),
        ("3.11.170", "[" * 100_000, "unknown readable"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_forms_of_the_file(build, content, expected):
    cluster = cluster_for(build)
    cluster.host("node1").files[FACT_FILE] = content
    assert on("node1", check(cluster, build)) == ({expected} if expected else set())


def test_a_file_that_root_cannot_write():
    snapshot = simulate(healthy(), checks="fact_cache")
    snapshot["hosts"]["node1.example.com"]["fact_file"]["writable"] = False
    assert on("node1", judge(snapshot)) == {"fail readable"}


@pytest.mark.parametrize(
    ("signing", "encryption", "valid"),
    [
        (["s" * 32], ["e" * 16], True),
        (["s" * 32], None, False),
        ("s" * 32, "e" * 32, False),
        (["s" * 32] * 2, ["e" * 32], False),
        (["s" * 31], ["e" * 32], False),
        (["s" * 32], ["e" * 20], False),
    ],
)
def test_cached_session_secrets(signing, encryption, valid):
    cluster = cluster_for("3.9.103")
    secrets = {"session_auth_secrets": signing, "session_encryption_secrets": encryption}
    cluster.host("master1").files[FACT_FILE]["master"] = {key: value for key, value in secrets.items() if value}
    snapshot = simulate(cluster, checks="fact_cache", installer_version="3.9.103")
    assert on("master1", judge(snapshot)) == (set() if valid else {"fail well_formed"})
    assert "s" * 16 not in json.dumps(snapshot)


PROXY = {"openshift_http_proxy": "http://proxy"}


@pytest.mark.parametrize(
    ("build", "key", "value", "variables", "expected"),
    [
        ("3.7.129", "master.ha", True, {}, "fail consistent"),
        ("3.7.129", "master.ha", "False", {}, None),
        ("3.9.103", "master.ha", True, {}, None),
        ("3.9.103", "master.controllers_port", 8444, {}, None),
        ("3.9.103", "master.controllers_port", "9444", {}, "warn complete"),
        ("3.9.103", "master.sdn_cluster_network_cidr", "10.1.0.0/16", PROXY, "warn consistent"),
        ("3.9.103", "master.sdn_cluster_network_cidr", "10.1.0.0/16", {}, None),
        ("3.6.173", "common.data_dir", "/srv/origin", {}, "warn consistent"),
        ("3.6.173", "common.data_dir", "/var/lib/origin/", {}, None),
        ("3.11.116", "common.ip", "192.0.2.99", {}, "fail consistent"),
        ("3.11.115", "common.ip", "192.0.2.99", {}, None),
        ("3.5.199", "cloudprovider.kind", "gce", {}, "fail consistent"),
        ("3.4.173", "cloudprovider.kind", "gce", {}, None),
        ("3.9.103", "common.deployment_type", "origin", {}, "warn consistent"),
        ("3.7.129", "common.is_containerized", "True", {}, "warn consistent"),
        ("3.9.103", "common.portal_net", "10.0.0.0/16", {"openshift_portal_net": "172.30.0.0/16"}, "warn consistent"),
    ],
)
def test_a_stale_key(build, key, value, variables, expected):
    cluster = cluster_for(build)
    cluster.vars |= variables
    role, name = key.split(".")
    cluster.host("master1").files[FACT_FILE].setdefault(role, {})[name] = value
    assert on("master1", check(cluster, build)) == ({expected} if expected else set())


@pytest.mark.parametrize(("build", "expected"), [("3.3.50", "fail consistent"), ("3.5.199", "warn consistent")])
def test_cached_etcd_hosts_on_a_master_with_embedded_etcd(build, expected):
    cluster = cluster_for(build, etcd="embedded")
    cluster.host("master1").files[FACT_FILE]["master"]["etcd_hosts"] = ["gone.example.com"]
    assert on("master1", check(cluster, build)) == {expected}


@pytest.mark.parametrize(
    ("build", "gathering", "cached", "status"),
    [
        ("3.10.183", "smart", {}, "skipped"),
        ("3.10.183", "smart", {"nodename": "node1.example.com"}, "pass"),
        ("3.10.183", "smart", {"nodename": "node1"}, "fail"),
        ("3.10.142", "smart", {"nodename": "node1"}, "warn"),
        ("3.10.142", "smart", {"machine_id": "f" * 32}, "fail"),
        ("3.10.183", "implicit", {"machine_id": "f" * 32}, "pass"),
    ],
)
def test_the_controllers_cache(build, gathering, cached, status):
    snapshot = simulate(healthy(), checks="fact_cache", installer_version=build)
    snapshot["controller"]["gathering"] = gathering
    snapshot["inventory"]["hosts"]["node1.example.com"]["cached_facts"] = cached
    assert result(judge(snapshot), "fact_cache.controller", "node1")["status"] == status


@pytest.mark.parametrize(
    ("build", "cached", "status"),
    [
        ("3.3.57", False, "skipped"),
        ("3.3.58", False, "fail"),
        ("3.3.58", True, "pass"),
        ("3.3.64", False, "fail"),
        ("3.3.65", False, "skipped"),
    ],
)
def test_the_builds_that_need_a_default_subdomain(build, cached, status):
    cluster = healthy("3.2", "3.3")
    subdomain = cluster.vars.pop("openshift_master_default_subdomain")
    cluster.host("master1").files[FACT_FILE]["master"] |= {"default_subdomain": subdomain} if cached else {}
    report = judged(cluster, checks="fact_cache.default_subdomain", installer_version=build)
    assert result(report, "fact_cache.default_subdomain", "master1")["status"] == status


@case(control_plane=["3.3.58"], ansible="2.3", check="fact_cache.default_subdomain", **WITHIN_3_3)
def lost_fact_file_and_no_subdomain(cluster):
    lost_fact_file(cluster)
    del cluster.vars["openshift_master_default_subdomain"]


@case(nodes=[LAST_3_9], check="fact_cache.well_formed")
def fact_file_holds_a_list(cluster):
    cluster.host("node1").files[FACT_FILE] = '{"node": []}'


@case(nodes=[LAST_3_11], check="fact_cache.well_formed")
def fact_file_cut_short(cluster):
    cluster.host("node1").files[FACT_FILE] = '{"node": {'

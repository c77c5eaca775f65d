"""Single keys of openshift.fact: when one that is lost or outdated matters, and how it is mended."""

import json

import pytest

from plugins.module_utils.probes._fact_file import describe
from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.model import _fact_file as fact_file
from tests.conformance.case import LAST_3_9, LAST_3_10, case
from tests.conformance.changes import WITHIN_3_3, remove_all_excluders
from tests.lab import recorded
from tests.lab.contents import File
from tests.lab.faults import Faults, lab_fault
from tests.lab.healthy import healthy
from tests.lab.installation import FACT_FILE, MASTER_CONFIG
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import result

UNREADABLE = {"error": {"kind": "unreadable", "message": "Input/output error"}}
SHARED_NAME, NETWORK = "openshift_master_cluster_hostname", "master.sdn_cluster_network_cidr"
PROXY = {"openshift_https_proxy": "http://proxy"}


def row_of(check, build, cached=(), host="master1", phase="upgrade", variables=(), answers=(), **description):
    """``cached`` is the whole file as text, or keys to set. None removes one. ``answers`` edits the probes' answers."""
    cluster = cluster_for(build, **description)
    cluster.vars.update(variables)
    machine = cluster.host(host)
    if isinstance(cached, str):
        machine.files[FACT_FILE], cached = cached, ()
    for key, value in dict(cached).items():
        role, name = key.split(".")
        keys = machine.files[FACT_FILE].setdefault(role, {})
        keys[name] = value
        if value is None:
            del keys[name]
    snapshot = simulate(cluster, checks=f"fact_cache.{check}", installer_version=build, phase=phase)
    for path, value in dict(answers).items():
        *parents, name = path.split(".")
        answer = snapshot["hosts"][machine.name]
        for parent in parents:
            answer = answer[parent]
        answer[name] = value
    return result(judge(snapshot), f"fact_cache.{check}", host)


def keys_set(row):
    details = [step["details"] for step in row["remedy"]["steps"]]
    return {f"{each['section']}.{each['key']}": each["value"] for each in details}


PORT_443 = {"master_config.bind_address": "0.0.0.0:443"}
NO_LEVEL, ENVIRONMENT = {"master.debug_level": None}, {"openshift_master_api_env_vars": {"A": "b"}}


@pytest.mark.parametrize(
    ("build", "case", "status"),
    [
        ("3.3.49", {"masters": 2}, "pass"),
        ("3.3.49", {"masters": 2, "cached": NO_LEVEL}, "fail"),
        ("3.3.49", {"masters": 1, "cached": NO_LEVEL}, "pass"),
        (
            "3.3.49",
            {"masters": 2, "cached": NO_LEVEL, "variables": {"openshift_master_cluster_method": "pacemaker"}},
            "pass",
        ),
        ("3.3.47", {"cached": {"master.etcd_hosts": None, "master.embedded_etcd": "false"}}, "pass"),
        ("3.3.57", {"masters": 1, "answers": PORT_443}, "pass"),
        ("3.3.57", {"masters": 2, "answers": {"master_config.bind_address": None}}, "pass"),
        ("3.3.57", {"masters": 2, "variables": ENVIRONMENT, "cached": {"master.api_env_vars": {"A": "b"}}}, "pass"),
        ("3.10.183", {"cached": ""}, "pass"),
    ],
)
def test_which_keys_a_master_needs(build, case, status):
    assert row_of("complete", build, **case)["status"] == status


def test_a_lost_port_is_taken_from_the_master_and_a_lost_environment_is_not():
    row = row_of("complete", "3.3.57", masters=2, answers=PORT_443)
    assert keys_set(row) == {"master.bind_addr": "0.0.0.0", "master.api_port": "443"}
    assert keys_set(row_of("complete", "3.3.57", masters=2, answers=PORT_443, variables=ENVIRONMENT)) == {}


def test_a_key_that_the_live_configuration_lacks_comes_from_a_backup():
    row = row_of(
        "complete", "3.3.57", {"master.api_port": 443}, masters=2, answers={"master_config.bind_address": None}
    )
    assert (keys_set(row), row["remedy"]["text"].startswith("Restore")) == ({}, True)


@pytest.mark.parametrize(
    ("content", "kinds"),
    [
        ('{"common": {"hostname": "a"}}', ["set_json_key"]),
        ("[common]\nhostname = a\n", []),
        ("[unknown]\nkey = a\n", ["write_file"]),
        ("", ["write_file"]),
    ],
)
def test_json_is_edited_and_only_a_file_without_settings_is_replaced(content, kinds):
    row = row_of("complete", "3.3.49", content, masters=2, etcd="separate")
    assert [step["kind"] for step in row["remedy"]["steps"]] == kinds


@pytest.mark.parametrize(
    ("phase", "live", "status"),
    [("nodes", "4", "pass"), ("nodes", None, "pass"), ("nodes", "5", "warn"), ("control_plane", "5", "pass")],
)
def test_a_containerized_nodes_log_level(phase, live, status):
    case = {"host": "node1", "phase": phase, "answers": {"node_identity.log_level": live}, "install": "containerized"}
    assert row_of("complete", "3.6.173", {"node.debug_level": 4}, **case)["status"] == status


@pytest.mark.parametrize("readable", [True, False])
def test_the_subdomain_is_taken_from_master_config(readable):
    cluster = cluster_for("3.3.58")
    del cluster.vars["openshift_master_default_subdomain"]
    cluster.host("master1").files[MASTER_CONFIG]["routingConfig"] = {"subdomain": "apps.test"}
    snapshot = simulate(cluster, checks="fact_cache.default_subdomain", installer_version="3.3.58")
    snapshot["hosts"]["master1.example.com"] |= {} if readable else {"master_config": UNREADABLE}
    row = result(judge(snapshot), "fact_cache.default_subdomain", "master1")
    assert row["status"] == "fail"
    assert [step["details"]["value"] for step in row["remedy"]["steps"]] == ["apps.test"] * readable


OLD_ETCD, GCE = {"master.etcd_hosts": ["gone.example.com"]}, {"cloudprovider.kind": "gce"}


@pytest.mark.parametrize(
    ("build", "cached", "case"),
    [
        ("3.7.129", {"master.ha": True}, {"masters": 2}),
        ("3.7.129", OLD_ETCD, {"etcd": "embedded"}),
        ("3.5.199", OLD_ETCD, {"etcd": "embedded", "phase": "nodes"}),
        ("3.10.183", {"master.cluster_hostname": None}, {"variables": {SHARED_NAME: "api"}}),
        ("3.10.183", {"master.cluster_hostname": "api"}, {}),
        ("3.10.183", {"master.cluster_hostname": "API"}, {"variables": {SHARED_NAME: "api"}}),
        ("3.10.183", {NETWORK: "10.1.0.0/16"}, {"variables": PROXY}),
        ("3.9.103", {NETWORK: None}, {"variables": PROXY}),
        ("3.9.103", {NETWORK: "10.1.0.0/16"}, {"variables": PROXY, "answers": {"master_config.cluster_network": None}}),
        (
            "3.9.103",
            {NETWORK: "10.1.0.0/16"},
            {"variables": PROXY, "answers": {"master_config.cluster_network": "10.1.0.0/16"}},
        ),
        ("3.11.170", {"common.ip": "192.0.2.9"}, {"answers": {"node_identity.addresses": ["192.0.2.9"]}}),
        ("3.9.103", GCE, {"answers": {"node_identity.dmi.bios_vendor": "Google"}}),
        ("3.9.103", GCE, {"answers": {"node_identity.config.cloud_provider": "gce"}}),
        ("3.7.129", {"common.data_dir": "/srv/origin"}, {}),
        ("3.6.173", {"common.data_dir": "/srv/origin"}, {"answers": {"node_identity.config.volume_directory": None}}),
        ("3.7.129", {"common.is_containerized": True}, {"install": "containerized"}),
        ("3.10.183", {"common.is_containerized": True}, {}),
    ],
)
def test_a_key_that_is_current_or_unread_is_left_alone(build, cached, case):
    assert row_of("consistent", build, cached, **case)["status"] == "pass"


@pytest.mark.parametrize(
    ("build", "key", "stale", "right"),
    [
        ("3.11.170", "common.ip", "192.0.2.99", None),
        ("3.6.173", "common.data_dir", "/srv/origin", "/var/lib/origin"),
    ],
)
def test_a_nodes_outdated_key_is_corrected_or_else_removed(build, key, stale, right):
    row = row_of("consistent", build, {key: stale}, "node1")
    assert (row["status"], keys_set(row)) == ("warn", {key: right})
    assert row["remedy"]["text"].startswith("Correct" if right else "Remove")


def test_an_https_proxy_alone_makes_the_cached_network_matter():
    assert row_of("consistent", "3.9.103", {NETWORK: "10.1.0.0/16"}, variables=PROXY)["status"] == "warn"


def test_a_fact_that_the_host_cannot_give_is_not_outdated():
    snapshot = simulate(cluster_for("3.10.183"), checks="fact_cache.controller", installer_version="3.10.183")
    snapshot["controller"]["gathering"] = "smart"
    snapshot["inventory"]["hosts"]["node1.example.com"]["cached_facts"] = {"address": "192.0.2.9"}
    snapshot["hosts"]["node1.example.com"]["node_identity"]["default_address"] = None
    assert result(judge(snapshot), "fact_cache.controller", "node1")["status"] == "pass"


def fix_for(content):
    live = {"node": {"debug_level": "4"}, "common": {"deployment_type": "origin"}}
    (finding,) = fact_file.problems(describe(content.encode()), lambda builds: (3, 9, 103) in builds, lambda: live)
    return finding.fix


@pytest.mark.parametrize(("content", "kind"), [("\ufeff{}", "ReplaceText"), ("{", "WriteFile"), ("[]", "WriteFile")])
def test_a_file_with_a_byte_order_mark_is_kept_and_any_other_is_rebuilt(content, kind):
    (step,) = fix_for(content).steps
    assert type(step).__name__ == kind


def test_a_rebuilt_file_has_its_keys_in_order():
    assert list(json.loads(fix_for("{").steps[0].content)) == ["common", "node"]


@pytest.mark.parametrize(("content", "by_hand"), [('{"node": 1}', False), ('{"node": 1, "Odd Name": 1}', True)])
def test_only_a_role_that_can_be_named_is_rebuilt(content, by_hand):
    fix = fix_for(content)
    assert [(step.section, step.value) for step in fix.steps] == [("node", {"debug_level": "4"})]
    assert bool(fix.by_hand) == by_hand


@pytest.mark.parametrize(
    ("signing", "encryption", "words"),
    [
        ([32, 33, 64], [16, 24, 32], None),
        (None, [32], "not lists"),
        ([32], None, "not lists"),
        ([32, 31], [32, 32], "authentication secret"),
        ([32, 32], [32, 25], "encryption secret"),
    ],
)
def test_one_bad_session_secret_is_enough(signing, encryption, words):
    fault = fact_file.session_secrets_fault({"session_auth_secrets": signing, "session_encryption_secrets": encryption})
    assert words in fault if words else fault is None


@case(control_plane=["3.3.47"], ansible="2.3", check="fact_cache.complete", **WITHIN_3_3)
def lost_fact_file(cluster):
    remove_all_excluders(cluster)
    cluster.host("master1").files[FACT_FILE] = None


@case(nodes=[LAST_3_10], check="fact_cache.complete")
def fact_file_lost(cluster):
    cluster.host("node1").files[FACT_FILE] = None


@case(nodes=[LAST_3_9], check="fact_cache.readable")
def fact_file_executable(cluster):
    files = cluster.host("node1").files
    files[FACT_FILE] = File(files[FACT_FILE], 0o755)


@case(control_plane=["3.5.48"], check="fact_cache.consistent", ansible="2.3")
def fact_file_remembers_several_masters(cluster):
    cluster.host("master1").files[FACT_FILE]["master"]["ha"] = True


@lab_fault
def pacemaker_long_gone():
    cluster = healthy("3.2", "3.3", masters=2, nodes=0)
    master = cluster.host("master1")
    master.files[FACT_FILE]["master"]["cluster_method"] = "pacemaker"
    master.files["/usr/bin/systemctl"] = recorded.systemctl(stopped=["pacemaker"])
    return Faults(cluster, "3.3.29", {"fact_cache.pacemaker": "master1"}, {"checks": "fact_cache.pacemaker"})

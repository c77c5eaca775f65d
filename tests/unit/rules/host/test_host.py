import json
from datetime import timedelta

import pytest

from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.snapshot._document import TIME_FORMAT, time_of
from tests.conformance.case import LAST_3_10, case
from tests.lab.healthy import healthy
from tests.lab.installation import MASTER_CONFIG
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result

SYSCONFIG = "/etc/sysconfig/atomic-openshift-master-api"
MIN_DISK = "openshift_check_min_host_disk_gb"


def found(cluster, **settings):
    return problems(judged(cluster, checks="host", **settings))


def answers_of(snapshot, name):
    return snapshot["hosts"][f"{name}.example.com"]


@pytest.mark.parametrize(
    ("name", "free", "setting", "blocks"),
    [
        ("master1", 9, None, True),
        ("node1", 9, None, False),
        ("node1", 4, None, True),
        ("master1", 9, "8", False),
        ("node1", 9, 20, True),
        ("master1", 9, {"/var": {"oo_masters_to_config": 5}}, False),
        ("node1", 9, {"/tmp": {"nodes": 12}}, True),
    ],
)
def test_disk_by_role_and_override(name, free, setting, blocks):
    cluster = healthy()
    cluster.host(name).disk_gb = free
    cluster.vars |= {MIN_DISK: setting} if setting else {}
    assert found(cluster) == ({("fail", "host.disk", name)} if blocks else set())


def test_a_threshold_with_a_unit_is_named():
    cluster = healthy()
    cluster.vars[MIN_DISK] = "10GB"
    assert result(judged(cluster), "host.disk", "node1")["summary"] == f"{MIN_DISK} is not a number."


@pytest.mark.parametrize(
    ("step", "phase", "status"),
    [
        (("3.4", "3.5"), "upgrade", "warn"),
        (("3.5", "3.6"), "upgrade", "fail"),
        (("3.5", "3.6"), "nodes", "warn"),
        (("3.6", "3.7"), "control_plane", "fail"),
        (("3.7", "3.9"), "control_plane", "warn"),
        (("3.10", "3.11"), "nodes", "fail"),
    ],
)
def test_a_small_node_blocks_only_where_upstream_checks_it(step, phase, status):
    cluster = healthy(*step, control_plane_done=phase == "nodes")
    cluster.host("node1").memory_gb = 6
    assert found(cluster, phase=phase) == {(status, "host.memory", "node1")}


@pytest.mark.parametrize(
    ("memory", "variables", "status"),
    [
        (15, {}, "pass"),
        (14, {}, "fail"),
        (4, {"openshift_check_min_host_memory_gb": "4"}, "pass"),
        (4, {"openshift_disable_check": "disk_availability, memory_availability"}, "waived"),
    ],
)
def test_a_masters_memory(memory, variables, status):
    cluster = healthy()
    cluster.host("master1").memory_gb = memory
    cluster.vars |= variables
    assert result(judged(cluster, checks="host"), "host.memory", "master1")["status"] == status


@pytest.mark.parametrize(
    ("kernel", "build", "status"),
    [
        ("3.10.0-957.21.3.el7.x86_64", "3.11.170", "fail"),
        ("3.10.0-957.21.3.el7.x86_64", "3.11.117", "skipped"),
        ("3.10.0-1062.el7.x86_64", "3.11.170", "pass"),
    ],
)
def test_kernel(kernel, build, status):
    snapshot = simulate(healthy("3.10", "3.11"), checks="host", installer_version=build)
    answers_of(snapshot, "node1")["resources"]["kernel"] = kernel
    assert result(judge(snapshot), "host.kernel", "node1")["status"] == status


def with_states(snapshot, name, *failed):
    units = ["docker", "container-engine", "crio", "NetworkManager"]
    units += ["atomic-openshift" + part for part in ("-node", "-master", "-master-api", "-master-controllers")]
    answers_of(snapshot, name)["services"] = {unit: "failed" if unit in failed else "active" for unit in units}
    return snapshot


@pytest.mark.parametrize(
    ("step", "failed", "status"),
    [
        (("3.9", "3.10"), "docker", "fail"),
        (("3.9", "3.10"), "crio", "pass"),
        (("3.9", "3.10"), "atomic-openshift-master-controllers", "warn"),
        (("3.9", "3.10"), "atomic-openshift-master", "pass"),
        (("3.4", "3.5"), "atomic-openshift-master", "warn"),
        (("3.10", "3.11"), "atomic-openshift-master-api", "pass"),
    ],
)
def test_only_the_services_of_this_layout_must_run(step, failed, status):
    snapshot = with_states(simulate(healthy(*step), checks="host"), "master1", failed)
    assert result(judge(snapshot), "host.services", "master1")["status"] == status


def test_a_stopped_node_service_and_its_node_are_one_finding():
    cluster = healthy()
    cluster.host("node1").node.ready = False
    report = judge(with_states(simulate(cluster), "node1", "atomic-openshift-node"))
    assert problems(report) == {("fail", "cluster.node_ready", "node1")}
    assert "atomic-openshift-node is failed" in json.dumps(result(report, "cluster.node_ready", "node1"))


@pytest.mark.parametrize(
    ("storage", "variables", "status"),
    [
        ({}, {}, "pass"),
        ({"loopback": True}, {}, "warn"),
        ({"lacks_d_type": True}, {}, "warn"),
        ({"used_percent": {"data": 95}}, {}, "warn"),
        ({"used_percent": {"data": 95}}, {"max_thinpool_data_usage_percent": 97}, "pass"),
    ],
)
def test_docker_storage(storage, variables, status):
    cluster = healthy()
    cluster.vars |= variables
    snapshot = simulate(cluster, checks="host")
    sound = {"driver": "devicemapper", "loopback": False, "lacks_d_type": False, "used_percent": {"data": 40}}
    answers_of(snapshot, "node1")["docker_storage"] = sound | storage
    assert result(judge(snapshot), "host.docker_storage", "node1")["status"] == status


@pytest.mark.parametrize("nodes", [1, 4])
@pytest.mark.parametrize("skew", [-90, 90])
def test_the_host_with_the_odd_clock_is_named(nodes, skew):
    snapshot = simulate(healthy(nodes=nodes), checks="host")
    answers_of(snapshot, "node1")["platform"]["clock"] += skew
    assert problems(judge(snapshot)) == {("warn", "host.clock", "node1")}


@pytest.mark.parametrize(("days_left", "controller"), [(-1, "behind"), (200, "ahead")])
def test_a_controller_that_is_a_year_off_is_named_and_certificates_go_by_the_hosts(days_left, controller):
    cluster = healthy("3.7", "3.9")
    cluster.host("master1").files["/etc/origin/master/master.server.crt"].days = days_left
    snapshot = simulate(cluster, checks="host.clock,certificates", installer_version="3.9.103")
    right = problems(judge(snapshot))
    year = timedelta(days=365 if controller == "ahead" else -365)
    snapshot["taken_at"] = (time_of(snapshot) + year).strftime(TIME_FORMAT)
    for answers in snapshot["hosts"].values():
        answers["visit"] = {name: moment + year.total_seconds() for name, moment in answers["visit"].items()}
    report = judge(snapshot)
    assert problems(report) == right | {("warn", "host.clock", None)}
    assert report["verdict"] == ("blocked" if days_left < 0 else "pass")
    assert result(report, "host.clock")["evidence"]["found"] == f"about 365 days {controller}"


def test_neither_a_slow_host_nor_the_controllers_clock_is_skew():
    snapshot = simulate(healthy(nodes=3), checks="host")
    for answers in snapshot["hosts"].values():
        answers["platform"]["clock"] += 3600
    slow = answers_of(snapshot, "node1")
    slow["platform"]["clock"] += 80
    slow["visit"]["ended"] += 100
    assert problems(judge(snapshot)) == set()


@pytest.mark.parametrize(
    ("lines", "build", "status"),
    [
        ("# Proxy configuration\n", "3.10.27", "warn"),
        ("# Proxy configuration\n", "3.10.28", "pass"),
        ("# Proxy configuration\n", None, "pass"),
        ("NO_PROXY=a,\\\n  b.example.com\n", "3.10.27", "pass"),
        ("NO_PROXY=a,\\\nb.example.com\n", "3.10.183", "fail"),
        ("NO_PROXY=a,\\\nb.example.com\n", "3.10.26", "skipped"),
    ],
)
def test_the_sysconfig_migration(lines, build, status):
    cluster = healthy()
    cluster.host("master1").files[SYSCONFIG] = "OPTIONS=--loglevel=2\n" + lines
    report = judged(cluster, checks="host", installer_version=build)
    assert result(report, "host.master_sysconfig", "master1")["status"] == status


@pytest.mark.parametrize(
    ("settings", "build", "blocks"),
    [
        ({"auditConfig": {"auditFilePath": "/var/log/audit-ocp.log"}}, "3.10.183", True),
        ({"auditConfig": {"auditFilePath": "/var/log/origin/audit.log"}}, "3.10.183", False),
        ({"auditConfig": {"auditFilePath": "/var/log/origin/audit.log"}}, "3.10.87", True),
        ({"auditConfig": {"policyConfiguration": {"rules": [{"nonResourceURLs": ["/api*"]}]}}}, "3.10.183", False),
        ({"oauthConfig": {"identityProviders": [{"provider": {"file": "/etc/htpasswd"}}]}}, "3.10.183", False),
        ({"projectConfig": {"template": "../project.yaml"}}, "3.10.183", True),
    ],
)
def test_paths_that_static_pods_cannot_see(settings, build, blocks):
    cluster = healthy()
    cluster.host("master1").files[MASTER_CONFIG] |= settings
    report = judged(cluster, checks="host.master_paths", installer_version=build)
    assert problems(report) == ({("fail", "host.master_paths", "master1")} if blocks else set())


def test_a_secret_that_looks_like_a_path_stays_on_the_host():
    cluster = healthy()
    cluster.host("master1").files[MASTER_CONFIG]["webhook"] = {"token": "/s3cr3t/base64"}
    snapshot = simulate(cluster)
    assert result(judge(snapshot), "host.master_paths", "master1")["evidence"]["settings"] == ["webhook.token"]
    assert "s3cr3t" not in json.dumps(snapshot)


@pytest.mark.parametrize(("build", "folder"), [("3.10.87", "/var/lib/origin"), ("3.10.88", "/var/log/origin")])
def test_a_log_is_sent_to_a_folder_that_the_build_mounts(build, folder):
    cluster = healthy(nodes=0)
    cluster.host("master1").files[MASTER_CONFIG]["auditConfig"] = {"auditFilePath": "/var/log/audit.log"}
    report = judged(cluster, checks="host.master_paths", installer_version=build)
    assert f"a log to {folder}." in result(report, "host.master_paths", "master1")["remedy"]["text"]


@case(control_plane=[LAST_3_10], check="host.master_sysconfig")
def shell_command_among_the_settings(cluster):
    cluster.host("master1").files["/etc/sysconfig/atomic-openshift-master-api"] += "ulimit -n 65536\n"


@case(control_plane=[LAST_3_10], check="host.master_paths")
def audit_log_outside_the_pod(cluster):
    cluster.host("master1").files[MASTER_CONFIG]["auditConfig"] = {"auditFilePath": "/var/log/audit-ocp.log"}

"""What the upgrade will do to the workloads, and causes that must be named, on one cluster."""

import pytest
import yaml

from tests.lab import backups, recorded
from tests.lab.contents import File
from tests.lab.healthy import healthy
from tests.lab.installation import MASTER_CONFIG
from tests.lab.live import running
from tests.lab.openshift_apis import find
from tests.lab.workloads import application_pod, platform_pods
from tests.simulation.verdict import problems, result

SECRET = "hunter2"
PLAYBOOK = "ocp_upgrade.checks.before_upgrade"
BUILD = {"preflight_installer_version": "3.10.183"}
CUSTOM = [
    {"id": "file", "hosts": "masters", "files": "/backup", "assert": 'files."/backup".age_hours < `24`'},
    {"id": "service", "hosts": "node1*", "services": "puppet", "assert": "services.puppet != 'active'"},
    {"id": "count", "objects": {"n": {"kind": "pods", "namespace": "shop"}}, "assert": "objects.n == `0`"},
    {"id": "typo", "objects": {"n": {"kind": "pots"}}, "assert": "objects.n == `0`"},
]


@pytest.fixture(scope="module")
def live():
    cluster = healthy("3.9", "3.10", nodes=3)
    master, one, two, three = cluster.hosts
    two.python = "2.7"
    for node in (one, two, three):
        node.node.labels["zone"] = "east"
    cluster.api_objects += [
        *platform_pods(cluster),
        application_pod("bare", one, owner=None),
        application_pod("db", one, empty_dir={}, memory="20Gi", selector={"zone": "east"}),
        application_pod("web", two, memory="20Gi", selector={"zone": "east"}),
    ]
    find(cluster, "DeploymentConfig", "router")["spec"]["replicas"] = 1
    master.files["/backup/etcd.db"] = File(backups.snapshot(), hours_old=100)
    master.files["/backup/origin.tgz"] = File(backups.configuration(), hours_old=30)
    master.vars["openshift_rolling_restart_mode"] = "system"
    one.files["/usr/bin/systemctl"] = recorded.systemctl()
    one.files["/etc/sysconfig/atomic-openshift-node"] += "PADDED=a" + " " * 100_000 + "b\n"
    three.vars["openshift_node_upgrade_pre_hook"] = "/root/gone.yml"
    cluster.vars |= {
        "osm_etcd_image": f"user:{SECRET}@registry.example.com/etcd",
        "openshift_docker_additional_registries": f"user:{SECRET}@registry.example.com",
        "openshift_epel_rpm_url": f"https://user:{SECRET}/x@mirror.example.com/epel.rpm",
        "openshift_master_named_certificates": [{"certfile": "/a", "cafile": "/b", "passphrase": SECRET}],
    }
    with running(cluster) as booted:
        yield booted


@pytest.fixture(scope="module")
def run(live):
    variables = {
        "openshift_upgrade_nodes_serial": 2,
        "preflight_etcd_backup_path": "/backup/etcd*",
        "preflight_config_backup_path": "/backup/origin.tgz",
        "preflight_custom_checks": [each | {"message": "No."} for each in CUSTOM],
        "preflight_waivers": [{"check": "images", "reason": f"https://user:{SECRET}@tickets.example.com/?id=7"}],
    }
    return live.playbook(PLAYBOOK, extra_vars=BUILD | variables)


def test_the_change_summary(run):
    assert run.report["change_summary"]["drains"] == [["node1.example.com", "node2.example.com"], ["node3.example.com"]]
    master = run.report["change_summary"]["hosts"][0]
    assert (master["from"][:4], master["to"][:5], master["reboots"]) == ("3.9.", "3.10.", True)
    assert "  It drains 3 nodes, up to 2 at a time: node[1:2].example.com, then node3.example.com\n" in run.output


@pytest.mark.parametrize(
    ("status", "check", "host", "found"),
    [
        ("warn", "cluster.unmanaged_pods", "node1", "shop/bare"),
        ("warn", "cluster.local_data", "node1", "shop/db"),
        ("warn", "cluster.room_for_pods", None, "need room for 40960 MiB, and there is room for 32768"),
        ("warn", "cluster.hosted_replicas", None, "default/router"),
        ("fail", "etcd.recent_backup", None, "/backup/etcd.db, 4 days old"),
        ("fail", "host.config_backup", "master1", "/backup/origin.tgz, 30 hours old"),
        ("fail", "inventory.controller_files", "node3", "/root/gone.yml"),
        ("fail", "custom.file", "master1", '"age_hours": 30.'),
        ("fail", "custom.service", "node1", '"puppet": "active"'),
        ("fail", "custom.count", None, '"n": 3'),
        ("unknown", "custom.typo", None, 'resource type "pots"'),
    ],
)
def test_each_is_found_where_it_is_and_nowhere_else(run, status, check, host, found):
    assert {each for each in problems(run.report) if each[1] == check} == {(status, check, host)}
    row = result(run.report, check, host)
    assert found in " ".join(map(str, [row["summary"], *row["evidence"].values()]))


def test_no_login_enters_a_file(run):
    assert [path.name for path in run.report_dir.iterdir() if SECRET in path.read_text()] == []
    assert SECRET not in run.output
    assert run.report["waivers"][0]["reason"] == "https://tickets.example.com/?id=7"


def test_causes_are_named(live, run):
    master = live.cluster.host("master1")
    master.files[MASTER_CONFIG] = yaml.safe_dump(master.files[MASTER_CONFIG]).replace(
        "MasterConfig\n", "MasterConfig\t\n"
    )
    live.refresh()
    live.on_host("node1", "mount -t tmpfs -o ro none /var/tmp").checked()
    live.on_host("node2", "mount -t tmpfs -o size=4k none /var/tmp; head -c 4096 /dev/zero > /var/tmp/full").checked()
    live.on_host("node3", "mount -t tmpfs -o size=4k none /var/tmp").checked()
    variables = {"openshift_upgrade_nodes_label": "zone=(", "preflight_checks": "topology,excluders,host.yaml_tabs"}

    report = live.playbook(PLAYBOOK, extra_vars=BUILD | variables).report

    assert result(report, "topology.reachable", "node1")["evidence"]["found"] == "/var/tmp is read-only"
    assert result(report, "topology.reachable", "node2")["evidence"]["found"] == "/var/tmp is full"
    assert "because /var/tmp is full" in result(report, "excluders.repositories", "node3")["summary"]
    assert "Correct the label selector" in result(report, "topology.selection")["remedy"]["text"]
    assert result(report, "host.yaml_tabs", "master1")["status"] == "fail"

"""The run on an ordinary day: no target, no installer, and no word of an upgrade."""

import re

import pytest

from plugins.plugin_utils.judge._catalogue import CHECKS
from plugins.plugin_utils.judge._health import SHARED
from plugins.plugin_utils.reports import _terminal as terminal
from tests.lab.healthy import healthy, upgrade
from tests.lab.openshift_apis import find
from tests.lab.system_tools import give_system_tools, stop
from tests.lab.workloads import aggregated_api, budgeted_pod, glusterfs_pod
from tests.simulation.stored import anywhere, read, replayed, store, validate
from tests.simulation.verdict import judged, problems

OF_A_WINDOW = re.compile(r"(?i).{0,60}((?<![_-])upgrad|drain|\btarget\b|this phase|window|this build).{0,30}")


def health(cluster, **settings):
    return judged(cluster, phase="health", **{"target": None, **settings})


def words_of_a_window(report):
    texts = [*terminal.render(report), terminal.why_stopped(report, None), *report["checks"].values()]
    texts += [str(value) for row in report["results"] for value in row.values()]
    return {match.group() for text in texts for match in OF_A_WINDOW.finditer(text)}


@pytest.mark.parametrize(
    "cluster",
    [
        lambda: healthy("3.2", "3.3", etcd="embedded"),
        lambda: healthy("3.5", "3.6", "origin", install="atomic"),
        lambda: healthy("3.7", "3.9", masters=3, etcd="separate", installed="3.4"),
        lambda: healthy("3.11", "3.11"),
    ],
)
def test_a_sound_cluster_of_any_release_passes_whatever_would_stop_its_upgrade(cluster):
    cluster = cluster()
    cluster.api_objects += budgeted_pod("db", cluster.host("node1"))
    cluster.target_repository.fault = 403
    cluster.vars["openshift_release"] = "v4.1"
    report = health(cluster)
    assert (problems(report), report["complete"], report["assumptions"]) == (set(), True, [])
    assert (report["target"], report["installer_version"], report["change_summary"]) == (None, None, None)
    assert terminal.headline(report).startswith(f"PRE-FLIGHT PASSED  health, 3.{cluster.source.minor}, ")
    assert words_of_a_window(report) == set()


@pytest.fixture
def sick():
    cluster = healthy("3.9", "3.10", masters=3, nodes=4)
    _, second, third, *nodes = cluster.hosts
    second.etcd_down = third.api_down = nodes[0].down = True
    second.files["/etc/origin/master/master.server.crt"].days = 9
    third.files["/etc/origin/master/master.kubelet-client.crt"] = None
    give_system_tools(nodes[1])
    stop(nodes[1], "atomic-openshift-node")
    nodes[1].node.ready, nodes[2].node, nodes[3].disk_gb = False, None, 2
    nodes[3].groups.append("glusterfs")
    upgrade(cluster, nodes[3])
    cluster.api_objects += [aggregated_api("metrics.k8s.io", "metrics"), glusterfs_pod(nodes[3], ready=False)]
    find(cluster, "DeploymentConfig", "router")["status"]["availableReplicas"] = 1
    return cluster


def test_a_sick_cluster_is_told_what_is_wrong_today(sick):
    report = health(sick)
    assert problems(report) == {
        ("unknown", "topology.reachable", "node1"),
        ("fail", "etcd.health", "master2"),
        ("fail", "cluster.master_api", "master3"),
        ("fail", "cluster.node_ready", "node2"),
        ("fail", "node_name.registered", "node3"),
        ("fail", "cluster.aggregated_apis", None),
        ("fail", "cluster.glusterfs", None),
        ("warn", "cluster.hosted_available", None),
        ("warn", "cluster.one_version", None),
        ("warn", "certificates.in_date", "master2"),
        ("warn", "certificates.readable", "master3"),
        ("warn", "host.disk", "node4"),
    }
    assert words_of_a_window(report) == set()
    assert terminal.why_stopped(report, None).startswith("The cluster is not healthy: ")
    first = "The first certificate to expire is /etc/origin/master/master.server.crt on master2.example.com, on "
    assert any(re.fullmatch(first + r"[\d-]{10}, in [89] days\.", line) for line in terminal.render(report))


def test_it_writes_the_same_reports_and_replays(sick, tmp_path):
    folder = store(sick, tmp_path / "night", phase="health", target=None)
    validate(folder)
    page = (folder / "report.html").read_text()
    assert "The first certificate to expire" in page
    assert OF_A_WINDOW.findall(re.sub(r"(?s)<(script|style).*?</\1>", "", page)) == []
    again = replayed(folder, tmp_path / "again", baseline=str(folder))
    assert anywhere(again["results"]) == anywhere(read(folder)["results"])
    assert (again["first_expiry"], again["diff"]["new"], again["changes"]) == (read(folder)["first_expiry"], [], [])


def test_a_target_in_the_inventory_changes_nothing(sick):
    assert problems(health(sick, target="3.4", installer_version="3.4.67")) == problems(health(sick))


def test_the_checks_that_it_shares_exist():
    assert set(SHARED) <= {check.id for check in CHECKS}

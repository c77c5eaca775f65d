"""The change summary: versions, restarts and the order of drains."""

from types import SimpleNamespace

import pytest
from ansible.executor.playbook_executor import PlaybookExecutor
from ansible.utils.helpers import pct_to_int

from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.model._change_summary import change_summary
from plugins.plugin_utils.model._upgrade import upgrade_of
from plugins.plugin_utils.model.nodes._drains import MASTERS_SERIAL, SERIAL, batches_as_meant, in_batches
from plugins.plugin_utils.reports._change_lines import change_lines, versions_in_words
from plugins.plugin_utils.reports._terminal import render
from tests.lab.healthy import healthy
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, judged_with, result


def by_host(report):
    return {name: entry for entry in report["change_summary"]["hosts"] for name in entry["hosts"]}


def drains(report):
    return [" ".join(batch) for batch in report["change_summary"]["drains"]]


def test_the_control_plane_of_3_11_restarts_every_node_and_drains_none():
    cluster = healthy("3.10", "3.11", masters=3, nodes=2, domain="")
    cluster.host("master2").vars["openshift_rolling_restart_mode"] = "system"
    report = judged(cluster, phase="control_plane")
    hosts = by_host(report)
    assert hosts["master1"] == {
        "hosts": ["master1", "master3"],
        "from": cluster.source.version,
        "to": cluster.target.version,
        "restarts": ["etcd", "API", "controllers", "node", "docker", "SDN pods", "dnsmasq"],
        "may_restart": [],
        "reboots": False,
        "drained": False,
    }
    assert hosts["master2"]["reboots"]
    assert (hosts["node1"]["to"], hosts["node1"]["restarts"]) == (None, ["node"])
    assert drains(report) == []


def test_an_early_3_11_rolls_the_sdn_on_nodes_that_it_does_not_drain():
    report = judged(healthy("3.10", "3.11", domain=""), phase="control_plane", installer_version="3.11.59")
    assert by_host(report)["node1"]["may_restart"] == ["SDN pods"]


def test_a_label_narrows_the_node_phase():
    cluster = healthy("3.9", "3.10", nodes=3, control_plane_done=True, domain="")
    cluster.vars["openshift_upgrade_nodes_label"] = "batch=2"
    cluster.host("node2").node.labels["batch"] = "2"
    report = judged(cluster, phase="nodes")
    assert list(by_host(report)) == drains(report) == ["node2"]
    assert by_host(report)["node2"]["may_restart"] == ["docker"]


@pytest.mark.parametrize(
    ("source", "target", "build", "expected"),
    [
        ("3.2", "3.3", "3.3.29", ["master1", "master2", "master3", "node1", "node2"]),
        ("3.3", "3.4", None, ["master1 master2", "master3 node1", "node2"]),
        ("3.4", "3.5", None, ["master1 master2", "master3", "node1 node2"]),
        ("3.7", "3.9", None, ["master1 master2 master3", "node1 node2"]),
        ("3.9", "3.10", None, ["node1 node2"]),
    ],
)
def test_the_order_of_drains_follows_the_build(source, target, build, expected):
    cluster = healthy(source, target, masters=3, nodes=2, domain="")
    assert drains(judged_with(cluster, {SERIAL: 2, MASTERS_SERIAL: 3}, installer_version=build)) == expected


@pytest.mark.parametrize("serial", [1, 3, "3", 0, -1, 99, "1%", "29%", "50%", "100%", "0%", [1, "30%"], [2, 0], 2.5])
@pytest.mark.parametrize("total", [1, 7, 100])
def test_batches_are_those_of_ansible(serial, total):
    hosts = [f"node{number}" for number in range(total)]
    executor = SimpleNamespace(_inventory=SimpleNamespace(get_hosts=lambda *_, **__: list(hosts)))
    play = SimpleNamespace(hosts="nodes", order=None, serial=serial if isinstance(serial, list) else [serial])
    assert in_batches(hosts, serial) == PlaybookExecutor._get_serialized_batches(executor, play)


def test_a_serial_in_the_inventory_has_no_effect_and_says_so():
    cluster = healthy(nodes=2, domain="")
    cluster.vars[SERIAL] = 2
    report = judged(cluster)
    assert drains(report) == ["node1", "node2"]
    assert result(report, "cluster.batch_size")["status"] == "warn"
    cluster.vars[SERIAL] = 1
    assert result(judged(cluster), "cluster.batch_size")["status"] == "pass"


@pytest.mark.parametrize("serial", ["two", "12.5%"])
def test_a_serial_that_ansible_refuses_blocks(serial):
    with pytest.raises(ValueError, match="invalid literal"):
        pct_to_int(serial, 10)
    assert result(judged_with(healthy(), {SERIAL: serial}), "cluster.batch_size")["status"] == "fail"


def test_a_host_that_is_down_is_still_listed():
    cluster = healthy(domain="")
    cluster.host("node1").down = True
    entry = by_host(judged(cluster))["node1"]
    assert (entry["from"], entry["to"], entry["drained"]) == (None, "3.10", True)


def test_a_containerized_host_gets_its_tag():
    cluster = healthy("3.7", "3.9", install="containerized", domain="")
    cluster.vars["openshift_image_tag"] = "v3.9.41"
    assert by_host(judged(cluster))["node1"]["to"] == "3.9.41"


def test_there_is_none_after_the_upgrade():
    assert judge(simulate(healthy(control_plane_done=True), phase="after_control_plane"))["change_summary"] is None


def test_the_terminal_shows_it():
    cluster = healthy("3.9", "3.10", nodes=4, domain="")
    cluster.vars["openshift_rolling_restart_mode"] = "system"
    lines = render(judged_with(cluster, {SERIAL: "50%"}))
    assert "  It drains 4 nodes, up to 2 at a time: node[1:2], then node[3:4]" in lines
    assert any(line.startswith("  master1  3.9.") and "REBOOTS" in line for line in lines)


def test_a_run_of_chosen_checks_announces_no_upgrade():
    assert "The upgrade will change:" not in render(judged(healthy(), checks="etcd.health"))


def test_a_version_that_is_not_known_does_not_read_as_a_downgrade():
    assert versions_in_words({"from": "3.10.83", "to": "3.10"}) == "3.10.83 -> 3.10.x (exact version not known)"


def test_2000_different_hosts_take_a_few_lines():
    entry = {"from": "3.9.1", "to": "3.10.1", "restarts": ["node"], "may_restart": [], "reboots": False}
    names = [f"node{number}" for number in range(2000)]
    lines = change_lines({"hosts": [entry | {"hosts": [name]} for name in names], "drains": [[n] for n in names]})
    assert len(lines) == 7
    assert "1996 more hosts" in lines[-2]


def quick(cluster, build="3.10.183", **settings):
    return simulate(cluster, checks="cluster.batch_size", installer_version=build, **settings)


def test_a_serial_that_is_no_number_is_pointed_out_in_the_inventory_too():
    cluster = healthy()
    cluster.vars[SERIAL] = "two"
    assert result(judge(quick(cluster)), "cluster.batch_size")["status"] == "warn"


def test_an_empty_list_is_one_batch_and_a_refused_serial_is_shown_node_by_node():
    assert in_batches(["a", "b"], []) == [["a", "b"]]
    assert in_batches(["a", "b"], "two") == [["a"], ["b"]]


def test_only_the_serial_of_a_play_with_hosts_is_judged():
    cluster = healthy("3.7", "3.9", masters=2, nodes=2)
    cluster.vars[MASTERS_SERIAL] = "two"
    statuses = [
        result(judge(quick(cluster, "3.9.103", phase=phase)), "cluster.batch_size")["status"]
        for phase in ("control_plane", "nodes")
    ]
    assert statuses == ["warn", "pass"]


@pytest.mark.parametrize(("build", "unreadable"), [("3.3.29", False), ("3.3.30", False), ("3.3.30", True)])
def test_without_a_serial_to_read_one_node_is_meant_at_a_time(build, unreadable):
    snapshot = quick(healthy("3.2", "3.3", domain=""), build)
    if unreadable:
        snapshot["inventory"]["hosts"]["master1"]["unreadable"] = {SERIAL: "'size' is undefined"}
    assert batches_as_meant(upgrade_of(snapshot)) == [["master1"], ["node1"]]


def test_there_is_none_for_an_ad_hoc_run():
    assert change_summary(upgrade_of(quick(healthy()) | {"ad_hoc": True})) is None


def test_a_host_that_only_may_restart_something_is_listed():
    cluster = healthy("3.7", "3.9", etcd="separate", install="containerized", domain="")
    entry = by_host(judge(quick(cluster, "3.9.103")))["etcd1"]
    assert (entry["restarts"], entry["may_restart"]) == ([], ["etcd", "docker"])


@pytest.mark.parametrize(("masters", "note"), [(1, "The API is down"), (2, "one at a time")])
def test_only_a_single_master_takes_the_api_down(masters, note):
    assert note in change_summary(upgrade_of(quick(healthy(masters=masters))))["notes"][0]

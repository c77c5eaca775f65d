"""A tab at the end of a line blocks only where the upgrade parses the file."""

import pytest
import yaml

from tests.lab.healthy import healthy
from tests.lab.installation import MASTER_CONFIG, NODE_CONFIG
from tests.simulation.verdict import judged, problems, result
from tests.unit.test_healthy_clusters import last_build


def with_tab(host, path):
    host.files[path] = yaml.safe_dump(host.files[path]).replace("Config\n", "Config\t\n", 1)


@pytest.mark.parametrize(
    ("source", "target", "phase", "host", "path", "status"),
    [
        ("3.6", "3.7", "control_plane", "master1", MASTER_CONFIG, "fail"),
        ("3.6", "3.7", "nodes", "master1", MASTER_CONFIG, "warn"),
        ("3.7", "3.9", "nodes", "master1", MASTER_CONFIG, "fail"),
        ("3.7", "3.9", "nodes", "node1", NODE_CONFIG, "fail"),
        ("3.4", "3.5", "nodes", "node1", NODE_CONFIG, "warn"),
    ],
)
def test_the_tab_is_the_one_finding(source, target, phase, host, path, status):
    cluster = healthy(source, target, control_plane_done=phase == "nodes")
    with_tab(cluster.host(host), path)
    report = judged(cluster, phase=phase, installer_version=last_build(target))
    assert problems(report) == {(status, "host.yaml_tabs", host)}
    assert result(report, "host.yaml_tabs", host)["summary"] == f"A line of {path} ends in a tab."


@pytest.mark.parametrize(
    ("source", "target", "phase", "status"),
    [
        ("3.9", "3.10", "control_plane", "warn"),
        ("3.10", "3.11", "control_plane", "warn"),
        ("3.10", "3.11", "nodes", "fail"),
    ],
)
def test_a_nodes_file_is_parsed_only_in_the_nodes_turn(source, target, phase, status):
    cluster = healthy(source, target, control_plane_done=phase == "nodes")
    with_tab(cluster.host("node1"), NODE_CONFIG)
    report = judged(cluster, checks="host.yaml_tabs", phase=phase, installer_version=last_build(target))
    assert problems(report) == {(status, "host.yaml_tabs", "node1")}


def test_a_masters_file_that_was_left_on_a_node_does_not_block():
    cluster = healthy()
    cluster.host("node1").files[MASTER_CONFIG] = cluster.host("master1").files[MASTER_CONFIG]
    with_tab(cluster.host("node1"), MASTER_CONFIG)
    report = judged(cluster, checks="host.yaml_tabs", installer_version="3.10.183")
    assert problems(report) == {("warn", "host.yaml_tabs", "node1")}

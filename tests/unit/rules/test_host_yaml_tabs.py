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

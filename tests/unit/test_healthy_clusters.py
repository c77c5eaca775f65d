"""A false alarm is as bad as a miss: every healthy cluster passes the whole catalogue."""

import pytest

from plugins.plugin_utils.releases._releases import RELEASES
from plugins.plugin_utils.releases._versions import dotted
from tests.lab.healthy import healthy, upgrade
from tests.lab.installation import FACT_FILE
from tests.simulation.verdict import judged, problems

STEPS = [("3.2", "3.3"), ("3.3", "3.4"), ("3.4", "3.5"), ("3.5", "3.6"), ("3.6", "3.7"), ("3.7", "3.9")]
STEPS += [("3.9", "3.10"), ("3.10", "3.11"), ("3.11", "3.11")]


def last_build(target):
    return dotted(RELEASES[tuple(map(int, target.split(".")))].last_build)


@pytest.mark.parametrize("masters", [1, 3])
@pytest.mark.parametrize("install", ["rpm", "containerized", "atomic"])
@pytest.mark.parametrize("deployment", ["origin", "openshift-enterprise"])
@pytest.mark.parametrize(("source", "target"), STEPS)
def test_every_step_passes_in_every_phase(source, target, deployment, install, masters):
    for phase in ("control_plane", "nodes", "upgrade"):
        cluster = healthy(source, target, deployment, masters, install=install, control_plane_done=phase == "nodes")
        report = judged(cluster, phase=phase, installer_version=last_build(target))
        assert problems(report) == set(), phase
        assert report["complete"]


@pytest.mark.parametrize("etcd", ["colocated", "containerized", "separate", "embedded"])
@pytest.mark.parametrize(("source", "target"), STEPS[:4])
def test_every_etcd_layout_passes(source, target, etcd):
    assert problems(judged(healthy(source, target, etcd=etcd), installer_version=last_build(target))) == set()


@pytest.mark.parametrize("alias", [lambda host: host.address, lambda host: f"my-{host.id}"])
def test_inventory_names_need_not_be_hostnames(alias):
    cluster = healthy()
    for host in cluster.hosts:
        host.name = alias(host)
    assert problems(judged(cluster)) == set()


def test_short_names_throughout():
    assert problems(judged(healthy(domain=""))) == set()


def test_3_11_needs_no_fact_file():
    cluster = healthy("3.10", "3.11")
    for host in cluster.hosts:
        del host.files[FACT_FILE]
    assert problems(judged(cluster)) == set()


def test_an_upgrade_that_stopped_after_the_first_master_can_be_resumed():
    cluster = healthy("3.9", "3.10", masters=3)
    upgrade(cluster, cluster.host("master1"))
    assert judged(cluster, phase="control_plane")["verdict"] == "pass"

"""Clusters that were installed long ago, and upgraded since, pass with all that this has left on them."""

import pytest

from tests.lab.healthy import healthy
from tests.lab.installation import FACT_FILE
from tests.simulation.verdict import judged, problems
from tests.unit.test_healthy_clusters import STEPS, last_build


@pytest.mark.parametrize("install", ["rpm", "containerized", "atomic"])
@pytest.mark.parametrize("deployment", ["origin", "openshift-enterprise"])
@pytest.mark.parametrize(("source", "target"), STEPS[1:])
def test_a_cluster_from_3_2_passes(source, target, deployment, install):
    cluster = healthy(source, target, deployment, nodes=2, install=install, installed="3.2")
    assert problems(judged(cluster, installer_version=last_build(target))) == set()


@pytest.mark.parametrize("install", ["rpm", "containerized", "atomic"])
@pytest.mark.parametrize(("source", "target"), STEPS[5:8])
def test_three_masters_pass_between_the_phases(source, target, install):
    cluster = healthy(source, target, masters=3, install=install, control_plane_done=True, installed="3.4")
    for phase in ("after_control_plane", "nodes"):
        assert problems(judged(cluster, phase=phase, installer_version=last_build(target))) == set(), phase


@pytest.mark.parametrize("etcd", ["containerized", "separate"])
@pytest.mark.parametrize(
    ("installed", "source", "target"), [("3.6", "3.7", "3.9"), ("3.4", "3.9", "3.10"), ("3.9", "3.10", "3.11")]
)
def test_later_starts_and_other_etcd_layouts_pass(installed, source, target, etcd):
    cluster = healthy(source, target, etcd=etcd, installed=installed)
    assert problems(judged(cluster, installer_version=last_build(target))) == set()


def test_an_old_host_differs_from_one_that_was_added_later():
    cluster = healthy("3.9", "3.10", nodes=2, installed="3.4")
    old, new = cluster.host("node1").files, cluster.host("node2").files
    sysconfig = "/etc/sysconfig/atomic-openshift-node"
    assert "IMAGE_VERSION=v3.4." in old[sysconfig]
    assert "IMAGE_VERSION=v3.9." in new[sysconfig]
    assert set(old[FACT_FILE]) - set(new[FACT_FILE]) == {"clock", "cloudprovider", "docker"}
    assert set(old) - set(new) >= {f"{sysconfig}.rpmnew", "/etc/sysconfig/docker.rpmnew"}

"""What each phase of each build restarts on a host."""

import pytest

from plugins.plugin_utils.model._restarts import may_restart, reboots, restarts
from plugins.plugin_utils.model._upgrade import upgrade_of
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate

OF_3_5, OF_3_9, OF_3_10, OF_3_11 = "3.5.199", "3.9.103", "3.10.183", "3.11.1159"
NO_SDN, CRIO = {"openshift_use_openshift_sdn": False}, {"openshift_use_crio": True}
NO_ETCD_UPGRADE = {"openshift_etcd_upgrade": False}
SEPARATE = {"etcd": "separate"}
CONTAINERS = {"install": "containerized"}


def host_in(build, phase, name, variables=(), down=False, **description):
    cluster = cluster_for(build, domain="", control_plane_done=phase == "nodes", **description)
    cluster.vars.update(variables)
    cluster.host(name).down = down
    return upgrade_of(simulate(cluster, checks="cluster.versions", installer_version=build, phase=phase)).host(name)


def fate(service, host):
    """Whether it restarts: "yes", "maybe" or "no"."""
    assert not set(restarts(host)) & set(may_restart(host))
    return "yes" if service in restarts(host) else "maybe" if service in may_restart(host) else "no"


@pytest.mark.parametrize(
    ("build", "phase", "name", "variables", "expected"),
    [
        (OF_3_5, "nodes", "node1", {}, ["node", "docker", "Open vSwitch"]),
        (OF_3_5, "control_plane", "node1", {}, []),
        ("3.9.40", "nodes", "node1", CRIO, ["node", "Open vSwitch", "dnsmasq"]),
        ("3.9.41", "nodes", "node1", CRIO, ["node", "cri-o", "Open vSwitch", "dnsmasq"]),
        (OF_3_10, "nodes", "node1", {}, ["node", "Open vSwitch", "SDN pods", "dnsmasq"]),
        (OF_3_10, "nodes", "node1", NO_SDN, ["node", "dnsmasq"]),
        (OF_3_10, "nodes", "master1", CRIO, []),
        (OF_3_10, "control_plane", "node1", CRIO, []),
        (OF_3_11, "nodes", "node1", {}, ["node", "SDN pods", "dnsmasq"]),
    ],
)
def test_a_nodes_services(build, phase, name, variables, expected):
    assert restarts(host_in(build, phase, name, variables)) == expected


@pytest.mark.parametrize("build", [OF_3_10, OF_3_11])
def test_a_host_of_etcd_alone_restarts_nothing_of_a_master_or_a_node(build):
    assert set(restarts(host_in(build, "upgrade", "etcd1", **SEPARATE))) <= {"etcd"}


@pytest.mark.parametrize(
    ("build", "phase", "name", "variables", "description", "expected"),
    [
        (OF_3_10, "control_plane", "master1", {}, {}, "maybe"),
        (OF_3_11, "control_plane", "master1", {}, {}, "yes"),
        (OF_3_11, "control_plane", "master1", {"openshift_use_crio_only": True}, {}, "maybe"),
        (OF_3_9, "nodes", "node1", {"docker_upgrade": False}, {}, "no"),
        (OF_3_9, "nodes", "node1", {}, {"install": "atomic"}, "no"),
        (OF_3_9, "control_plane", "node1", {}, CONTAINERS, "no"),
        (OF_3_9, "control_plane", "etcd1", {}, SEPARATE, "no"),
        (OF_3_9, "control_plane", "etcd1", {}, SEPARATE | CONTAINERS, "maybe"),
        (OF_3_9, "nodes", "etcd1", {}, SEPARATE | CONTAINERS, "no"),
    ],
)
def test_docker(build, phase, name, variables, description, expected):
    assert fate("docker", host_in(build, phase, name, variables, **description)) == expected


@pytest.mark.parametrize(
    ("build", "phase", "name", "variables", "description", "expected"),
    [
        (OF_3_10, "control_plane", "master1", NO_ETCD_UPGRADE, {}, "yes"),
        (OF_3_10, "control_plane", "master1", {}, SEPARATE, "no"),
        (OF_3_10, "control_plane", "etcd1", NO_ETCD_UPGRADE, SEPARATE, "no"),
        (OF_3_9, "control_plane", "master1", NO_ETCD_UPGRADE, {}, "no"),
        (OF_3_9, "control_plane", "master1", NO_ETCD_UPGRADE, CONTAINERS, "yes"),
        (OF_3_9, "nodes", "master1", {}, CONTAINERS, "no"),
        (OF_3_9, "nodes", "node1", {}, CONTAINERS, "no"),
        (OF_3_9, "control_plane", "etcd1", {}, SEPARATE | CONTAINERS, "maybe"),
        (OF_3_9, "control_plane", "etcd1", NO_ETCD_UPGRADE, SEPARATE | CONTAINERS, "no"),
    ],
)
def test_etcd(build, phase, name, variables, description, expected):
    assert fate("etcd", host_in(build, phase, name, variables, **description)) == expected


@pytest.mark.parametrize(("installed", "expected"), [("3.0.15", "yes"), ("3.3.11", "no")])
def test_etcds_rpm_restarts_it_only_if_there_is_a_step_to_take(installed, expected):
    host = host_in(OF_3_9, "control_plane", "etcd1", **SEPARATE)
    host.platform["rpms"]["etcd"] = installed
    assert fate("etcd", host) == expected


def test_etcd_may_restart_on_a_host_that_could_not_be_asked():
    assert fate("etcd", host_in(OF_3_9, "control_plane", "etcd1", down=True, **SEPARATE)) == "maybe"


@pytest.mark.parametrize(
    ("build", "phase", "name", "variables", "expected"),
    [
        ("3.11.75", "control_plane", "node1", {}, "maybe"),
        ("3.11.75", "control_plane", "node1", NO_SDN, "no"),
        ("3.11.75", "control_plane", "etcd1", {}, "no"),
        ("3.11.75", "nodes", "node1", {}, "no"),
        ("3.11.76", "control_plane", "node1", {}, "no"),
        (OF_3_9, "control_plane", "node1", {}, "no"),
    ],
)
def test_a_new_image_rolls_the_sdns_pods_until_they_are_deleted_node_by_node(build, phase, name, variables, expected):
    assert fate("SDN pods", host_in(build, phase, name, variables, **SEPARATE)) == expected


@pytest.mark.parametrize(("name", "expected"), [("master1", True), ("node1", False)])
def test_the_restart_mode_reboots_only_masters(name, expected):
    assert reboots(host_in(OF_3_10, "upgrade", name, {"openshift_rolling_restart_mode": "system"})) == expected


def test_a_service_whose_switch_cannot_be_read_may_restart():
    cluster = cluster_for(OF_3_10, domain="")
    snapshot = simulate(cluster, checks="cluster.versions", installer_version=OF_3_10)
    snapshot["inventory"]["hosts"]["node1"]["unreadable"] = {"openshift_use_crio": "'runtime' is undefined"}
    assert fate("cri-o", upgrade_of(snapshot).host("node1")) == "maybe"

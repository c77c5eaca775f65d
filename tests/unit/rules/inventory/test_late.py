import pytest

from tests.conformance.case import LAST_3_11, case
from tests.lab.healthy import healthy
from tests.simulation.verdict import judged, result

BROKER = "ansible_service_broker_registry_"
DETECTOR = "openshift_node_problem_detector_"


@pytest.mark.parametrize(
    ("deployment", "build", "variables", "status"),
    [
        ("origin", "3.10.183", {BROKER + "type": "rhcc"}, "fail"),
        ("origin", "3.10.183", {BROKER + "type": "rhcc", BROKER + "url": "https://registry.example.com"}, "pass"),
        ("origin", "3.10.183", {BROKER + "type": "dockerhub"}, "pass"),
        ("openshift-enterprise", "3.10.183", {BROKER + "type": "dockerhub"}, "fail"),
        ("origin", "3.10.183", {BROKER + "type": "rhcc", "openshift_enable_service_catalog": "false"}, "pass"),
        ("origin", "3.10.18", {DETECTOR + "install": True, DETECTOR + "image_pull_policy": "always"}, "fail"),
        ("origin", "3.10.17", {DETECTOR + "install": True, DETECTOR + "image_pull_policy": "always"}, "pass"),
        ("origin", "3.10.18", {DETECTOR + "install": True}, "pass"),
        ("origin", "3.10.18", {DETECTOR + "image_pull_policy": "always"}, "pass"),
    ],
)
def test_the_components_variables(deployment, build, variables, status):
    cluster = healthy("3.9", "3.10", deployment)
    cluster.vars |= variables
    report = judged(cluster, checks="inventory.components", installer_version=build)
    assert result(report, "inventory.components")["status"] == status


@pytest.mark.parametrize(
    ("build", "is_right", "status"), [("3.6.66", False, "fail"), ("3.6.66", True, "pass"), ("3.6.67", False, "skipped")]
)
def test_verify_upgrade_version(build, is_right, status):
    cluster = healthy("3.5", "3.6")
    cluster.vars["verify_upgrade_version"] = cluster.target.version if is_right else "3.6"
    report = judged(cluster, checks="inventory.verified_version", installer_version=build)
    assert result(report, "inventory.verified_version", "master1")["status"] == status


@pytest.mark.parametrize(
    ("build", "image", "status"),
    [("3.11.86", "rhel7/etcd", "fail"), ("3.11.85", "rhel7/etcd", "skipped"), ("3.11.86", "rhel7/etcd:3.2.22", "pass")],
)
def test_etcds_image_needs_a_tag(build, image, status):
    cluster = healthy("3.10", "3.11")
    cluster.vars["osm_etcd_image"] = image
    report = judged(cluster, checks="inventory.etcd_image", installer_version=build)
    assert result(report, "inventory.etcd_image", "master1")["status"] == status


@case(control_plane=[LAST_3_11], check="inventory.etcd_image")
def image_without_a_tag(cluster):
    cluster.vars["osm_etcd_image"] = "registry.access.redhat.com/rhel7/etcd"


@case(control_plane=["3.5.48"], check="inventory.verified_version", ansible="2.3")
def another_version_to_verify(cluster):
    cluster.vars["verify_upgrade_version"] = "3.5"

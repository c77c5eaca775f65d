import json

import pytest

from plugins.plugin_utils.reports._report import judge
from tests.lab.addresses import REGISTRY
from tests.lab.healthy import add_registry, healthy, images_of_3_11
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result

BOTH = ("master1", "node1")


def mirrored(**description):
    cluster = healthy("3.10", "3.11", **description)
    add_registry(cluster, images_of_3_11())
    return cluster


def found(cluster, **settings):
    return problems(judged(cluster, checks="images", **settings))


def registry_errands(snapshot):
    return [errand for errand in snapshot["cluster"].values() if "registry" in errand]


def asked(cluster, **settings):
    errands = registry_errands(simulate(cluster, checks="images", **settings))
    return {name for errand in errands for name in errand["registry"]["outcomes"]}


def test_a_complete_mirror_passes():
    report = judged(mirrored(), checks="images")
    assert [result(report, "images.available", name)["status"] for name in BOTH] == ["pass", "pass"]


@pytest.mark.parametrize(("image", "hosts"), [("ose-pod", BOTH), ("ose-control-plane", ["master1"])])
def test_a_missing_image_blocks_the_hosts_that_need_it(image, hosts):
    cluster = mirrored()
    cluster.registry.images.remove(f"openshift3/{image}:v3.11")
    assert found(cluster) == {("fail", "images.available", name) for name in hosts}
    cluster.vars["openshift_disable_check"] = "docker_image_availability"
    assert found(cluster) == {("waived", "images.available", name) for name in hosts}


def test_a_tag_that_the_registry_lacks():
    cluster = mirrored()
    cluster.vars["openshift_image_tag"] = "v3.11.999"
    assert found(cluster, phase="control_plane") == {("fail", "images.available", "master1")}


def test_a_wrong_password_is_named_and_not_stored():
    cluster = mirrored()
    cluster.vars |= {"oreg_auth_password": "s3cr3t", "openshift_https_proxy": "me:s3cr3t@proxy.example.com:3128"}
    snapshot = simulate(cluster)
    assert "refuses the login" in result(judge(snapshot), "images.available", "node1")["summary"]
    assert "s3cr3t" not in json.dumps(snapshot)


def test_the_registry_is_asked_once_for_each_configuration():
    cluster = mirrored(masters=3, nodes=5)
    assert len(registry_errands(simulate(cluster, checks="images"))) == 1
    cluster.host("node4").vars["openshift_https_proxy"] = "http://proxy.example.com:3128"
    assert len(registry_errands(simulate(cluster, checks="images"))) == 2


@pytest.mark.parametrize(
    ("step", "install", "image", "wanted"),
    [
        (("3.10", "3.11"), "rpm", "rhel7/etcd:3.2.32", True),
        (("3.10", "3.11"), "rpm", "openshift3/ose-node:v3.11", False),
        (("3.10", "3.11"), "atomic", "openshift3/ose-node:v3.11.170", True),
        (("3.9", "3.10"), "rpm", "openshift3/registry-console:v3.10", True),
        (("3.7", "3.9"), "rpm", "openshift3/ose-pod:v3.9.31", True),
        (("3.7", "3.9"), "rpm", "openshift3/registry-console:v3.9", True),
        (("3.4", "3.5"), "containerized", "openshift3/openvswitch:v3.5.5.3", True),
    ],
)
def test_the_images_of_each_release(step, install, image, wanted):
    cluster = healthy(*step, install=install)
    add_registry(cluster, [image])
    cluster.vars["openshift_docker_additional_registries"] = REGISTRY
    assert (f"{REGISTRY}/{image}" in asked(cluster)) == wanted


def test_a_name_without_a_registry_is_found_in_the_first_that_has_it():
    cluster = healthy("3.4", "3.5", deployment="origin")
    parts = ("pod", "deployer", "haproxy-router", "docker-registry")
    add_registry(cluster, [f"openshift/origin-{part}:v1.5.1" for part in parts])
    del cluster.vars["oreg_url"]
    cluster.vars["openshift_docker_additional_registries"] = f"gone.example.com, {REGISTRY}"
    assert result(judged(cluster, checks="images"), "images.available", "node1")["status"] == "pass"


@pytest.mark.parametrize(("step", "status"), [(("3.4", "3.5"), "warn"), (("3.7", "3.9"), "fail")])
def test_a_silent_registry_blocks_only_where_upstream_asks_it_with_skopeo_too(step, status):
    cluster = healthy(*step)
    add_registry(cluster, [])
    cluster.vars["oreg_url"] = "gone.example.com/openshift3/ose-${component}:${version}"
    assert found(cluster) == {(status, "images.available", name) for name in BOTH}


def test_images_that_a_host_has_need_no_registry():
    cluster = mirrored()
    cluster.registry.images = []
    snapshot = simulate(cluster, checks="images")
    snapshot["hosts"]["node1.example.com"]["local_images"]["images"] = [f"{REGISTRY}/{i}" for i in images_of_3_11()]
    assert problems(judge(snapshot)) == {("fail", "images.available", "master1")}


def test_a_registry_that_was_not_asked_shows_among_the_assumptions():
    report = judge(simulate(healthy("3.10", "3.11"), checks="images", installer_version="3.11.170"))
    assert report["verdict"] == "pass"
    assert report["assumptions"] == ["Some hosts have no skopeo, so their registries were not asked for the images."]


@pytest.mark.parametrize(("build", "status"), [("3.10.47", "skipped"), ("3.10.183", "fail"), ("3.11.170", "skipped")])
def test_missing_skopeo_blocks_only_the_builds_that_call_it_and_do_not_install_it(build, status):
    snapshot = simulate(healthy("3.10", build[:4]), checks="images", installer_version=build)
    snapshot["hosts"]["node1.example.com"]["local_images"]["images"] = []
    assert result(judge(snapshot), "images.available", "node1")["status"] == status

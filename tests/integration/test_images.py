"""The image check, against a real registry and the public ones' stand-in."""

import re

from tests.lab import recorded
from tests.lab.addresses import GATEWAY, REGISTRY
from tests.lab.contents import File
from tests.lab.healthy import add_registry, healthy, images_of_3_11
from tests.lab.openshift import units
from tests.lab.operating_system import disconnect
from tests.simulation.verdict import problems, result

AUTHORITY = f"/etc/docker/certs.d/{REGISTRY}/ca.crt"
CONTROL_PLANE = "openshift3/ose-control-plane:v3.11"


def test_each_image_is_asked_for_once_and_nothing_is_left_behind(boot):
    cluster = healthy("3.10", "3.11", nodes=3, python="2.7")
    registry = add_registry(cluster, set(images_of_3_11()) - {CONTROL_PLANE})
    for host in cluster.hosts:
        host.remove("skopeo")
    live = boot(cluster)
    before = live.file_hashes("master1")

    run = live.preflight(checks="images")

    assert problems(run.report) == {("fail", "images.available", "master1")}
    assert result(run.report, "images.available", "master1")["evidence"]["images"] == [f"{REGISTRY}/{CONTROL_PLANE}"]
    asked = re.findall(r"GET /v2/(\S+)/manifests/(\S+)", live.registry_log.read_text())
    # Only earlier builds install metrics-server by default.
    assert sorted(map(":".join, asked)) == sorted(set(images_of_3_11()) - {"openshift3/ose-metrics-server:v3.11"})
    assert registry.password not in str(run.snapshot) + run.output
    assert live.file_hashes("master1") == before


def test_each_configuration_gets_its_own_answer(boot):
    cluster = healthy("3.10", "3.11", nodes=5)
    add_registry(cluster, images_of_3_11())
    untrusting, insecure, proxied, stocked, _ = (cluster.host(f"node{number}") for number in range(1, 6))
    for host in (untrusting, insecure):
        host.files[AUTHORITY] = None
    insecure.vars["openshift_docker_insecure_registries"] = REGISTRY
    for host in (insecure, stocked):
        host.vars["oreg_test_login"] = False
    for host in (proxied, stocked):
        host.vars["openshift_https_proxy"] = f"http://me:s3cr3t@{GATEWAY}:3128"
    stocked.files["/usr/bin/docker"] = recorded.docker(images=[f"{REGISTRY}/{image}" for image in images_of_3_11()])
    cluster.host("node5").vars |= {"oreg_auth_password": "wrong-s3cr3t", "openshift_no_proxy": ".example.com"}

    run = boot(cluster).preflight(checks="images")

    causes = {"node1": "is not trusted", "node3": "The proxy does not lead", "node5": "refuses the login"}
    assert problems(run.report) == {("fail", "images.available", name) for name in causes}
    assert all(words in result(run.report, "images.available", name)["summary"] for name, words in causes.items())
    assert "s3cr3t" not in str(run.snapshot) + run.output


def test_python_27_asks_the_public_registries_for_a_containerized_cluster(boot):
    cluster = healthy("3.6", "3.7", deployment="origin", install="containerized", nodes=2, python="2.7")
    master = cluster.host("master1")
    master.files |= units.container_unit("etcd_container", "registry.fedoraproject.org/latest/etcd")
    master.files["/usr/bin/docker"] = File('#!/bin/sh\n[ "$1" != exec ] || echo 3.1.9\n', 0o755)
    disconnect(cluster, cluster.host("node2"))

    report = boot(cluster).preflight(checks="images").report

    assert problems(report) == {("fail", "images.pulled", "master1"), ("fail", "images.available", "node2")}
    assert result(report, "images.pulled", "master1")["evidence"]["images"] == [
        "registry.fedoraproject.org/latest/etcd:3.2.7"
    ]

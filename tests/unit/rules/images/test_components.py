import pytest

from plugins.plugin_utils.judge._report import judge
from tests.lab.addresses import REGISTRY
from tests.lab.healthy import add_registry, healthy, images_of_3_11
from tests.lab.public_registries import withdraw
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result


def mirror_without(component, **variables):
    cluster = healthy("3.10", "3.11")
    add_registry(cluster, images_of_3_11()).images.remove(f"openshift3/ose-{component}:v3.11")
    cluster.vars |= variables
    return cluster


def found(cluster, **settings):
    return problems(judged(cluster, checks="images", **settings))


@pytest.mark.parametrize(
    ("component", "switch", "status"),
    [
        ("web-console", "openshift_web_console_install", "fail"),
        ("console", "openshift_console_install", "fail"),
        ("service-catalog", "openshift_enable_service_catalog", "fail"),
        ("template-service-broker", "openshift_enable_service_catalog", "fail"),
        ("template-service-broker", "template_service_broker_install", "fail"),
        ("cluster-monitoring-operator", "openshift_cluster_monitoring_operator_install", "warn"),
    ],
)
def test_a_mirror_lacks_the_image_of_a_component_that_is_on(component, switch, status):
    assert found(mirror_without(component)) == {(status, "images.components", "master1")}
    assert found(mirror_without(component, **{switch: "false"})) == set()


def test_the_image_that_the_inventory_names_is_the_one_asked_for():
    cluster = mirror_without("console", openshift_console_image_name=f"{REGISTRY}/site/console:1")
    row = result(judged(cluster, checks="images"), "images.components", "master1")
    assert (row["status"], row["evidence"]["found"]) == ("fail", "site/console:1")
    cluster.registry.images.append("site/console:1")
    assert found(cluster) == set()


def test_an_image_that_was_loaded_on_the_master_needs_no_registry():
    snapshot = simulate(mirror_without("console"), checks="images")
    snapshot["hosts"]["master1.example.com"]["local_images"]["images"] = [f"{REGISTRY}/openshift3/ose-console:v3.11"]
    assert problems(judge(snapshot)) == set()


def test_3_10_waits_for_its_web_console_too():
    cluster = healthy("3.9", "3.10")
    withdraw(cluster, "registry.access.redhat.com/openshift3/ose-web-console:v3.10")
    assert found(cluster) == {("fail", "images.components", "master1")}


def test_3_9_ignores_oreg_url_and_follows_a_prefix_for_each_component():
    cluster = healthy("3.7", "3.9")
    cluster.vars["openshift_image_tag"] = "v3.9"
    add_registry(cluster, ["site/web-console:v3.9"])
    withdraw(cluster, "registry.access.redhat.com/openshift3/ose-web-console:v3.9")
    row = result(judged(cluster, checks="images.components"), "images.components", "master1")
    assert row["status"] == "fail"
    assert "openshift_web_console_prefix" in row["remedy"]["text"]
    cluster.vars["openshift_web_console_prefix"] = f"{REGISTRY}/site/"
    assert problems(judged(cluster, checks="images.components")) == set()

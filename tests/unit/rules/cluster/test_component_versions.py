import pytest

from tests.lab.healthy import healthy
from tests.lab.openshift_apis import deployment_config, find
from tests.lab.workloads import hosted_pod, pod
from tests.simulation.verdict import judged, result

CHECK = "cluster.components_upgraded"


def verdict(cluster):
    return result(judged(cluster, phase="after_control_plane", checks=CHECK), CHECK)


def with_router(image, *step, **options):
    cluster = healthy(*step, control_plane_done=True, **options)
    find(cluster, "DeploymentConfig", "router")["spec"]["template"]["spec"]["containers"][0]["image"] = image
    return cluster


@pytest.mark.parametrize(
    ("step", "image", "status"),
    [
        (("3.9", "3.10"), "registry.example.com:5000/openshift3/ose-haproxy-router:v3.9.102", "fail"),
        (("3.7", "3.9"), "site/own-router:v3.7.23", "fail"),
        (("3.4", "3.5"), "openshift/origin-haproxy-router:v1.4.1", "fail"),
        (("3.11", "3.11"), "openshift3/ose-haproxy-router:v3.11.16", "fail"),
        (("3.11", "3.11"), "openshift3/ose-haproxy-router:v3.11", "pass"),
        (("3.9", "3.10"), "site/own-router:1.4.2", "pass"),
        (("3.9", "3.10"), "openshift3/ose-haproxy-router@sha256:3900", "pass"),
    ],
)
def test_the_routers_image(step, image, status):
    row = verdict(with_router(image, *step))
    assert (row["status"], row.get("items", [])) == (status, ["default/dc/router"] * (status == "fail"))


def test_pods_that_run_the_old_image_fail_unless_the_rollout_is_under_way():
    cluster = healthy(control_plane_done=True)
    old = hosted_pod("router", cluster.host("node1"))
    old["spec"]["containers"][0]["image"] = "openshift3/ose-haproxy-router:v3.9.102"
    cluster.api_objects.append(old)
    assert verdict(cluster)["status"] == "fail"
    labels = {"openshift.io/deployer-pod-for.name": "router-2"}
    cluster.api_objects.append(pod("router-2-deploy", cluster.host("node1"), labels, "default", owner=None))
    assert verdict(cluster)["status"] == "warn"


def test_a_daemon_set_is_held_to_the_target():
    cluster = healthy("3.10", "3.11", control_plane_done=True)
    find(cluster, "DaemonSet", "sdn")["spec"]["template"]["spec"]["containers"][0]["image"] = (
        "openshift3/ose-node:v3.10"
    )
    assert verdict(cluster)["items"] == ["openshift-sdn/ds/sdn"]


def test_what_the_playbook_does_not_update_is_named_and_passes():
    cluster = with_router("openshift3/ose-haproxy-router:v3.9.102")
    cluster.vars["openshift_hosted_manage_router"] = False
    cluster.api_objects += [
        deployment_config("logging-kibana", "openshift3/logging-kibana:v3.9", "logging"),
        deployment_config("asb-etcd", "rhel7/etcd:3.2.22", "openshift-ansible-service-broker"),
        deployment_config("proxy", "openshift/oauth-proxy:v1.1.0", "openshift-web-console"),
    ]
    row = verdict(cluster)
    assert row["status"] == "pass"
    assert row["summary"].endswith("not update default/dc/router (v3.9.102) and logging/dc/logging-kibana (v3.9).")

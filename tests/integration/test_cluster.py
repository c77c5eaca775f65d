"""The cluster checks, against a real API server. Without the lab's shortcuts, the real oc does all the reading."""

from tests.lab import openshift_apis as apis
from tests.lab.healthy import healthy
from tests.lab.installation import ADMIN_KUBECONFIG
from tests.lab.openshift.layout import MASTER_CONFIG
from tests.lab.pki import Certificate
from tests.lab.workloads import admission_webhook, aggregated_api, budgeted_pod, glusterfs_pod, pod, router_certificate
from tests.simulation.verdict import problems, result


def test_what_the_api_shows_is_reported_in_few_reads_and_without_its_objects(boot):
    cluster = healthy("3.10", "3.11", nodes=3, python="2.7")
    cluster.shortcuts = False
    node = cluster.host("node3")
    cluster.host("node1").node.ready = False
    cluster.host("node2").node.unschedulable = True
    cluster.host("master1").files["/usr/bin/oc"] = apis.OC_OF_OPENSHIFT_3
    cluster.vars["openshift_hosted_infra_selector"] = "region=nowhere"
    apis.edit_scc(cluster, "restricted", allowHostNetwork=True)
    apis.remove(cluster, "DeploymentConfig", "router")
    apis.remove(cluster, "DaemonSet", "ovs")
    apis.remove(cluster, "ClusterRoleBinding", "self-provisioners")
    apis.start_deleting(cluster, "kube-service-catalog")
    for host in cluster.group("nodes")[2:]:
        host.groups.append("glusterfs")
        cluster.api_objects.append(glusterfs_pod(host, {"vol_1": "stopped", "vol_2": "healing"}))
    cluster.api_objects += [
        *budgeted_pod("db", node),
        pod("unnamed-in-the-snapshot", node, {"deploymentconfig": "heketi"}, "glusterfs"),
        apis.as_stored(apis.service("web", 80, ports=[{"name": name, "port": 80} for name in "ab"])),
        aggregated_api("metrics.k8s.io", "openshift-metrics-server"),
        router_certificate(Certificate("router", days=30)),
    ]
    live = boot(cluster)

    run = live.preflight(checks="cluster,certificates.hosted", installer_version="3.11.170")

    assert problems(run.report) == {
        ("fail", "cluster.node_ready", "node1"),
        ("warn", "cluster.node_schedulable", "node2"),
        ("fail", "cluster.drain", "node3"),
        ("fail", "cluster.aggregated_apis", None),
        ("fail", "cluster.default_sccs", None),
        ("fail", "cluster.glusterfs", None),
        ("fail", "cluster.hosted", None),
        ("fail", "cluster.daemon_sets", None),
        ("fail", "cluster.projects", None),
        ("fail", "cluster.component_nodes", None),
        ("fail", "cluster.storage_migration", None),
        ("warn", "cluster.default_roles", None),
        ("fail", "certificates.hosted", None),
    }
    assert (
        result(run.report, "cluster.glusterfs")["evidence"]["found"]
        == "vol_1: heal info fails and vol_2: heals are pending"
    )
    assert result(run.report, "cluster.storage_migration")["evidence"]["found"] == "default/service/web"
    assert "unnamed-in-the-snapshot" not in str(run.snapshot)
    requests = live.api_requests()
    assert requests.count("list /api/v1/pods?limit=500") == 1, requests
    assert all(each.startswith("get ") or (each.startswith("list ") and "limit=500" in each) for each in requests)


def test_objects_that_an_older_release_left_behind(boot):
    cluster = healthy("3.5", "3.6", nodes=0)
    cluster.api_objects += [
        apis.client_authorization("ann", "system:serviceaccount:shop:jenkins"),
        apis.as_stored(apis.manifest("RoleBindingRestriction", "own-users", "gone")),
        apis.manifest("RoleBindingRestriction", "own-users", "shop"),
        apis.manifest("HostSubnet", "node9", host="node9.example.com"),
    ]

    report = boot(cluster).preflight(checks="cluster", installer_version="3.6.173.0.164").report

    assert problems(report) == {("fail", "cluster.valid_objects", None), ("fail", "cluster.storage_migration", None)}
    assert result(report, "cluster.storage_migration")["evidence"] == {
        "found": "gone/own-users; ann:system:serviceaccount:shop:jenkins",
        "clientless_authorizations": ["ann:system:serviceaccount:shop:jenkins"],
        "orphaned_restrictions": ["gone/own-users"],
    }


def test_what_came_later_than_an_object_refuses_it(boot):
    cluster = healthy("3.9", "3.10", nodes=0, python="2.7")
    cluster.shortcuts = False
    master = cluster.host("master1")
    switched_on = {"configuration": {"kind": "DefaultAdmissionConfig"}}
    master.files[MASTER_CONFIG]["admissionConfig"]["pluginConfig"]["ValidatingAdmissionWebhook"] = switched_on
    master.files[MASTER_CONFIG]["networkConfig"]["externalIPNetworkCIDRs"] = ["10.9.0.0/16"]
    webhook, _endpoints = admission_webhook("policy", "shop")
    webhook["webhooks"][0]["clientConfig"] = {"url": "https://127.0.0.1:9/admit"}
    limits = [{"type": "Container", "default": {"memory": "1Gi"}}]
    cluster.api_objects += [
        pod("web", master, {}),
        apis.manifest("LimitRange", "later", "shop", spec={"limits": limits}),
        apis.manifest("Service", "web", "shop", spec={"ports": [{"port": 80}], "externalIPs": ["10.8.0.1"]}),
        apis.manifest("ConfigMap", "settings", "shop"),
        apis.as_stored(apis.manifest("RoleBindingRestriction", "left", "gone")),
        webhook,
    ]

    run = boot(cluster).preflight("control_plane", checks="cluster.storage_migration")

    evidence = result(run.report, "cluster.storage_migration")["evidence"]
    assert evidence["limit_ranges"] == ["shop/pod/web"]
    assert evidence["external_ips"] == ["shop/service/web"]
    assert evidence["orphans"] == ["gone/rolebindingrestriction/left"]
    assert "shop/configmap/settings" in evidence["validating_webhooks"]


def test_faults_that_another_master_would_hide(boot):
    cluster = healthy("3.4", "3.5", masters=3, nodes=0)
    cluster.shortcuts = False
    cluster.host("master1").files["/root/.kube/config"] = None
    cluster.host("master2").files[ADMIN_KUBECONFIG].certificate.organization = None
    cluster.host("master3").api_down = True

    report = boot(cluster).preflight(checks="cluster", installer_version="3.5.48").report

    assert problems(report) == {
        ("fail", "cluster.default_kubeconfig", "master1"),
        ("warn", "cluster.admin_kubeconfig", "master2"),
        ("warn", "cluster.master_api", "master3"),
    }
    assert "is not an administrator's" in result(report, "cluster.admin_kubeconfig", "master2")["summary"]


def test_a_dead_api_is_one_finding(boot):
    cluster = healthy()
    cluster.api_down, cluster.shortcuts = True, False
    assert problems(boot(cluster).preflight(ansible_version="2.6.20").report) == {("fail", "cluster.api", None)}

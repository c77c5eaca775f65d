"""Manifests for `cluster.api_objects`. No controller runs in the lab, so each carries its own status."""

import json
from base64 import b64encode

from tests.lab.oc_standin import VOLUMES


def pod(name, host, labels, namespace="shop", ready=True, phase="Running", owner="ReplicationController"):
    owners = [{"apiVersion": "v1", "kind": owner, "name": name, "uid": name, "controller": True}] if owner else []
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": name, "namespace": namespace, "labels": labels, "ownerReferences": owners},
        "spec": {"nodeName": host.node.name, "containers": [{"name": "main", "image": "none"}]},
        "status": {"phase": phase, "conditions": [{"type": "Ready", "status": str(ready)}]},
    }


def application_pod(name, host, labels=None, memory=None, selector=None, empty_dir=None, **options):
    manifest = pod(name, host, labels or {}, **options)
    spec = manifest["spec"]
    spec["nodeSelector"] = selector or {}
    spec["volumes"] = [] if empty_dir is None else [{"name": "data", "emptyDir": empty_dir}]
    spec["containers"][0]["resources"] = {"requests": {"memory": memory} if memory else {}}
    return manifest


def hosted_pod(deployment, host):
    """Of the router or the registry."""
    return pod(f"{deployment}-{host.id}", host, {"deploymentconfig": deployment}, "default")


def platform_pods(cluster):
    """Those of every cluster that a careless check would take for unmanaged, or for holders of local data."""
    master, node = cluster.group("masters")[0], cluster.group("nodes")[-1]
    master.node.labels["console"] = "true"
    static = application_pod("master-api", master, namespace="kube-system", owner=None)
    static["metadata"]["annotations"] = {"kubernetes.io/config.mirror": "0"}
    return [
        static,
        application_pod("webconsole", master, namespace="openshift-web-console", selector={"console": "true"}),
        application_pod("prometheus-k8s-0", node, namespace="openshift-monitoring", owner="StatefulSet", empty_dir={}),
        application_pod("agent", node, namespace="site", owner="DaemonSet", empty_dir={}),
    ]


def budgeted_pod(name, host, allowed=0, healthy=1):
    """A pod on a host, and a disruption budget that covers it alone."""
    budget = {
        "apiVersion": "policy/v1beta1",
        "kind": "PodDisruptionBudget",
        "metadata": {"name": name, "namespace": "shop"},
        "spec": {"minAvailable": 1 - allowed, "selector": {"matchLabels": {"app": name}}},
        "status": {
            "disruptionsAllowed": allowed,
            "currentHealthy": healthy,
            "desiredHealthy": 1 - allowed,
            "expectedPods": 1,
        },
    }
    return [budget, pod(name, host, {"app": name})]


def glusterfs_pod(host, volumes=None, name="storage", namespace="glusterfs", ready=True):
    """`volumes` gives each volume's state, one of oc_standin.HEAL_INFO or "stopped"."""
    manifest = pod(
        f"glusterfs-{name}-{host.id}", host, {"glusterfs": f"{name}-pod"}, namespace, ready, owner="DaemonSet"
    )
    manifest["metadata"]["annotations"] = {VOLUMES: json.dumps({"heketidbstorage": "healed"} | (volumes or {}))}
    return manifest


def admission_webhook(name, namespace, policy="Fail", serving=False):
    """A webhook for updates of ConfigMaps, and the endpoints of its Service."""
    webhook = {
        "name": f"{name}.example.com",
        "clientConfig": {"service": {"namespace": namespace, "name": name}},
        "rules": [{"operations": ["UPDATE"], "apiGroups": [""], "apiVersions": ["v1"], "resources": ["configmaps"]}],
        "failurePolicy": policy,
    }
    subset = {"addresses" if serving else "notReadyAddresses": [{"ip": "10.128.0.9"}], "ports": [{"port": 443}]}
    return [
        {
            "apiVersion": "admissionregistration.k8s.io/v1beta1",
            "kind": "ValidatingWebhookConfiguration",
            "metadata": {"name": name},
            "webhooks": [webhook],
        },
        {
            "apiVersion": "v1",
            "kind": "Endpoints",
            "metadata": {"name": name, "namespace": namespace},
            "subsets": [subset],
        },
    ]


def aggregated_api(group, namespace):
    """Nothing serves it, so the API server finds it unavailable."""
    return {
        "apiVersion": "apiregistration.k8s.io/v1beta1",
        "kind": "APIService",
        "metadata": {"name": f"v1beta1.{group}"},
        "spec": {
            "group": group,
            "version": "v1beta1",
            "service": {"namespace": namespace, "name": "apiserver"},
            "insecureSkipTLSVerify": True,
            "groupPriorityMinimum": 100,
            "versionPriority": 100,
        },
    }


def router_certificate(certificate):
    files = {"tls.crt": certificate, "tls.key": certificate.key}
    return {
        "apiVersion": "v1",
        "kind": "Secret",
        "metadata": {"name": "router-certs", "namespace": "default"},
        "data": {name: b64encode(file.pem()).decode() for name, file in files.items()},
    }

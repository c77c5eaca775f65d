"""The manifests from which a master's kubelet runs the control plane, from 3.10."""

from tests.lab.addresses import API_PORT
from tests.lab.contents import File
from tests.lab.openshift.layout import ETCD_CONFIG, MASTER, MASTER_CONFIG, STATIC_PODS


def control_plane(image):
    shared = {"master-config": f"{MASTER}/", "master-cloud-provider": "/etc/origin/cloudprovider"}
    start = f"source {MASTER}/master.env\nexec openshift start master {{}} --config={MASTER_CONFIG}"
    api = _pod("api", image, start.format("api"), shared | {"master-data": "/var/lib/origin"})
    _container(api)["livenessProbe"] = _http_probe(API_PORT, "healthz")
    _container(api)["readinessProbe"] = _http_probe(API_PORT, "healthz/ready")
    controllers = _pod("controllers", image, start.format("controllers --listen=https://0.0.0.0:8444"), shared)
    _container(controllers)["livenessProbe"] = _http_probe(8444, "healthz")
    return {
        f"{STATIC_PODS}/apiserver.yaml": api,
        f"{STATIC_PODS}/controller.yaml": controllers,
        # The stand-in's lines are in a file of their own, or they would count as the site's edits to the script.
        "/usr/local/bin/master-exec": File("#!/bin/sh /usr/libexec/master-exec\n", 0o755),
        "/usr/libexec/master-exec": 'shift 2\nexec docker exec "$@"\n',
    }


def etcd(image, url):
    folders = {"master-config": "/etc/etcd/", "master-data": "/var/lib/etcd"}
    pod = _pod("etcd", image, f"source {ETCD_CONFIG}\nexec etcd", folders)
    login = ["--cert-file", "/etc/etcd/peer.crt", "--key-file", "/etc/etcd/peer.key", "--ca-file", "/etc/etcd/ca.crt"]
    _container(pod)["livenessProbe"] = {"exec": {"command": ["etcdctl", *login, "-C", url, "cluster-health"]}}
    return {f"{STATIC_PODS}/etcd.yaml": pod}


def _pod(component, image, script, folders):
    container = {
        "name": component,
        "image": image,
        "command": ["/bin/bash", "-c"],
        "args": [f"set -o allexport\n{script}\n"],
        "securityContext": {"privileged": True},
        "volumeMounts": [{"name": name, "mountPath": path} for name, path in folders.items()],
    }
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {
            "name": f"master-{component}",
            "namespace": "kube-system",
            "labels": {"openshift.io/control-plane": "true", "openshift.io/component": component},
            "annotations": {"scheduler.alpha.kubernetes.io/critical-pod": ""},
        },
        "spec": {
            "containers": [container],
            "hostNetwork": True,
            "restartPolicy": "Always",
            "volumes": [{"name": name, "hostPath": {"path": path}} for name, path in folders.items()],
        },
    }


def _container(pod):
    return pod["spec"]["containers"][0]


def _http_probe(port, path):
    return {"httpGet": {"scheme": "HTTPS", "port": port, "path": path}, "timeoutSeconds": 10}

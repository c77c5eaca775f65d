"""The pods of logging and metrics, for `cluster.api_objects`."""

from tests.lab.oc_standin import ELASTICSEARCH
from tests.lab.workloads import pod


def elasticsearch_pod(host, tag, status="green", namespace="logging", ready=True):
    """Only OC_OF_OPENSHIFT_3 can ask it for its status. With an empty one, it does not answer."""
    manifest = pod(f"logging-es-{host.id}", host, {"provider": "openshift", "component": "es"}, namespace, ready)
    manifest["metadata"]["annotations"] = {ELASTICSEARCH: status}
    manifest["spec"]["containers"] = [{"name": "elasticsearch", "image": f"mirror:5000/logging-elasticsearch:{tag}"}]
    return manifest


def metrics_pod(host, tag):
    manifest = pod("hawkular-metrics-1", host, {"metrics-infra": "hawkular-metrics"}, "openshift-infra")
    manifest["spec"]["containers"][0]["image"] = f"openshift3/metrics-hawkular-metrics:{tag}"
    return manifest

"""Where OpenShift keeps its files, and the small forms that several of them share."""

MASTER = "/etc/origin/master"
NODE = "/etc/origin/node"
STATIC_PODS = f"{NODE}/pods"

FACT_FILE = "/etc/ansible/facts.d/openshift.fact"
MASTER_CONFIG = f"{MASTER}/master-config.yaml"
ADMIN_KUBECONFIG = f"{MASTER}/admin.kubeconfig"
NODE_CONFIG = f"{NODE}/node-config.yaml"
ETCD_CONFIG = "/etc/etcd/etcd.conf"

POD_NETWORK = "10.128.0.0/14"
SERVICE_NETWORK = "172.30.0.0/16"
NETWORK_PLUGIN = "redhat/openshift-ovs-subnet"
INTERNAL_REGISTRY = "docker-registry.default.svc:5000"


def pair(stem, certificate):
    return {f"{stem}.crt": certificate, f"{stem}.key": certificate.key}


def assignments(settings):
    return "".join(f"{name}={value}\n" for name, value in settings.items())


def client_limits(qps):
    protobuf = "application/vnd.kubernetes.protobuf"
    return {"acceptContentTypes": f"{protobuf},application/json", "contentType": protobuf, "burst": 2 * qps, "qps": qps}

"""The lab's network. It exists only inside a sandbox, and leads nowhere."""

from ipaddress import ip_network

NETWORK = ip_network("10.77.0.0/16")
GATEWAY = str(NETWORK[1])  # The controller, the mirror, the registry and the load balancer.
INTERNET = str(NETWORK[2])  # The public image registries.

API_PORT = 8443
LOAD_BALANCER = "openshift.example.com"
REGISTRY_HOST = "registry.example.com"
REGISTRY = f"{REGISTRY_HOST}:5000"


def host_address(index):
    return str(NETWORK[11 + index])

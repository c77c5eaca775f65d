"""node-config.yaml: a node's own up to 3.9, and from 3.10 its node group's, which a ConfigMap holds."""

from functools import cache

import yaml

from tests.lab.openshift.layout import NETWORK_PLUGIN, NODE, POD_NETWORK, STATIC_PODS, client_limits

_ROLES = {
    "master": ["master"],
    "infra": ["infra"],
    "compute": ["compute"],
    "master-infra": ["master", "infra"],
    "all-in-one": ["master", "infra", "compute"],
}
_GROUPS = [f"node-config-{name}{runtime}" for name in _ROLES for runtime in ("", "-crio")]


def node_group(host):
    return "node-config-master-infra" if "masters" in host.groups else "node-config-compute"


def of_node(installation):
    build = installation.build
    config = _common(build) | {
        "allowDisabledDocker": False,
        "dnsIP": installation.host.address,
        "dockerConfig": {"execHandlerName": ""},
        "kubeletArguments": {"node-labels": []},
        "masterClientConnectionOverrides": client_limits(100),
        "masterKubeConfig": f"system:node:{installation.node_name}.kubeconfig",
        "networkPluginName": NETWORK_PLUGIN,
        "nodeName": installation.node_name,
        "podManifestConfig": None,
        "proxyArguments": {"proxy-mode": ["iptables"]},
    }
    config["servingInfo"] |= {"certFile": "server.crt", "clientCA": "ca.crt", "keyFile": "server.key"}
    return config


def of_group(build, group):
    roles = _ROLES[group.removeprefix("node-config-").removesuffix("-crio")]
    labels = ",".join(f"node-role.kubernetes.io/{role}=true" for role in roles)
    arguments = {"pod-manifest-path": [STATIC_PODS], "node-labels": [labels], **bootstrap_arguments()}
    arguments["enable-controller-attach-detach"] = ["true"]
    if group.endswith("-crio"):
        arguments |= {"container-runtime": ["remote"], "runtime-request-timeout": ["10m"]}
        arguments |= {
            f"{part}-endpoint": ["/var/run/crio/crio.sock"] for part in ("container-runtime", "image-service")
        }
    config = _common(build) | {
        "authConfig": {
            f"{cache_name}Cache{setting}": value
            for cache_name in ("authentication", "authorization")
            for setting, value in (("Size", 1000), ("TTL", "5m"))
        },
        "dnsIP": "0.0.0.0",
        "dnsNameservers": None,
        "dockerConfig": {
            "dockerShimRootDirectory": "/var/lib/dockershim",
            "dockerShimSocket": "/var/run/dockershim.sock",
            "execHandlerName": "native",
        },
        "enableUnidling": True,
        "kubeletArguments": arguments,
        "masterClientConnectionOverrides": client_limits(20),
        "masterKubeConfig": "node.kubeconfig",
        "proxyArguments": {"cluster-cidr": [POD_NETWORK]},
    }
    config["servingInfo"] |= {"bindNetwork": "tcp4", "clientCA": "client-ca.crt"}
    return config


def bootstrap_arguments():
    """What makes the kubelet ask for its certificates, and renew them."""
    return {
        "bootstrap-kubeconfig": [f"{NODE}/bootstrap.kubeconfig"],
        "cert-dir": [f"{NODE}/certificates"],
        "feature-gates": ["RotateKubeletClientCertificate=true,RotateKubeletServerCertificate=true"],
        "rotate-certificates": ["true"],
    }


def config_maps(build):
    return [
        {
            "apiVersion": "v1",
            "kind": "ConfigMap",
            "metadata": {"name": group, "namespace": "openshift-node"},
            "data": {"node-config.yaml": _text_of_group(build, group)},
        }
        for group in _GROUPS
    ]


@cache
def _text_of_group(build, group):
    return yaml.dump(of_group(build, group), Dumper=yaml.CSafeDumper)


def _common(build):
    config = {
        "apiVersion": "v1",
        "kind": "NodeConfig",
        "dnsDomain": "cluster.local",
        "imageConfig": {"format": build.image_format, "latest": False},
        "iptablesSyncPeriod": "30s",
        "networkConfig": {"mtu": 1450, "networkPluginName": NETWORK_PLUGIN},
        "servingInfo": {"bindAddress": "0.0.0.0:10250"},
        "volumeConfig": {"localQuota": {"perFSGroup": None}},
        "volumeDirectory": "/var/lib/origin/openshift.local.volumes",
    }
    if build.minor >= 6:
        config |= {"dnsBindAddress": "127.0.0.1:53", "dnsRecursiveResolvConf": f"{NODE}/resolv.conf"}
    return config

"""master-config.yaml, as each release's installer writes it from an inventory that sets nothing."""

import re

from tests.lab.addresses import API_PORT
from tests.lab.openshift.layout import (
    INTERNAL_REGISTRY,
    MASTER,
    NETWORK_PLUGIN,
    POD_NETWORK,
    SERVICE_NETWORK,
    client_limits,
)

EMBEDDED_ETCD_DATA = "/var/lib/origin/openshift.local.etcd"


def document(installation):
    build, url = installation.build, installation.api_url
    config = {
        "apiVersion": "v1",
        "kind": "MasterConfig",
        "admissionConfig": {"pluginConfig": admission_plugins()} if build.minor >= 3 else None,
        "apiLevels": ["v1"],
        "controllerConfig": {"serviceServingCert": {"signer": _pair("service-signer")}},
        "controllers": "*",
        "corsAllowedOrigins": _origins(installation),
        "dnsConfig": {"bindAddress": "0.0.0.0:8053", "bindNetwork": "tcp4"},
        "imageConfig": {"format": build.image_format, "latest": False},
        "kubeletClientInfo": {"ca": "ca-bundle.crt", **_pair("master.kubelet-client"), "port": 10250},
        "kubernetesMasterConfig": _kubernetes(installation),
        "masterClients": {
            "externalKubernetesClientConnectionOverrides": client_limits(200),
            "externalKubernetesKubeConfig": "",
            "openshiftLoopbackClientConnectionOverrides": client_limits(300),
            "openshiftLoopbackKubeConfig": "openshift-master.kubeconfig",
        },
        "masterPublicURL": url,
        "networkConfig": _network(build),
        "oauthConfig": _oauth(installation),
        "pauseControllers": False,
        "policyConfig": {
            "bootstrapPolicyFile": f"{MASTER}/policy.json",
            "openshiftInfrastructureNamespace": "openshift-infra",
            "openshiftSharedResourcesNamespace": "openshift",
        },
        "projectConfig": _projects(build),
        "routingConfig": {"subdomain": "router.default.svc.cluster.local" if build.minor >= 9 else ""},
        "serviceAccountConfig": {
            "limitSecretReferences": False,
            "managedNames": ["default", "builder", "deployer"],
            "masterCA": "ca-bundle.crt",
            "privateKeyFile": "serviceaccounts.private.key",
            "publicKeyFiles": ["serviceaccounts.public.key"],
        },
        "servingInfo": _serving() | {"clientCA": "ca.crt", "maxRequestsInFlight": 500, "requestTimeoutSeconds": 3600},
        "volumeConfig": {"dynamicProvisioningEnabled": True},
        **_etcd(installation),
    }
    if build.minor >= 7:
        config["controllerConfig"]["election"] = {"lockName": "openshift-master-controllers"}
        config |= _aggregator()
    elif installation.several_masters:
        config["controllerLeaseTTL"] = 30
    if build.minor < 9:
        config["assetConfig"] = {"masterPublicURL": url, "publicURL": f"{url}/console/", "servingInfo": _serving()}
    if build.minor >= 10:
        config["imagePolicyConfig"] = {"internalRegistryHostname": INTERNAL_REGISTRY}
    return config


def admission_plugins():
    rule = {
        "name": "execution-denied",
        "matchImageAnnotations": [{"key": "images.openshift.io/deny-execution", "value": "true"}],
        "onResources": [{"resource": "pods"}, {"resource": "builds"}],
        "reject": True,
        "skipOnResolutionFailure": True,
    }
    return {
        "BuildDefaults": _plugin("BuildDefaultsConfig", env=[], resources={"limits": {}, "requests": {}}),
        "BuildOverrides": _plugin("BuildOverridesConfig"),
        "openshift.io/ImagePolicy": _plugin("ImagePolicyConfig", executionRules=[rule]),
    }


def identity_provider(name, kind, **settings):
    provider = {"apiVersion": "v1", "kind": kind, **settings}
    return {"name": name, "challenge": True, "login": True, "mappingMethod": "claim", "provider": provider}


def _plugin(kind, **settings):
    return {"configuration": {"apiVersion": "v1", "kind": kind, **settings}}


def _pair(stem):
    return {"certFile": f"{stem}.crt", "keyFile": f"{stem}.key"}


def _serving():
    return {"bindAddress": f"0.0.0.0:{API_PORT}", "bindNetwork": "tcp4", **_pair("master.server")}


def _origins(installation):
    names = ["127.0.0.1", "localhost", *installation.api_names]
    return [rf"(?i)//{re.escape(name)}(:|\z)" for name in names] if installation.build.minor >= 7 else names


def _kubernetes(installation):
    arguments = {}
    if installation.build.minor >= 6 and installation.cluster.group("etcd"):
        arguments = {"storage-backend": ["etcd3"], "storage-media-type": ["application/vnd.kubernetes.protobuf"]}
    controllers = None
    if installation.build.minor >= 10:
        controllers = {
            f"cluster-signing-{part}-file": [f"{MASTER}/ca.{end}"] for part, end in (("cert", "crt"), ("key", "key"))
        }
    return {
        "apiServerArguments": arguments,
        "controllerArguments": controllers,
        "masterCount": len(installation.cluster.group("masters")),
        "masterIP": installation.host.address,
        "podEvictionTimeout": None,
        "proxyClientInfo": _pair("master.proxy-client"),
        "schedulerArguments": None,
        "schedulerConfigFile": f"{MASTER}/scheduler.json",
        "servicesNodePortRange": "",
        "servicesSubnet": SERVICE_NETWORK,
        "staticNodeNames": [],
    }


def _network(build):
    network = {"networkPluginName": NETWORK_PLUGIN, "serviceNetworkCIDR": SERVICE_NETWORK}
    network["externalIPNetworkCIDRs"] = ["0.0.0.0/0"]
    if build.minor <= 9:
        network |= {"clusterNetworkCIDR": POD_NETWORK, "hostSubnetLength": 9}
    if build.minor >= 7:
        network["clusterNetworks"] = [{"cidr": POD_NETWORK, "hostSubnetLength": 9}]
    return network


def _oauth(installation):
    url = installation.api_url
    name, kind = ("deny_all", "DenyAll") if installation.build.enterprise else ("allow_all", "AllowAll")
    return {
        "assetPublicURL": f"{url}/console/",
        "grantConfig": {"method": "auto"},
        "identityProviders": [identity_provider(name, f"{kind}PasswordIdentityProvider")],
        "masterCA": "ca-bundle.crt",
        "masterPublicURL": url,
        "masterURL": url,
        "sessionConfig": {
            "sessionMaxAgeSeconds": 3600,
            "sessionName": "ssn",
            "sessionSecretsFile": f"{MASTER}/session-secrets.yaml",
        },
        "tokenConfig": {"accessTokenMaxAgeSeconds": 86400, "authorizeTokenMaxAgeSeconds": 500},
    }


def _projects(build):
    return {
        "defaultNodeSelector": "node-role.kubernetes.io/compute=true" if build.minor >= 9 else "",
        "projectRequestMessage": "",
        "projectRequestTemplate": "",
        "securityAllocator": {
            "mcsAllocatorRange": "s0:/2",
            "mcsLabelsPerProject": 5,
            "uidAllocatorRange": "1000000000-1999999999/10000",
        },
    }


def _aggregator():
    header = {
        "clientCA": "front-proxy-ca.crt",
        "clientCommonNames": ["aggregator-front-proxy"],
        "extraHeaderPrefixes": ["X-Remote-Extra-"],
        "groupHeaders": ["X-Remote-Group"],
        "usernameHeaders": ["X-Remote-User"],
    }
    return {
        "aggregatorConfig": {"proxyClientInfo": _pair("aggregator-front-proxy")},
        "authConfig": {"requestHeader": header},
    }


def _etcd(installation):
    members, name = installation.cluster.group("etcd"), installation.host.fqdn
    client = {"ca": "master.etcd-ca.crt", **_pair("master.etcd-client")}
    client["urls"] = [f"https://{member.fqdn}:2379" for member in members]
    storage = {"kubernetesStoragePrefix": "kubernetes.io", "kubernetesStorageVersion": "v1"}
    storage |= {"openShiftStoragePrefix": "openshift.io", "openShiftStorageVersion": "v1"}
    config = {"etcdClientInfo": client, "etcdStorageConfig": storage}
    if not members:
        client |= {"ca": "ca-bundle.crt", "urls": [f"https://{name}:4001"]}
        config["etcdConfig"] = {
            "address": f"{name}:4001",
            "peerAddress": f"{name}:7001",
            "peerServingInfo": {"bindAddress": "0.0.0.0:7001", "clientCA": "ca-bundle.crt", **_pair("etcd.server")},
            "servingInfo": {"bindAddress": "0.0.0.0:4001", "clientCA": "ca-bundle.crt", **_pair("etcd.server")},
            "storageDirectory": EMBEDDED_ETCD_DATA,
        }
    return config

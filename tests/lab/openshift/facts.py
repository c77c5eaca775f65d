"""openshift.fact, as each release's installer leaves it."""

from tests.lab.addresses import API_PORT, LOAD_BALANCER
from tests.lab.openshift.layout import MASTER, SERVICE_NETWORK
from tests.lab.openshift.master import SESSION_SECRETS
from tests.lab.openshift.master_config import admission_plugins


def document(installation):
    minor = installation.build.minor
    facts = {"common": {"generate_no_proxy_hosts": True}, "node": {}}
    if minor <= 9:
        facts["common"]["deployment_type"] = installation.build.deployment
    if minor <= 7:
        facts["common"] |= {"is_containerized": installation.containerized, "debug_level": "2"}
        facts["common"] |= {"cluster_id": "default", "install_examples": True}
        facts |= {"clock": {}, "cloudprovider": {}}
        facts["docker"] = {f"{kind}_registries": [] for kind in ("additional", "blocked", "insecure")}
        facts["docker"] |= {"hosted_registry_insecure": False, "hosted_registry_network": SERVICE_NETWORK}
    if installation.is_node and minor <= 7:
        facts["node"] = {"debug_level": "2", "proxy_mode": "iptables", "dns_ip": installation.host.address}
    if installation.is_etcd and minor <= 10:
        facts["etcd"] = {}
    if installation.is_master:
        facts |= _of_master(installation)
    return facts


def _of_master(installation):
    cluster, minor = installation.cluster, installation.build.minor
    plugins = admission_plugins()
    facts = {name.lower(): {"config": {name: plugins.pop(name)}} for name in ("BuildDefaults", "BuildOverrides")}
    master = facts["master"] = {"api_port": str(API_PORT), "named_certificates": [], "ha": installation.several_masters}
    master["admission_plugin_config"] = plugins
    if installation.several_masters:
        master |= {"cluster_hostname": LOAD_BALANCER, "cluster_method": "native"}
    if minor <= 9:
        master |= {"debug_level": "2", "manage_htpasswd": True, "master_count": str(len(cluster.group("masters")))}
        master["session_secrets_file"] = f"{MASTER}/session-secrets.yaml"
        master["session_auth_secrets"] = [SESSION_SECRETS["authentication"]]
        master["session_encryption_secrets"] = [SESSION_SECRETS["encryption"]]
    if minor <= 7 and cluster.group("etcd"):
        master |= {"etcd_hosts": [host.fqdn for host in cluster.group("etcd")], "etcd_port": "2379"}
    if minor <= 7:
        # Real files hold the router's defaults with their Jinja unevaluated.
        router = {"name": "router", "namespace": "default", "replicas": "{{ replicas | default(1) }}"}
        facts["hosted"] = {"registry": {"registryurl": installation.build.image_format}, "routers": [router]}
    return facts

"""Faults of etcd, of the masters' access and of what runs on the cluster, which the repair mends."""

from base64 import b64encode
from dataclasses import dataclass, replace

from tests.lab.contents import Kubeconfig
from tests.lab.faults import Faults
from tests.lab.healthy import healthy
from tests.lab.installation import ADMIN_KUBECONFIG
from tests.lab.inventory import _as_ini
from tests.lab.openshift_apis import OC_OF_OPENSHIFT_3, find, manifest, remove
from tests.lab.pki import Certificate
from tests.lab.system_tools import STARTERS, stop
from tests.lab.workloads import glusterfs_pod

# Like the real unit, it returns once the member serves.
_START_ETCD = """\
set -a; . /etc/etcd/etcd.conf
GOMAXPROCS=1 setsid /opt/kube/bin/etcd --enable-v2 </dev/null >/tmp/etcd.log 2>&1 &
for second in $(seq 30); do grep -q 'ready to serve client requests' /tmp/etcd.log && break; sleep 1; done
"""


@dataclass
class LoggedIn(Kubeconfig):
    """As `oc login` leaves it: with one more user, whose context is the current one."""

    before: Kubeconfig | None = None

    def document(self):
        old, new = self.before.document(), super().document()
        return new | {key: old[key] + new[key] for key in ("users", "contexts")}


def log_in_as_a_developer(master):
    before = master.files[ADMIN_KUBECONFIG]
    developer = replace(before.certificate, common_name="developer", organization=None)
    master.files[ADMIN_KUBECONFIG] = LoggedIn(before.server, developer, before=before)


def retire_the_registry(cluster):
    """It was secured, and then scaled down and robbed of its Service."""
    spec = find(cluster, "DeploymentConfig", "docker-registry")["spec"]
    pod = spec["template"]["spec"]
    pod["containers"][0]["env"] = [{"name": f"REGISTRY_HTTP_TLS_{part}"} for part in ("CERTIFICATE", "KEY")]
    pod["volumes"] = [{"name": "certificates", "secret": {"secretName": "registry-certificates"}}]
    data = {"registry.crt": b64encode(Certificate("registry", names=("registry.example.com",)).pem()).decode()}
    cluster.api_objects.append(manifest("Secret", "registry-certificates", "default", data=data))
    spec["replicas"] = 0
    remove(cluster, "Service", "docker-registry")


def components():
    cluster = healthy("3.10", "3.11", nodes=2)
    master, first, second = cluster.hosts
    retire_the_registry(cluster)
    cluster.vars["openshift_web_console_nodeselector"] = {"region": "gone"}
    broker = {"broker-config": "dao: {etcd_host: asb-etcd}\n"}
    cluster.api_objects.append(manifest("ConfigMap", "broker-config", "openshift-ansible-service-broker", data=broker))
    master.files["/usr/bin/oc"] = OC_OF_OPENSHIFT_3
    for host in (master, first):
        host.groups.append("glusterfs")
        cluster.api_objects.append(glusterfs_pod(host, namespace="app-storage"))
    node, second.node = second.node, None
    stop(second, "atomic-openshift-node")
    found = {
        "cluster.registry_certificate": "master1",
        "cluster.component_nodes": "-",
        "cluster.broker_migration": "-",
        "cluster.glusterfs": "-",
        "node_name.registered": "node2",
    }
    return Faults(cluster, "3.11.1159", found, {"checks": list(found)}, lambda: setattr(second, "node", node))


def etcd_and_access():
    cluster = healthy("3.6", "3.7", masters=3, nodes=0)
    first, second, third = cluster.hosts
    log_in_as_a_developer(first)
    second.etcd_down, second.files[f"{STARTERS}/etcd"] = True, _START_ETCD
    stop(second, "etcd")
    third.groups.remove("etcd")
    find(cluster, "Namespace", "openshift-infra")["metadata"]["annotations"] = {"openshift.io/requester": "alice"}
    found = {
        "cluster.admin_kubeconfig": "master1",
        "etcd.health": "master2",
        "etcd.host_count": "-",
        "cluster.valid_objects": "-",
    }
    return Faults(cluster, "3.7.23", found, {"checks": list(found)})


def before_the_nodes():
    """A master's API that is down blocks only between the phases, and an empty [etcd] hides etcd's other faults."""
    cluster = healthy("3.6", "3.7", masters=2, nodes=0, control_plane_done=True)
    _, second = cluster.hosts
    cluster.inventory_files["hosts"] = _as_ini(cluster).partition("[etcd]\n")[0] + "[etcd]\n"
    for host in cluster.hosts:
        host.groups.remove("etcd")
    second.api_down = True
    stop(second, "atomic-openshift-master-api")
    found = {"etcd.external": "-", "cluster.master_api": "master2"}
    settings = {"checks": list(found), "phase": "nodes"}
    return Faults(cluster, "3.7.129", found, settings, lambda: setattr(second, "api_down", False))


BEFORE_AN_UPGRADE = [components, etcd_and_access, before_the_nodes]

"""What installing a build of OpenShift leaves on a host: rpms, a Node, and the files that openshift/ describes."""

from tests.lab import releases
from tests.lab.addresses import API_PORT, LOAD_BALANCER
from tests.lab.backups import own_backup
from tests.lab.cluster import Node
from tests.lab.contents import Kubeconfig
from tests.lab.openshift import docker, etcd, facts, master, node
from tests.lab.openshift.layout import ADMIN_KUBECONFIG, ETCD_CONFIG, FACT_FILE, MASTER_CONFIG, NODE_CONFIG
from tests.lab.openshift.node_config import node_group
from tests.lab.pki import Certificate

__all__ = ["ADMIN_KUBECONFIG", "ETCD_CONFIG", "FACT_FILE", "MASTER_CONFIG", "NODE_CONFIG", "Installation", "node_group"]

_NAMES_INSIDE_THE_CLUSTER = [
    "172.30.0.1",
    *(
        name + domain
        for name in ("kubernetes", "openshift")
        for domain in ("", ".default", ".default.svc", ".default.svc.cluster.local")
    ),
]


class Installation:
    def __init__(self, cluster, host, build):
        self.cluster = cluster
        self.host = host
        self.build = build
        self.service = build.service
        self.is_master = "masters" in host.groups
        self.is_node = "nodes" in host.groups
        self.is_etcd = "etcd" in host.groups
        self.several_masters = len(cluster.group("masters")) > 1
        self.atomic = cluster.install == "atomic"
        self.bootstrapped = build.minor >= 10
        # From 3.10, only Atomic Host runs OpenShift from images.
        self.containerized = self.atomic or (cluster.install == "containerized" and not self.bootstrapped)
        self.etcd_in_pod = self.bootstrapped and self.is_master
        self.etcd_in_container = self.containerized or cluster.etcd == "containerized"
        self.node_name = host.node.name if host.node else host.fqdn
        self.image_tag = f"v{build.version}"
        self.own_names = (host.fqdn, host.address)

    @property
    def api_host(self):
        return LOAD_BALANCER if self.several_masters else self.cluster.group("masters")[0].fqdn

    @property
    def api_url(self):
        return f"https://{self.api_host}:{API_PORT}"

    @property
    def api_names(self):
        """Every name by which a master's API is reached."""
        return tuple(dict.fromkeys([*self.own_names, self.api_host, *_NAMES_INSIDE_THE_CLUSTER]))

    def admin_kubeconfig(self):
        return Kubeconfig(self.api_url, Certificate("system:admin", organization="system:masters"))

    def rpms(self):
        rpms = []
        if self.is_node or self.is_master:
            rpms += [] if self.atomic else self.build.excluder_rpms()
        if self.is_node or self.containerized or (self.is_etcd and self.etcd_in_container):
            rpms.append(self.build.docker)
        if self.is_node and not self.containerized:
            rpms += self.build.node_rpms() + ([] if self.bootstrapped else [releases.OPENVSWITCH])
        if self.is_master and not self.containerized:
            rpms += self.build.master_rpms()
        if self.is_etcd and not self.etcd_in_pod and not self.etcd_in_container:
            rpms.append(self.build.etcd)
        return rpms

    def images(self):
        build, tag = self.build, self.image_tag
        images = [build.image("pod", tag)] if self.is_node else []
        if self.is_master and self.bootstrapped:
            images.append(build.image("control-plane", tag))
        if self.is_node and self.bootstrapped:
            images.append(build.image("node", tag))
        elif self.containerized:
            services = ["node", "openvswitch"] * self.is_node + ["master"] * self.is_master
            images += [f"{build.service_image(service)}:{tag}" for service in services]
        return images

    def excludes(self):
        installed = {rpm.name for rpm in self.rpms()}
        by_excluder = self.build.excluded_patterns()
        return [pattern for name in by_excluder if name in installed for pattern in by_excluder[name]][::-1]

    def node(self):
        if not self.is_node:
            return None
        labels = {"kubernetes.io/hostname": self.node_name, "region": "infra" if self.is_master else "primary"}
        if self.build.minor >= 9:
            roles = ["master", "infra"] if self.is_master else ["compute"]
            labels |= {f"node-role.kubernetes.io/{role}": "true" for role in roles}
        unschedulable = self.is_master and self.build.minor < 9
        kubelet = self.build.kubelet_version
        return Node(self.node_name, kubelet, self.host.machine_id, [self.host.address], labels, True, unschedulable)

    def files(self):
        if not (self.is_master or self.is_node or self.is_etcd):
            return {}
        files = {FACT_FILE: facts.document(self)}
        if self.is_master or self.is_etcd:  # A careful operator has taken a backup.
            files |= own_backup(f"3.{self.cluster.source.minor}", self.is_etcd or self.cluster.etcd == "embedded")
        parts = {
            docker: self.build.docker in self.rpms(),
            node: self.is_node,
            master: self.is_master,
            etcd: self.is_etcd,
        }
        for part, present in parts.items():
            if present:
                files |= part.files(self)
        return files

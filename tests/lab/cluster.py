"""A cluster as plain, mutable data. healthy() makes one, and running() boots it."""

from dataclasses import dataclass, field

from tests.lab.contents import Kubeconfig
from tests.lab.releases import Build
from tests.lab.rpms import Rpm


@dataclass
class Node:
    """What the API knows of a host."""

    name: str
    kubelet_version: str
    machine_id: str
    addresses: list[str]
    labels: dict[str, str] = field(default_factory=dict)
    ready: bool = True
    unschedulable: bool = False
    annotations: dict[str, str] = field(default_factory=dict)
    taints: list[str] = field(default_factory=list)  # Keys, with the effect NoSchedule.

    def manifest(self):
        addresses = [{"type": "InternalIP", "address": address} for address in self.addresses]
        return {
            "apiVersion": "v1",
            "kind": "Node",
            "metadata": {"name": self.name, "labels": self.labels, "annotations": self.annotations},
            "spec": {
                "unschedulable": self.unschedulable,
                "taints": [{"key": key, "effect": "NoSchedule"} for key in self.taints],
            },
            "status": {
                "addresses": [*addresses, {"type": "Hostname", "address": self.name}],
                "allocatable": {"cpu": "8", "memory": "32Gi", "pods": "250"},
                "conditions": [{"type": "Ready", "status": str(self.ready)}],
                "nodeInfo": {"kubeletVersion": self.kubelet_version, "machineID": self.machine_id, "systemUUID": ""},
            },
        }


@dataclass
class Host:
    id: str  # What tests call it, such as "node1", whatever its other names become.
    name: str  # In the inventory.
    hostname: str  # The kernel's.
    fqdn: str  # In every host's /etc/hosts.
    address: str
    machine_id: str
    groups: list[str]
    python: str = "3"  # "3" comes with dnf, "2.7" with the stand-in for yum.
    vars: dict = field(default_factory=dict)
    rpms: dict[str, Rpm] = field(default_factory=dict)
    repositories: list[str] = field(default_factory=list)  # The enabled ones; the cluster's others are disabled.
    excludes: list[str] = field(default_factory=list)  # The package manager's global exclude= line.
    files: dict = field(default_factory=dict)  # See contents.py. These replace what the other fields would give.
    images: list[str] = field(default_factory=list)  # What it has pulled, for a stand-in docker to list.
    node: Node | None = None
    disk_gb: int = 60
    memory_gb: int = 32

    down: bool = False
    hangs_at_login: bool = False
    has_python: bool = True
    sudo: str | None = None  # "allowed" or "refused": Ansible logs in as an ordinary user.
    api_down: bool = False
    etcd_down: bool = False

    def install(self, *rpms):
        self.rpms.update({rpm.name: rpm for rpm in rpms})

    def remove(self, *names):
        for name in names:
            del self.rpms[name]

    def remove_excluders(self):
        self.remove(*[name for name in self.rpms if name.endswith("-excluder")])
        self.excludes = []


@dataclass
class Repository:
    rpms: list[Rpm]
    options: dict = field(default_factory=dict)  # Lines of its section in the .repo file.
    fault: int | str | None = None  # An HTTP status, or "silent".
    entitled: bool = False  # Served over TLS, to clients with a certificate.
    large: bool = False  # As many packages as RHEL's.

    def remove(self, *names):
        self.rpms = [rpm for rpm in self.rpms if rpm.name not in names]


@dataclass
class Registry:
    images: list[str]  # Such as "openshift3/ose-node:v3.11".
    user: str | None = "puller"  # None lets anyone pull.
    password: str = "lab-registry-password"


@dataclass
class Cluster:
    source: Build
    target: Build
    etcd: str
    install: str
    python: str
    domain: str
    installed: Build | None = None  # The build that it started its life on.
    hosts: list[Host] = field(default_factory=list)
    vars: dict = field(default_factory=dict)  # [OSEv3:vars]. Text is written as it is, without quotes.
    inventory_files: dict = field(default_factory=dict)  # Beside the inventory, such as "group_vars/OSEv3.yml".
    repositories: dict[str, Repository] = field(default_factory=dict)
    api_objects: list[dict] = field(default_factory=list)  # Manifests, besides the hosts' Nodes.
    api_down: bool = False
    registry: Registry | None = None
    shortcuts: bool = True  # They save CPU: see shortcuts.py.

    def host(self, name):
        """Find a host by its id or its inventory name."""
        for host in self.hosts:
            if name in (host.id, host.name):
                return host
        raise KeyError(name)

    def group(self, name):
        return [host for host in self.hosts if name in host.groups]

    @property
    def target_repository(self):
        return self.repositories[self.target.repository_id]

    def demote_admin(self):
        """Leave system:admin able to log in, and allowed nothing."""
        for master in self.group("masters"):
            for entry in master.files.values():
                if isinstance(entry, Kubeconfig) and entry.certificate.common_name == "system:admin":
                    entry.certificate.organization = None

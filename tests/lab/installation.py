"""What installing a build of OpenShift leaves on a host: rpms, files and a Node."""

from tests.lab import releases
from tests.lab.addresses import API_PORT, LOAD_BALANCER
from tests.lab.cluster import Node
from tests.lab.contents import Directory, Kubeconfig, Symlink
from tests.lab.pki import ETCD_SIGNER, Certificate, Key, authority

FACT_FILE = "/etc/ansible/facts.d/openshift.fact"
MASTER_CONFIG = "/etc/origin/master/master-config.yaml"
ADMIN_KUBECONFIG = "/etc/origin/master/admin.kubeconfig"
NODE_CONFIG = "/etc/origin/node/node-config.yaml"
ETCD_CONFIG = "/etc/etcd/etcd.conf"

_MASTER = "/etc/origin/master"
_NODE = "/etc/origin/node"
_STATIC_PODS = f"{_NODE}/pods"


def node_group(host):
    return "node-config-master-infra" if "masters" in host.groups else "node-config-compute"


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
        files = {FACT_FILE: self._facts()}
        if self.build.docker in self.rpms():
            files |= _unit("docker") | {"/etc/sysconfig/docker": "OPTIONS='--selinux-enabled --log-driver=journald'\n"}
        if self.is_node:
            files |= self._node_files()
        if self.is_master:
            files |= self._master_files() | self._control_plane_services()
        if self.is_etcd:
            files |= self._etcd_files()
        return files

    @property
    def _api_host(self):
        return LOAD_BALANCER if self.several_masters else self.cluster.group("masters")[0].fqdn

    @property
    def _api_url(self):
        return f"https://{self._api_host}:{API_PORT}"

    def _facts(self):
        facts = {"common": {"generate_no_proxy_hosts": True}, "node": {}}
        if self.build.minor <= 9:
            facts["common"]["deployment_type"] = self.build.deployment
        if self.build.minor <= 7:
            facts["common"] |= {"is_containerized": self.containerized, "debug_level": "2"}
            facts["docker"] = {"additional_registries": [], "blocked_registries": [], "insecure_registries": []}
        if self.is_node and self.build.minor <= 7:
            facts["node"] = {"debug_level": "2", "proxy_mode": "iptables"}
        if self.is_etcd and self.build.minor <= 10:
            facts["etcd"] = {}
        if self.is_master:
            facts["master"] = self._master_facts()
        return facts

    def _master_facts(self):
        facts = {"api_port": str(API_PORT), "named_certificates": [], "ha": self.several_masters}
        if self.several_masters:
            facts |= {"cluster_hostname": LOAD_BALANCER, "cluster_method": "native"}
        if self.build.minor <= 9:
            facts |= {"session_auth_secrets": ["lab-session-auth-".ljust(32, "0")], "debug_level": "2"}
            facts |= {"session_encryption_secrets": ["lab-session-encryption-".ljust(32, "0")]}
        if self.build.minor <= 7 and self.cluster.group("etcd"):
            facts |= {"etcd_hosts": [host.fqdn for host in self.cluster.group("etcd")], "etcd_port": "2379"}
        return facts

    def _service(self, name, **settings):
        if self.containerized:
            settings["IMAGE_VERSION"] = f"v{self.build.version}"
        return _unit(f"{self.service}-{name}") | {f"/etc/sysconfig/{self.service}-{name}": _assignments(settings)}

    def _image(self, component):
        if self.build.enterprise:
            return f"registry.access.redhat.com/openshift3/ose-{component}"
        return f"docker.io/openshift/origin-{component}"

    def _node_files(self):
        user = f"system:node:{self.node_name}"
        files = {f"{_NODE}/ca.crt": authority(), "/var/lib/origin": Directory()} | _unit("dnsmasq")
        settings = {"OPTIONS": "--loglevel=2", "CONFIG_FILE": NODE_CONFIG}
        if self.bootstrapped:
            current = f"{_NODE}/certificates/kubelet-client-2019-01-01-00-00-00.pem"
            return files | {
                **self._service("node", **settings, BOOTSTRAP_CONFIG_NAME=node_group(self.host)),
                NODE_CONFIG: self._node_config("node.kubeconfig"),
                f"{_NODE}/bootstrap-node-config.yaml": self._node_config("node.kubeconfig"),
                f"{_NODE}/node.kubeconfig": Kubeconfig(self._api_url, _node_client(user)),
                f"{_NODE}/client-ca.crt": authority(),
                current: Certificate(user, organization="system:nodes", with_key=True),
                f"{_NODE}/certificates/kubelet-client-current.pem": Symlink(current),
                _STATIC_PODS: Directory(),
            }
        return files | {
            **self._service("node", **settings),
            **_unit("openvswitch"),
            **_pair(f"{_NODE}/{user}", _node_client(user)),
            **_pair(f"{_NODE}/server", Certificate(self.host.address, names=self._own_names())),
            NODE_CONFIG: self._node_config(f"{user}.kubeconfig") | {"nodeName": self.node_name},
            f"{_NODE}/{user}.kubeconfig": Kubeconfig(self._api_url, _node_client(user)),
        }

    def _node_config(self, kubeconfig):
        serving = {"clientCA": "client-ca.crt"}
        if not self.bootstrapped:
            serving = {"certFile": "server.crt", "keyFile": "server.key", "clientCA": "ca.crt"}
        return {
            "apiVersion": "v1",
            "kind": "NodeConfig",
            "imageConfig": {"format": self._image("${component}:${version}")},
            "kubeletArguments": {"max-pods": ["250"]},
            "masterKubeConfig": kubeconfig,
            "servingInfo": {"bindAddress": "0.0.0.0:10250", **serving},
            "volumeDirectory": "/var/lib/origin/openshift.local.volumes",
        }

    def _own_names(self):
        return (self.host.fqdn, self.host.address)

    def _master_files(self):
        own_api = f"https://{self.host.fqdn}:{API_PORT}"
        etcd_signer = authority(ETCD_SIGNER) if self.cluster.group("etcd") else authority()
        files = {
            MASTER_CONFIG: self._master_config(),
            ADMIN_KUBECONFIG: Kubeconfig(self._api_url, _superuser("system:admin")),
            "/root/.kube/config": Kubeconfig(self._api_url, _superuser("system:admin")),
            f"{_MASTER}/openshift-master.kubeconfig": Kubeconfig(own_api, _superuser("system:openshift-master")),
            f"{_MASTER}/ca-bundle.crt": authority(),
            **_pair(f"{_MASTER}/ca", authority()),
            **_pair(f"{_MASTER}/admin", _superuser("system:admin")),
            **_pair(f"{_MASTER}/master.server", Certificate(self.host.address, names=self._own_names())),
            **_pair(f"{_MASTER}/master.kubelet-client", Certificate("system:openshift-node-admin")),
            **_pair(f"{_MASTER}/master.etcd-client", Certificate(self.host.fqdn, etcd_signer.signer)),
            "/usr/local/bin/oc" if self.containerized else "/usr/bin/oc": Symlink("/opt/kube/bin/oc"),
        }
        if self.cluster.group("etcd"):
            return files | {f"{_MASTER}/master.etcd-ca.crt": etcd_signer}
        return files | {"/var/lib/origin/openshift.local.etcd/member": Directory(0o700)}

    def _master_config(self):
        config = {
            "apiVersion": "v1",
            "kind": "MasterConfig",
            "etcdClientInfo": {
                "ca": "master.etcd-ca.crt",
                "certFile": "master.etcd-client.crt",
                "keyFile": "master.etcd-client.key",
                "urls": [f"https://{host.fqdn}:2379" for host in self.cluster.group("etcd")],
            },
            "imageConfig": {"format": self._image("${component}:${version}")},
            "kubernetesMasterConfig": {"apiServerArguments": {}, "masterIP": self.host.address},
            "masterClients": {"openshiftLoopbackKubeConfig": "openshift-master.kubeconfig"},
            "masterPublicURL": self._api_url,
            "networkConfig": {"clusterNetworkCIDR": "10.128.0.0/14", "serviceNetworkCIDR": "172.30.0.0/16"},
            "oauthConfig": {"sessionConfig": {"sessionSecretsFile": f"{_MASTER}/session-secrets.yaml"}},
            "servingInfo": {
                "bindAddress": f"0.0.0.0:{API_PORT}",
                "certFile": "master.server.crt",
                "keyFile": "master.server.key",
                "clientCA": "ca.crt",
            },
        }
        if not self.cluster.group("etcd"):
            config["etcdClientInfo"] |= {"ca": "ca-bundle.crt", "urls": [f"https://{self.host.fqdn}:4001"]}
            config["etcdConfig"] = {"storageDirectory": "/var/lib/origin/openshift.local.etcd"}
        elif self.build.minor >= 6:
            config["kubernetesMasterConfig"]["apiServerArguments"]["storage-backend"] = ["etcd3"]
        return config

    def _control_plane_services(self):
        if self.bootstrapped:
            image = self._image(f"control-plane:v{self.build.version}")
            return {
                f"{_STATIC_PODS}/apiserver.yaml": _static_pod("api", image),
                f"{_STATIC_PODS}/controller.yaml": _static_pod("controllers", image),
                f"{_MASTER}/master.env": "DEBUG_LOGLEVEL=2\n",
            }
        files = self._service("master", OPTIONS="--loglevel=2", CONFIG_FILE=MASTER_CONFIG)
        if self.several_masters or self.build.minor >= 7:
            files[f"/etc/systemd/system/{self.service}-master.service"] = Symlink("/dev/null")  # Masked.
            api = f"--loglevel=2 --listen=https://0.0.0.0:{API_PORT} --master=https://{self.host.fqdn}:{API_PORT}"
            controllers = "--loglevel=2 --listen=https://0.0.0.0:8444"
            files |= self._service("master-api", OPTIONS=api, CONFIG_FILE=MASTER_CONFIG)
            files |= self._service("master-controllers", OPTIONS=controllers, CONFIG_FILE=MASTER_CONFIG)
        return files

    def _etcd_files(self):
        if self.etcd_in_pod:
            image = f"registry.access.redhat.com/rhel7/etcd:{self.build.etcd.version}"
            service = {f"{_STATIC_PODS}/etcd.yaml": _static_pod("etcd", image)}
        else:
            service = _unit("etcd_container" if self.etcd_in_container else "etcd")
        return service | {
            ETCD_CONFIG: _assignments(self._etcd_settings()),
            "/etc/etcd/ca.crt": authority(ETCD_SIGNER),
            **_pair("/etc/etcd/server", Certificate(self.host.fqdn, ETCD_SIGNER, names=self._own_names())),
            **_pair("/etc/etcd/peer", Certificate(self.host.fqdn, ETCD_SIGNER, names=self._own_names())),
            "/var/lib/etcd": Directory(0o700),
        }

    def _etcd_settings(self):
        url = f"https://{self.host.address}"
        members = [f"{host.fqdn}=https://{host.address}:2380" for host in self.cluster.group("etcd")]
        settings = {
            "ETCD_NAME": self.host.fqdn,
            "ETCD_DATA_DIR": "/var/lib/etcd/",
            "ETCD_LISTEN_CLIENT_URLS": f"{url}:2379",
            "ETCD_ADVERTISE_CLIENT_URLS": f"{url}:2379",
            "ETCD_LISTEN_PEER_URLS": f"{url}:2380",
            "ETCD_INITIAL_ADVERTISE_PEER_URLS": f"{url}:2380",
            "ETCD_INITIAL_CLUSTER": ",".join(members),
            "ETCD_INITIAL_CLUSTER_STATE": "new",
        }
        for prefix, name in (("ETCD", "server"), ("ETCD_PEER", "peer")):
            settings[f"{prefix}_TRUSTED_CA_FILE"] = "/etc/etcd/ca.crt"
            settings[f"{prefix}_CLIENT_CERT_AUTH"] = "true"
            settings[f"{prefix}_CERT_FILE"] = f"/etc/etcd/{name}.crt"
            settings[f"{prefix}_KEY_FILE"] = f"/etc/etcd/{name}.key"
        return settings


def _superuser(name):
    return Certificate(name, organization="system:masters")


def _node_client(user):
    return Certificate(user, organization="system:nodes")


def _pair(stem, certificate):
    return {f"{stem}.crt": certificate, f"{stem}.key": Key(certificate.common_name)}


def _assignments(settings):
    return "".join(f"{name}={value}\n" for name, value in settings.items())


def _unit(name):
    text = f"[Unit]\nDescription={name}\n\n[Service]\nEnvironmentFile=-/etc/sysconfig/{name}\nExecStart=/bin/true\n"
    return {f"/etc/systemd/system/{name}.service": text}


def _static_pod(component, image):
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": f"master-{component}", "namespace": "kube-system"},
        "spec": {"containers": [{"name": component, "image": image}], "hostNetwork": True},
    }

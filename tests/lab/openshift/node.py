"""A node's files."""

from tests.lab.addresses import GATEWAY
from tests.lab.contents import Directory, Kubeconfig, Symlink
from tests.lab.openshift import node_config, units
from tests.lab.openshift.layout import NODE, NODE_CONFIG, STATIC_PODS, assignments, pair
from tests.lab.pki import Certificate, authority

BOOTSTRAP_CONFIG = f"{NODE}/bootstrap-node-config.yaml"
BOOTSTRAPPER = "system:serviceaccount:openshift-infra:node-bootstrapper"
KUBELET_CLIENT = f"{NODE}/certificates/kubelet-client-current.pem"
# The kubelet's certificates last a year, and it renews them when 10 to 30 percent of that is left.
_KUBELET_DAYS = 300


def files(installation):
    identity = bootstrapped_identity(installation) if installation.bootstrapped else _issued_identity(installation)
    return {
        "/var/lib/origin": Directory(),
        "/var/lib/origin/openshift.local.volumes": Directory(),
        **identity,
        **dns(installation),
        **services(installation),
        sysconfig_path(installation): _sysconfig(installation),
    }


def sysconfig_path(installation):
    return f"/etc/sysconfig/{installation.service}-node"


def services(installation):
    build, name = installation.build, f"{installation.service}-node"
    if installation.containerized:
        written = units.container_unit(name, build.service_image("node") + ":${IMAGE_VERSION}")
        if installation.bootstrapped:
            return written
        written |= units.container_unit("openvswitch", build.service_image("openvswitch") + ":${IMAGE_VERSION}")
        written |= units.unit(units.LOCAL, f"{name}-dep", "/bin/true")
        return written | {"/etc/sysconfig/openvswitch": f"IMAGE_VERSION={installation.image_tag}\n"}
    if installation.bootstrapped:
        return units.unit(units.LOCAL, name, "/usr/local/bin/openshift-node")
    command = "/usr/bin/openshift start node --config=${CONFIG_FILE} $OPTIONS"
    written = units.unit(units.PACKAGED, name, command) | units.unit(units.PACKAGED, "openvswitch", "/bin/true")
    return written | (units.unit(units.LOCAL, name, command) if build.minor >= 6 else {})


def dns(installation):
    written = units.unit(units.PACKAGED, "dnsmasq", "/usr/sbin/dnsmasq -k")
    written["/etc/dnsmasq.d/origin-dns.conf"] = (
        f"no-resolv\ndomain-needed\nlisten-address={installation.host.address}\n"
    )
    written["/etc/dnsmasq.d/origin-upstream-dns.conf"] = f"server={GATEWAY}\n"
    if installation.build.minor >= 6:
        written[f"{NODE}/resolv.conf"] = f"nameserver {GATEWAY}\n"
    if 6 <= installation.build.minor <= 9:
        written[f"{NODE}/node-dnsmasq.conf"] = "server=/in-addr.arpa/127.0.0.1\nserver=/cluster.local/127.0.0.1\n"
    return written


def bootstrapped_identity(installation):
    build, url = installation.build, installation.api_url
    group = node_config.node_group(installation.host)
    user = f"system:node:{installation.node_name}"
    written = {
        NODE_CONFIG: node_config.of_group(build, group),
        BOOTSTRAP_CONFIG: node_config.of_group(build, group),
        f"{NODE}/bootstrap.kubeconfig": Kubeconfig(url, Certificate(BOOTSTRAPPER)),
        f"{NODE}/client-ca.crt": authority(),
        STATIC_PODS: Directory(),
    }
    if installation.is_master:
        written[f"{NODE}/bootstrap.kubeconfig"] = installation.admin_kubeconfig()
    client = Certificate(user, organization="system:nodes", days=_KUBELET_DAYS, with_key=True)
    server = Certificate(
        user, organization="system:nodes", names=installation.own_names, days=_KUBELET_DAYS, with_key=True
    )
    for purpose, certificate in (("client", client), ("server", server)):
        dated = f"{NODE}/certificates/kubelet-{purpose}-2019-01-01-00-00-00.pem"
        written |= {dated: certificate, f"{NODE}/certificates/kubelet-{purpose}-current.pem": Symlink(dated)}
    return written | {f"{NODE}/node.kubeconfig": Kubeconfig(url, client, certificate_file=KUBELET_CLIENT)}


def _issued_identity(installation):
    user = f"system:node:{installation.node_name}"
    return {
        NODE_CONFIG: node_config.of_node(installation),
        f"{NODE}/ca.crt": authority(),
        f"{NODE}/{user}.kubeconfig": Kubeconfig(installation.api_url, Certificate(user, organization="system:nodes")),
        **pair(f"{NODE}/{user}", Certificate(user, organization="system:nodes")),
        **pair(f"{NODE}/server", Certificate(installation.host.address, names=installation.own_names)),
    }


def _sysconfig(installation):
    """The installer writes IMAGE_VERSION whether or not the node runs from an image."""
    if not installation.bootstrapped:
        return assignments(
            {"OPTIONS": "--loglevel=2", "CONFIG_FILE": NODE_CONFIG, "IMAGE_VERSION": installation.image_tag}
        )
    settings = {"OPTIONS": "", "DEBUG_LOGLEVEL": 2, "IMAGE_VERSION": installation.image_tag}
    settings["KUBECONFIG"] = f"{NODE}/bootstrap.kubeconfig"
    return assignments(settings | {"BOOTSTRAP_CONFIG_NAME": node_config.node_group(installation.host)})

"""A master's files."""

from tests.lab.addresses import API_PORT
from tests.lab.contents import Directory, File, Kubeconfig, Symlink
from tests.lab.openshift import master_config, scheduler, static_pods, units
from tests.lab.openshift.layout import ADMIN_KUBECONFIG, INTERNAL_REGISTRY, MASTER, MASTER_CONFIG, assignments, pair
from tests.lab.openshift.node import BOOTSTRAPPER
from tests.lab.pki import ETCD_SIGNER, Certificate, Key, PublicKey, authority

SESSION_SECRETS = {
    "authentication": "lab-session-auth-".ljust(32, "0"),
    "encryption": "lab-session-encryption-".ljust(32, "0"),
}
_FRONT_PROXY_SIGNER = "aggregator-proxy-signer"


def files(installation):
    secrets = {"apiVersion": "v1", "kind": "SessionSecrets", "secrets": [dict(SESSION_SECRETS)]}
    written = {
        MASTER_CONFIG: master_config.document(installation),
        f"{MASTER}/policy.json": {"apiVersion": "v1", "kind": "List", "items": []},
        f"{MASTER}/scheduler.json": scheduler.policy(installation.build),
        f"{MASTER}/session-secrets.yaml": File(secrets, 0o600),
        **certificates(installation),
        **client(installation),
        **services(installation),
    }
    if not installation.cluster.group("etcd"):
        written[f"{master_config.EMBEDDED_ETCD_DATA}/member"] = Directory(0o700)
    return written


def client(installation):
    return {"/usr/local/bin/oc" if installation.containerized else "/usr/bin/oc": Symlink("/opt/oc")}


def certificates(installation):
    host, minor = installation.host, installation.build.minor
    etcd_signer = authority(ETCD_SIGNER) if installation.cluster.group("etcd") else authority()
    written = {
        ADMIN_KUBECONFIG: installation.admin_kubeconfig(),
        "/root/.kube/config": installation.admin_kubeconfig(),
        f"{MASTER}/ca-bundle.crt": authority(),
        f"{MASTER}/ca.serial.txt": "0F",
        f"{MASTER}/serviceaccounts.private.key": Key("serviceaccounts"),
        f"{MASTER}/serviceaccounts.public.key": PublicKey("serviceaccounts"),
        **pair(f"{MASTER}/ca", authority()),
        **pair(f"{MASTER}/service-signer", authority("openshift-service-serving-signer")),
        **pair(f"{MASTER}/admin", installation.admin_kubeconfig().certificate),
        **pair(f"{MASTER}/master.server", Certificate(host.address, names=installation.api_names)),
        **pair(f"{MASTER}/etcd.server", Certificate(host.address, names=installation.api_names)),
        **pair(f"{MASTER}/master.kubelet-client", Certificate("system:openshift-node-admin")),
        **pair(f"{MASTER}/master.proxy-client", Certificate("system:master-proxy")),
        **pair(f"{MASTER}/master.etcd-client", Certificate(host.fqdn, etcd_signer.signer)),
        **_login("openshift-master", f"https://{host.fqdn}:{API_PORT}", "system:masters"),
    }
    if installation.cluster.group("etcd"):
        written[f"{MASTER}/master.etcd-ca.crt"] = etcd_signer
    if installation.bootstrapped:
        written[f"{MASTER}/bootstrap.kubeconfig"] = Kubeconfig(installation.api_url, Certificate(BOOTSTRAPPER))
    if minor <= 4:
        written |= _login("openshift-router", installation.api_url, "system:routers")
        written |= _login("openshift-registry", installation.api_url, "system:registries")
    if minor >= 7:
        written |= pair(f"{MASTER}/front-proxy-ca", authority(_FRONT_PROXY_SIGNER))
        written |= pair(f"{MASTER}/aggregator-front-proxy", Certificate("aggregator-front-proxy", _FRONT_PROXY_SIGNER))
        written[f"{MASTER}/client-ca-bundle.crt"] = authority()
    return written


def services(installation):
    build = installation.build
    if installation.bootstrapped:
        written = static_pods.control_plane(build.image("control-plane", installation.image_tag))
        return written | {f"{MASTER}/master.env": "DEBUG_LOGLEVEL=2\n", "/etc/origin/cloudprovider": Directory()}
    if not installation.several_masters and build.minor < 7:
        return _service(installation, "master", "")
    own_url = f"https://{installation.host.fqdn}:{API_PORT}"
    return {
        **_service(installation, "master", ""),
        **units.masked(f"{installation.service}-master"),
        **_service(installation, "master-api", f" --listen=https://0.0.0.0:{API_PORT} --master={own_url}"),
        **_service(installation, "master-controllers", " --listen=https://0.0.0.0:8444"),
    }


def _service(installation, part, options):
    build, name = installation.build, f"{installation.service}-{part}"
    settings = {"OPTIONS": f"--loglevel=2{options}", "CONFIG_FILE": MASTER_CONFIG}
    if build.minor >= 6:
        settings["OPENSHIFT_DEFAULT_REGISTRY"] = INTERNAL_REGISTRY
    arguments = f"start {part.replace('-', ' ')} --config=${{CONFIG_FILE}} $OPTIONS"
    if installation.containerized:
        settings["IMAGE_VERSION"] = installation.image_tag
        unit = units.container_unit(name, build.service_image("master") + ":${IMAGE_VERSION}", arguments)
    else:
        unit = units.unit(units.PACKAGED, name, f"/usr/bin/openshift {arguments}")
    return unit | {f"/etc/sysconfig/{name}": assignments(settings) + "\n# Proxy configuration\n"}


def _login(name, url, group):
    kubeconfig = Kubeconfig(url, Certificate(f"system:{name}", organization=group))
    written = pair(f"{MASTER}/{name}", Certificate(f"system:{name}", organization=group))
    return written | {f"{MASTER}/{name}.kubeconfig": kubeconfig}

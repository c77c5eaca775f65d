"""An etcd member's files."""

from tests.lab.contents import Directory
from tests.lab.openshift import static_pods, units
from tests.lab.openshift.layout import ETCD_CONFIG, assignments, pair
from tests.lab.pki import ETCD_SIGNER, Certificate, authority

DATA = "/var/lib/etcd"


def files(installation):
    host = installation.host
    names = installation.own_names
    written = {
        ETCD_CONFIG: assignments(_settings(installation)),
        "/etc/etcd/ca.crt": authority(ETCD_SIGNER),
        **pair("/etc/etcd/server", Certificate(host.fqdn, ETCD_SIGNER, names=names)),
        **pair("/etc/etcd/peer", Certificate(host.fqdn, ETCD_SIGNER, names=names)),
        DATA: Directory(0o700),
    }
    if host is installation.cluster.group("etcd")[0]:
        written |= pair("/etc/etcd/ca/ca", authority(ETCD_SIGNER))
        written |= {"/etc/etcd/ca/serial": "01\n", "/etc/etcd/generated_certs": Directory(0o700)}
    return written | service(installation)


def service(installation):
    image = installation.build.etcd_image
    if installation.etcd_in_pod:
        return static_pods.etcd(image, f"https://{installation.host.address}:2379")
    if installation.etcd_in_container:
        return units.container_unit("etcd_container", image)
    return units.unit(units.PACKAGED, "etcd", "/usr/bin/etcd")


def _settings(installation):
    """Without the installer's slow heartbeat and election, which every boot would wait for."""
    host = installation.host
    url = f"https://{host.address}"
    members = [f"{member.fqdn}=https://{member.address}:2380" for member in installation.cluster.group("etcd")]
    settings = {
        "ETCD_NAME": host.fqdn,
        "ETCD_LISTEN_PEER_URLS": f"{url}:2380",
        "ETCD_DATA_DIR": f"{DATA}/",
        "ETCD_LISTEN_CLIENT_URLS": f"{url}:2379",
        "ETCD_INITIAL_ADVERTISE_PEER_URLS": f"{url}:2380",
        "ETCD_INITIAL_CLUSTER": ",".join(members),
        "ETCD_INITIAL_CLUSTER_STATE": "new",
        "ETCD_INITIAL_CLUSTER_TOKEN": "etcd-cluster-1",
        "ETCD_ADVERTISE_CLIENT_URLS": f"{url}:2379",
    }
    if installation.build.minor >= 7:
        settings["ETCD_QUOTA_BACKEND_BYTES"] = 2**32
    for prefix, name in (("ETCD", "server"), ("ETCD_PEER", "peer")):
        settings[f"{prefix}_TRUSTED_CA_FILE"] = "/etc/etcd/ca.crt"
        settings[f"{prefix}_CLIENT_CERT_AUTH"] = "true"
        settings[f"{prefix}_CERT_FILE"] = f"/etc/etcd/{name}.crt"
        settings[f"{prefix}_KEY_FILE"] = f"/etc/etcd/{name}.key"
    return settings

"""What an upgrade does to a host. It changes far less than an installation writes, and removes little."""

from copy import deepcopy

from tests.lab.contents import Directory, File, Kubeconfig
from tests.lab.openshift import etcd, facts, master, master_config, node, node_config, scheduler, units
from tests.lab.openshift.layout import ETCD_CONFIG, FACT_FILE, MASTER, MASTER_CONFIG, NODE, NODE_CONFIG
from tests.lab.pki import Certificate

# By minor release, the settings of master-config.yaml that its upgrade or its etcd migration sets or removes.
_MASTER_EDITS = {
    3: ["admissionConfig", "masterClients"],
    6: ["kubernetesMasterConfig.apiServerArguments"],
    7: ["controllerConfig.election", "aggregatorConfig", "authConfig"],
    9: ["assetConfig", "projectConfig.defaultNodeSelector"],
    10: ["imagePolicyConfig", "networkConfig", "kubernetesMasterConfig.controllerArguments"],
}
_STOCK_ETCD_CONFIG = '#[Member]\nETCD_DATA_DIR="/var/lib/etcd/default.etcd"\nETCD_NAME="default"\n'


def apply_upgrade(before, after):
    """Take a host from one Installation to the next."""
    host = after.host
    _replace_rpms(before, after)
    if FACT_FILE in host.files:
        host.files[FACT_FILE] = _facts(after, host.files[FACT_FILE])
    if after.is_node:
        _upgrade_node(before, after)
    if after.is_master:
        _upgrade_master(before, after)
    if after.is_etcd:
        _upgrade_etcd(before, after)
    host.images = list(dict.fromkeys(host.images + after.images()))
    host.excludes, host.node = after.excludes(), after.node()


def age_certificates(cluster, host):
    """Its owner has redeployed in time, which renews neither the router's nor the registry's old login."""
    retired = (f"{MASTER}/openshift-router.", f"{MASTER}/openshift-registry.")
    for path, entry in list(host.files.items()):
        certificate = entry.certificate if isinstance(entry, Kubeconfig) else entry
        if path.startswith(retired) and cluster.target.minor >= 11:
            del host.files[path]  # 3.11 may refuse them once they have expired.
        elif isinstance(certificate, Certificate) and path.startswith(retired):
            certificate.days = 730 - 180 * (cluster.source.minor - cluster.installed.minor)
        elif isinstance(certificate, Certificate) and certificate.common_name != certificate.signer:
            certificate.days = min(certificate.days, 400)


def _replace_rpms(before, after):
    host = after.host
    for rpm in before.rpms():
        if rpm.name != "etcd":  # It stays when etcd moves into a static pod.
            host.rpms.pop(rpm.name, None)
    host.install(*after.rpms())
    if before.build.docker != after.build.docker and "docker" in host.rpms and not after.atomic:
        host.files["/etc/sysconfig/docker.rpmnew"] = "OPTIONS='--selinux-enabled --signature-verification=false'\n"


def _facts(after, old):
    """Each run drops the keys that it passes empty, and keeps those that it does not know."""
    merged = deepcopy(old)
    for role, keys in facts.document(after).items():
        merged.setdefault(role, {}).update(keys)
    if after.build.minor >= 4:
        for key in ("etcd_hosts", "etcd_port", "session_auth_secrets", "session_encryption_secrets"):
            merged.get("master", {}).pop(key, None)
    stripped = ("docker", "hosted", "etcd") if after.build.minor >= 11 else ()
    return {role: keys for role, keys in merged.items() if role not in stripped}


def _upgrade_node(before, after):
    files, sysconfig = after.host.files, node.sysconfig_path(after)
    files |= node.services(after) | node.dns(after)
    if after.containerized or after.bootstrapped:
        _set(files, sysconfig, "IMAGE_VERSION", after.image_tag)
    if not before.containerized:
        files[f"{sysconfig}.rpmnew"] = f"OPTIONS=--loglevel=0\nCONFIG_FILE={NODE_CONFIG}\n"
    if after.bootstrapped and before.bootstrapped:
        files[NODE_CONFIG] = node_config.of_group(after.build, node_config.node_group(after.host))
    elif after.bootstrapped:
        _start_bootstrapping(after)


def _start_bootstrapping(after):
    """The node's old configuration and login become those from which it asks for new ones. Its old files stay."""
    files, sysconfig = after.host.files, node.sysconfig_path(after)
    config = files[NODE_CONFIG]
    login = after.admin_kubeconfig() if after.is_master else deepcopy(files[f"{NODE}/{config['masterKubeConfig']}"])
    config["servingInfo"] |= {"certFile": "", "clientCA": "client-ca.crt", "keyFile": ""}
    config["kubeletArguments"] |= node_config.bootstrap_arguments()
    config["masterKubeConfig"] = "node.kubeconfig"
    files |= node.bootstrapped_identity(after) | {node.BOOTSTRAP_CONFIG: config, f"{NODE}/bootstrap.kubeconfig": login}
    _set(files, sysconfig, "OPTIONS", "")
    _set(files, sysconfig, "DEBUG_LOGLEVEL", 2)
    _set(files, sysconfig, "BOOTSTRAP_CONFIG_NAME", node_config.node_group(after.host))
    _remove_units(files, "openvswitch", f"{after.service}-node-dep")


def _upgrade_master(before, after):
    files = after.host.files
    fresh = master_config.document(after)
    for minor in range(before.build.minor + 1, after.build.minor + 1):
        for setting in _MASTER_EDITS.get(minor, ()):
            _copy_setting(fresh, files[MASTER_CONFIG], setting.split("."))
    policy = scheduler.policy(after.build)
    if files[f"{MASTER}/scheduler.json"] != policy:
        files[f"{MASTER}/scheduler.json.{before.build.minor}.2019-01-01@00:00:00~"] = files[f"{MASTER}/scheduler.json"]
        files[f"{MASTER}/scheduler.json"] = policy
    files |= {path: entry for path, entry in master.certificates(after).items() if path not in files}
    files |= master.client(after) | master.services(after) | _services_left_alone(after)
    if after.bootstrapped and not before.bootstrapped:
        _retire_master_services(before)


def _services_left_alone(after):
    """From 3.7 nothing rewrites the settings of the one service that the API and the controllers used to share."""
    path = f"/etc/sysconfig/{after.service}-master"
    return {path: after.host.files[path]} if after.build.minor >= 7 and path in after.host.files else {}


def _retire_master_services(before):
    files, name = before.host.files, f"{before.service}-master"
    files[f"/etc/sysconfig/{name}-api.backup"] = files.pop(f"/etc/sysconfig/{name}-api")
    _remove_units(files, f"{name}-api", f"{name}-controllers")
    if not before.containerized:
        files[f"/etc/sysconfig/{name}.rpmsave"] = files.pop(f"/etc/sysconfig/{name}")
        del files[f"{units.PACKAGED}/{name}.service"]
    if before.containerized and not before.atomic:
        del files["/usr/local/bin/oc"]


def _upgrade_etcd(before, after):
    files = after.host.files
    for tag in ("pre-upgrade", "post-3.0"):
        backup = f"{etcd.DATA}/openshift-backup-{tag}-2019{after.build.minor:02}01000000"
        files |= {backup: Directory(0o700), f"{backup}/member/snap/db": File(b"", 0o600)}
    if "etcd" in after.host.rpms and before.build.etcd != after.build.etcd:
        files[f"{ETCD_CONFIG}.rpmnew"] = _STOCK_ETCD_CONFIG
    if after.etcd_in_pod:
        _remove_units(files, "etcd", "etcd_container")
        files |= units.masked("etcd") | units.masked("etcd_container")
    files |= etcd.service(after)


def _remove_units(files, *names):
    for name in names:
        for folder in (units.LOCAL, units.PACKAGED):
            files.pop(f"{folder}/{name}.service", None)


def _set(files, path, name, value):
    kept = [line for line in files[path].splitlines(keepends=True) if not line.startswith(f"{name}=")]
    files[path] = "".join(kept) + f"{name}={value}\n"


def _copy_setting(source, destination, keys):
    key, *deeper = keys
    if deeper:
        _copy_setting(source[key], destination[key], deeper)
    elif key in source:
        destination[key] = source[key]
    else:
        destination.pop(key, None)

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""When the certificates that a host's configuration names expire. No key and no subject leaves the host."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import os

from ._files import config_base, dig, dig_text, read_assignments, read_text, read_yaml
from ._probe import ProbeError, attempt
from ._x509 import encoded_expiry, expiry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any  # noqa: F401

    from ._probe import Context  # noqa: F401

# What a certificate is for: a service needs it, a service does without it, or the kubelet renews it by itself.
NEEDED, OPTIONAL, RENEWED = "needed", "optional", "renewed"

_SETTINGS = [
    "servingInfo.certFile",
    "servingInfo.clientCA",
    "controllerConfig.serviceServingCert.signer.certFile",
    "etcdClientInfo.ca",
    "etcdClientInfo.certFile",
    "kubeletClientInfo.certFile",
    "kubernetesMasterConfig.proxyClientInfo.certFile",
    "authConfig.requestHeader.clientCA",
    "aggregatorConfig.proxyClientInfo.certFile",
]
_MASTER_KUBECONFIGS = [
    ("admin", NEEDED),
    ("openshift-master", NEEDED),
    ("openshift-node", OPTIONAL),
    ("openshift-router", OPTIONAL),
    ("openshift-registry", OPTIONAL),
]
_ETCD_SETTINGS = ["ETCD_%s%s_FILE" % (peer, part) for peer in ("", "PEER_") for part in ("CA", "TRUSTED_CA", "CERT")]


def probe(request, context):
    # type: (dict[str, Any], Context) -> dict[str, Any]
    """By path, each certificate's use and expiry. A configuration that cannot be read stands for those it names."""
    found = {}  # type: dict[str, Any]
    base = config_base()
    for source, path in (
        (_of_master, base + "/master/master-config.yaml"),
        (_of_node, base + "/node/node-config.yaml"),
        (_of_node, base + "/node/bootstrap-node-config.yaml"),
        (_of_etcd, "/etc/etcd/etcd.conf"),
    ):
        try:
            for name, use, expires in source(path):
                found.setdefault(name, {"use": use, "expires": expires})
        except ProbeError as error:
            found[path] = {"use": None, "expires": error.as_data()}
    return found


def _of_master(path):
    # type: (str) -> list[tuple[str, str, Any]]
    config, folder = read_yaml(path) or {}, os.path.dirname(path)
    kubeconfigs = [("%s/%s.kubeconfig" % (folder, name), use) for name, use in _MASTER_KUBECONFIGS]
    return _named_in(config, folder) + [entry for each in kubeconfigs for entry in _of_kubeconfig(*each)]


def _of_node(path):
    # type: (str) -> list[tuple[str, str, Any]]
    config, folder = read_yaml(path) or {}, os.path.dirname(path)
    kubeconfig = dig_text(config, "masterKubeConfig")
    logins = _of_kubeconfig(os.path.join(folder, kubeconfig), NEEDED) if kubeconfig else []
    renewed = ["%s/certificates/kubelet-%s-current.pem" % (folder, part) for part in ("client", "server")]
    return [_file(each, RENEWED) for each in renewed if read_text(each)] + _named_in(config, folder) + logins


def _of_etcd(path):
    # type: (str) -> list[tuple[str, str, Any]]
    settings = read_assignments(path) or {}
    return [_file(settings[name], NEEDED) for name in _ETCD_SETTINGS if read_text(settings.get(name, "")) is not None]


def _named_in(config, folder):
    # type: (dict[str, Any], str) -> list[tuple[str, str, Any]]
    names = [(dig_text(config, *setting.split(".")), NEEDED) for setting in _SETTINGS]
    names += [(dig_text(each, "certFile"), OPTIONAL) for each in dig(config, "servingInfo", "namedCertificates") or []]
    return [_file(os.path.join(folder, name), use) for name, use in names if name]


def _of_kubeconfig(path, use):
    # type: (str, str) -> list[tuple[str, str, Any]]
    """Like openshift-ansible, this takes the first user, and follows only an absolute path."""
    try:
        config = read_yaml(path)
    except ProbeError as error:
        return [(path, use, error.as_data())]
    if config is None:
        return []
    user = dig(config, "users", 0, "user")
    file = dig_text(user, "client-certificate")
    if file:
        return [_file(file, use)] if os.path.isabs(file) else []
    origin = "the first user of " + path
    return [(path, use, attempt(encoded_expiry, dig_text(user, "client-certificate-data"), origin))]


def _file(path, use):
    # type: (str, str) -> tuple[str, str, Any]
    return path, use, attempt(_expiry_of, path)


def _expiry_of(path):
    # type: (str) -> int
    text = read_text(path)
    if text is None:
        raise ProbeError("absent", "%s does not exist" % path)
    return expiry(text, path)

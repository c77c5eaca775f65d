from plugins.module_utils.host._probe import or_error
from plugins.module_utils.probes import _node_identity
from tests.simulation.files import entry_of

_NODE = "/etc/origin/node/"


def answer(cluster, host, request):
    certificate = entry_of(host, _NODE + "certificates/kubelet-client-current.pem")
    config = or_error(_node_identity._node_config, _NODE)
    certificate_name = certificate and certificate.common_name.removeprefix("system:node:")
    known = {name.lower(): each.address for each in cluster.hosts for name in (each.hostname, each.fqdn)}
    names = [host.hostname, host.fqdn, certificate_name, (config or {}).get("node_name"), *request["resolve"]]
    return {
        "hostname": host.hostname,
        "hostname_f": host.fqdn,
        "fqdn": host.fqdn,
        "addresses": sorted(["127.0.0.1", host.address]),
        "default_address": host.address,
        "dmi": dict.fromkeys(["bios_vendor", "product_name", "product_uuid", "product_version", "sys_vendor"], ""),
        "bootstrapped": host.files.get(_NODE + "bootstrap-node-config.yaml") is not None,
        "override_file": _node_identity._override(),
        "config": config,
        "certificate_name": certificate_name,
        "log_level": _node_identity._log_level(),
        "resolves_to": {name.lower(): known.get(name.lower()) for name in names if name},
    }

"""Asks origin's own programs whether they start on a configuration."""

import re
import shlex

from tests.conformance.installer import LabFailure
from tests.conformance.origin.cluster import Refused, booted
from tests.conformance.origin.configuration import API, CONTROLLERS, KUBELET, REFUSED, STARTED
from tests.lab.openshift.layout import MASTER, NODE

# A program has loaded its configuration once it has logged all of these. A whole start takes five times as long.
_HAS_LOADED = {
    API: lambda output: output.count("Starting OAuth2 API at") > 1 or "Serving securely" in output,
    CONTROLLERS: lambda output: (
        "Creating scheduler with fit predicates" in output and "kube-controller-manager..." in output
    ),
}
# No kubelet may start, as it would set the shared kernel's sysctls. With these, and as nobody, it ends once it has
# validated its arguments. They come last, so they replace whatever a configuration says.
_HARMLESS = [
    *("--bootstrap-kubeconfig=/absent", "--kubeconfig=/absent", "--container-runtime=remote", "--cloud-provider="),
    *("--experimental-dockershim=false", "--containerized=false", "--cert-dir=/var/tmp/kubelet"),
]
_OWN_CAS = {
    "LDAPPasswordIdentityProvider": ("ca", "ldap"),
    "OpenIDIdentityProvider": ("ca", "openid"),
    "RequestHeaderIdentityProvider": ("clientCA", "request_header"),
}
_AS_NOBODY = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "--no-new-privs", "timeout", "60"]
_HAS_VALIDATED = "unable to load bootstrap kubeconfig"


def verdict(live, configuration):
    """Return the result, and the program's last words, which are not kept."""
    cluster, files = _as_upgraded(configuration)
    if KUBELET in configuration.programs:
        return _of_kubelet(live, configuration.release, files.group)
    live.master.files = cluster.host("master1").files
    live.refresh()
    try:
        for part in configuration.programs:
            live.start(configuration.release, part, _HAS_LOADED[part])
            live.stop()
    except Refused as refusal:
        return REFUSED, _last_words(str(refusal))
    finally:
        live.stop()
    return STARTED, ""


def verdict_of_a_whole_start(programs, configuration):
    """Start the API until it is healthy, and then the controllers until they all run, on an etcd of their own."""
    with booted(_as_upgraded(configuration)[0], programs) as live:
        try:
            for part in (API, CONTROLLERS):
                live.start(configuration.release, part)
        except Refused as refusal:
            return REFUSED, _last_words(str(refusal))
    return STARTED, ""


def _as_upgraded(configuration):
    """3.10's playbooks make these edits. No change touches what else an upgrade overwrites."""
    cluster, files, _words = configuration.changed()
    if configuration.release != "3.10":
        return cluster, files
    network = files.master.get("networkConfig", {})
    for key in ("clusterNetworkCIDR", "hostSubnetLength") if network.get("clusterNetworks") else ():
        network.pop(key, None)
    for entry in files.providers:
        provider = entry.get("provider") if isinstance(entry, dict) else None
        if isinstance(provider, dict) and str(provider.get("kind")) in _OWN_CAS and not provider.get("insecure"):
            field, word = _OWN_CAS[provider["kind"]]
            provider[field] = f"{MASTER}/{entry.get('name')}_{word}_ca.crt"
    return cluster, files


def _of_kubelet(live, release, config):
    """These are the two steps of the node's own start script."""
    path = f"{NODE}/judged-node-config.yaml"
    live.cluster.host("node1").files[path] = config
    live.refresh()
    flags = live.on_host("node1", [live.programs.path(release, "openshift-node-config"), f"--config={path}"])
    if flags.status:
        return REFUSED, _last_words(flags.output)
    kubelet = [live.programs.path(release, "hyperkube"), "kubelet", *shlex.split(flags.output.splitlines()[-1])]
    ended = live.on_host("node1", [*_AS_NOBODY, *kubelet, *_HARMLESS])
    if ended.status in (0, 124):
        raise LabFailure(f"The kubelet did not end with an error: {ended.output[-400:]}")
    return (STARTED, "") if _HAS_VALIDATED in ended.output else (REFUSED, _last_words(ended.output))


def _last_words(output):
    fatal = re.search(r"^(F\d{4} |panic|Error|Invalid ).*(\n  .*)*", output, re.MULTILINE)
    return " ".join((fatal.group()[:400] if fatal else output[-400:]).split())

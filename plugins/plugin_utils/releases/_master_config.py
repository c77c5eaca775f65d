# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the upgrade rewrites of a master's configuration, and what the static pods can see of it."""

from typing import Dict

from ._phases import MASTERS_ARE_STATIC_PODS
from ._versions import Builds

REWRITES_HTPASSWD = Builds("3.10")
# This second edit starts from the providers as they were, and so takes back the move of htpasswd's file.
RENAMES_PROVIDER_CAS = Builds("3.10.63-3.10")
API_POD_SEES_HOST_CAS = Builds("3.10.62-3.10", "3.11.30-")
CONTROLLERS_POD_SEES_HOST_CAS = Builds("3.10.72-3.10", "3.11.42-")

REWRITES_MASTER_SYSCONFIG = Builds("-3.9")
READS_SCHEDULER_POLICY = Builds("3.5.9-")
UPDATES_POLICY_TO_VOLUME_BINDING = Builds("3.9-")

SETS_DEFAULT_NODE_SELECTOR = Builds("3.9.4-")
SETS_INTERNAL_REGISTRY = Builds("3.10-")
SETS_CLUSTER_SIGNER = Builds("3.10")
SETS_RECYCLER_POD = Builds("3.11.2-")
RESETS_IMAGE_FORMAT = Builds("3.11.154-")

_CONTROLLERS = "kubernetesMasterConfig.controllerArguments."
# The settings that get one value, whatever they had.
OVERWRITTEN_SETTINGS = (
    (SETS_INTERNAL_REGISTRY, "imagePolicyConfig.internalRegistryHostname", "docker-registry.default.svc:5000"),
    (SETS_CLUSTER_SIGNER, _CONTROLLERS + "cluster-signing-cert-file", "/etc/origin/master/ca.crt"),
    (SETS_CLUSTER_SIGNER, _CONTROLLERS + "cluster-signing-key-file", "/etc/origin/master/ca.key"),
    (SETS_RECYCLER_POD, _CONTROLLERS + "pv-recycler-pod-template-filepath-nfs", "/etc/origin/master/recycler_pod.yaml"),
    (
        SETS_RECYCLER_POD,
        _CONTROLLERS + "pv-recycler-pod-template-filepath-hostpath",
        "/etc/origin/master/recycler_pod.yaml",
    ),
)


API_POD_MOUNTS: Dict[str, Builds] = {
    "/etc/origin/master": MASTERS_ARE_STATIC_PODS,
    "/etc/origin/cloudprovider": MASTERS_ARE_STATIC_PODS,
    "/var/lib/origin": MASTERS_ARE_STATIC_PODS,
    "/etc/pki": API_POD_SEES_HOST_CAS,
}
CONTROLLERS_POD_MOUNTS: Dict[str, Builds] = {
    "/etc/origin/master": MASTERS_ARE_STATIC_PODS,
    "/etc/origin/cloudprovider": MASTERS_ARE_STATIC_PODS,
    "/etc/pki": CONTROLLERS_POD_SEES_HOST_CAS,
}

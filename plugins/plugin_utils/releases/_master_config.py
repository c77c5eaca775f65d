# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the upgrade rewrites of a master's configuration, and what the static pods can see of it."""

from typing import Dict

from ._builds import BUILDS
from ._versions import Builds

_CONTROLLERS = "kubernetesMasterConfig.controllerArguments."
# The settings that get one value, whatever they had.
OVERWRITTEN_SETTINGS = (
    (BUILDS.SETS_INTERNAL_REGISTRY, "imagePolicyConfig.internalRegistryHostname", "docker-registry.default.svc:5000"),
    (BUILDS.SETS_CLUSTER_SIGNER, _CONTROLLERS + "cluster-signing-cert-file", "/etc/origin/master/ca.crt"),
    (BUILDS.SETS_CLUSTER_SIGNER, _CONTROLLERS + "cluster-signing-key-file", "/etc/origin/master/ca.key"),
    (
        BUILDS.SETS_RECYCLER_POD,
        _CONTROLLERS + "pv-recycler-pod-template-filepath-nfs",
        "/etc/origin/master/recycler_pod.yaml",
    ),
    (
        BUILDS.SETS_RECYCLER_POD,
        _CONTROLLERS + "pv-recycler-pod-template-filepath-hostpath",
        "/etc/origin/master/recycler_pod.yaml",
    ),
)


API_POD_MOUNTS: Dict[str, Builds] = {
    "/etc/origin/master": BUILDS.MASTERS_ARE_STATIC_PODS,
    "/etc/origin/cloudprovider": BUILDS.MASTERS_ARE_STATIC_PODS,
    "/var/lib/origin": BUILDS.MASTERS_ARE_STATIC_PODS,
    "/etc/pki": BUILDS.API_POD_SEES_HOST_CAS,
}
CONTROLLERS_POD_MOUNTS: Dict[str, Builds] = {
    "/etc/origin/master": BUILDS.MASTERS_ARE_STATIC_PODS,
    "/etc/origin/cloudprovider": BUILDS.MASTERS_ARE_STATIC_PODS,
    "/etc/pki": BUILDS.CONTROLLERS_POD_SEES_HOST_CAS,
}

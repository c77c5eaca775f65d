"""Changes that were chosen, each put to every release. A case never says what the program will do."""

from tests.conformance.origin import additions
from tests.conformance.origin.configuration import API, CONTROLLERS, KUBELET, Configuration
from tests.lab.openshift.layout import MASTER

_CHANGES = []


def cases(releases):
    """Before 3.10 only a node that really starts reads node-config.yaml."""
    return [
        Configuration(release, change.__name__, programs, change)
        for release in releases
        for programs, change in _CHANGES
        if KUBELET not in programs or release in ("3.10", "3.11")
    ]


def read_by(*programs):
    def register(change):
        _CHANGES.append((programs, change))
        return change

    return register


@read_by(API, CONTROLLERS)
def stock_master(files):
    pass


@read_by(API)
def secret_references_limited(files):
    files.master["serviceAccountConfig"]["limitSecretReferences"] = True


@read_by(API)
def gate_accelerators(files):
    files.arguments("apiServer")["feature-gates"] = ["Accelerators=true,PodPriority=true"]


@read_by(CONTROLLERS)
def gate_pvc_protection(files):
    files.arguments("controller")["feature-gates"] = ["PVCProtection=true"]


@read_by(API)
def rbac_super_user(files):
    files.arguments("apiServer")["authorization-rbac-super-user"] = ["admin"]


@read_by(API)
def origin_namespace_lifecycle(files):
    files.master["admissionConfig"]["pluginOrderOverride"] = ["NamespaceLifecycle", "OriginNamespaceLifecycle"]


@read_by(API)
def misspelt_argument(files):
    files.arguments("apiServer")["event-tll"] = ["1h"]


@read_by(API)
def argument_that_is_no_list(files):
    files.arguments("apiServer")["event-ttl"] = "1h"


@read_by(API)
def audit_policy_without_rules(files):
    additions.audit(files)[1]["rules"] = []


@read_by(API)
def named_certificate_with_another_key(files):
    additions.named_certificate(files)["keyFile"] = f"{MASTER}/master.server.key"


@read_by(API)
def two_providers_of_one_name(files):
    additions.provider(files, "HTPasswdPasswordIdentityProvider", files.providers[0]["name"])


@read_by(API)
def misspelt_provider_kind(files):
    files.providers[0]["provider"]["kind"] = "AllowAllPasswordIdentityProvder"


@read_by(API)
def wildcard_among_the_cors_patterns(files):
    files.master["corsAllowedOrigins"].append("*.example.com")


@read_by(CONTROLLERS)
def predicate_of_3_7(files):
    files.policy["predicates"].append({"name": "NoVolumeNodeConflict"})


@read_by(KUBELET)
def stock_group(files):
    pass


@read_by(KUBELET)
def kubelet_gate_pvc_protection(files):
    files.arguments("kubelet")["feature-gates"][0] += ",PVCProtection=true"


@read_by(KUBELET)
def unsafe_sysctls(files):
    files.arguments("kubelet")["experimental-allowed-unsafe-sysctls"] = ["net.core.somaxconn"]


@read_by(KUBELET)
def max_pod(files):
    files.arguments("kubelet")["max-pod"] = ["100"]


@read_by(KUBELET)
def threshold_with_a_percent_sign(files):
    files.arguments("kubelet")["image-gc-high-threshold"] = ["85%"]

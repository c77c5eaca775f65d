# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Everything that differs between OpenShift releases and openshift-ansible builds.

Rules ask ``upgrade.does(BEHAVIOUR)`` and never compare versions. The ranges come from openshift-ansible's tags.
"""

from typing import Dict, Iterable, List, NamedTuple, Tuple, TypeVar

from ._versions import Builds, Version

Value = TypeVar("Value")


class Release(NamedTuple):
    sources: Tuple[Version, ...]  # What it upgrades from, besides itself.
    last_build: Version
    origin_name: str


RELEASES: Dict[Version, Release] = {
    (3, 2): Release(((3, 1),), (3, 2, 65), "1.2"),
    (3, 3): Release(((3, 2),), (3, 3, 149), "1.3"),
    (3, 4): Release(((3, 3),), (3, 4, 173), "1.4"),
    (3, 5): Release(((3, 4),), (3, 5, 199), "1.5"),
    (3, 6): Release(((3, 5),), (3, 6, 173, 0, 164), "3.6"),
    (3, 7): Release(((3, 6),), (3, 7, 129), "3.7"),
    (3, 9): Release(((3, 7), (3, 8)), (3, 9, 103), "3.9"),
    (3, 10): Release(((3, 9),), (3, 10, 183), "3.10"),
    (3, 11): Release(((3, 10),), (3, 11, 1159), "3.11"),
}

# The prefix of packages and units, by deployment type.
SERVICE_PREFIXES = {
    "origin": "origin",
    "openshift-enterprise": "atomic-openshift",
    "online": "atomic-openshift",
    "atomic-enterprise": "atomic-openshift",
}

# Hosts and phases

READS_NEW_DEPLOYMENT_TYPE_NAME = Builds("3.6-")
NODE_PHASE_UPGRADES_MASTERS = Builds("-3.4")
CONTROL_PLANE_UPGRADES_SELECTED_MASTER_NODES = Builds("3.5-3.9")
MASTERS_ARE_STATIC_PODS = Builds("3.10-")
CONTROL_PLANE_CHECKS_EVERY_NODE = Builds("3.10-")
EVERY_SERVER_MUST_ANSWER = Builds("3.11")
CONTROL_PLANE_READS_LABEL = Builds("-3.10")
UNUSED_LABEL_ABORTS = Builds("3.4-")
UNMAPPED_LABEL_ABORTS = Builds("3.11.318-")
LABEL_MAPS_BY_NODENAME = Builds("3.10.87-3.10", "3.11.55-3.11.318")
LABEL_MAPS_BY_KUBELET_NAME = Builds("3.11.319-")
MASTER_STEP_RESTARTS_NODE = Builds("3.3.9-3.3.34")
LABELS_MASTER_NODES = Builds("3.9-")
CONTAINERIZED_BY_VARIABLE = Builds("-3.10")

# Versions

RESOLVES_VERSION_FROM_REPOSITORIES = Builds("-3.9")
RESOLVES_WITHIN_TARGET = Builds("3.9")
NODES_TAKE_FIRST_MASTERS_VERSION = Builds("3.9-3.10")
UNPINNED_SPEC_IS_A_GLOB = Builds("3.10-")
COPIES_FIRST_MASTERS_VERSIONS = Builds("3.9-")
CONTROL_PLANE_OVERWRITES_RELEASE = Builds("3.10-3.11.1")
NODE_PHASE_OVERWRITES_RELEASE = Builds("3.9-")
RELEASE_MAY_NAME_A_BUILD = Builds("3.10-")
INDEXES_RELEASE_AS_TEXT = Builds("-3.5")
TOLERATES_EMPTY_VERSIONS = Builds("3.9")
ORIGIN_TAG_NEEDS_THREE_NUMBERS = Builds("3.6.16-3.7.111")

# The inventory

UPGRADES_ONLINE = Builds("-3.6")
CONSOLE_PORT_DEFAULT_IS_TEXT = Builds("3.10-")
CONTROL_PLANE_STARTS_AS_AN_INSTALL = Builds("3.11.2-")
MANAGES_HTPASSWD_UNLESS_TOLD = Builds("3.10.28-3.10")
HAS_CRIO_NODE_GROUPS = Builds("3.10.50-")


class Refuses:
    """When each test of the variables came. A release only gained these, so ``distinct_builds`` can leave them out."""

    UNKNOWN_RESTART_MODE = Builds("3.3.90-3.3", "3.4.98-3.4", "3.5.2-")
    TWO_DEPLOYMENT_TYPES = Builds("3.6.23-3.7")
    MALFORMED_RELEASE = Builds("3.6.20-")
    MALFORMED_ENTERPRISE_TAG = Builds("3.6.16-3.7", "3.10-")
    ORIGIN_IMAGES_WITHOUT_VERSION = Builds("3.6.30-3.7")
    DNSMASQ_OFF = Builds("3.6.131-3.10")
    DNSMASQ_HOOK_OFF = Builds("3.6.173.0.62-3.10")
    UNCLEAR_REGISTRY_GLUSTERFS = Builds("3.6.173.0.114-3.6", "3.7.12-")
    AWS_WITHOUT_CLUSTER_ID = Builds("3.7-")
    CONTRADICTORY_BROKERS = Builds("3.7-")
    UNPROVISIONED_DYNAMIC_STORAGE = Builds("3.7-")
    INCOMPLETE_VSPHERE = Builds("3.9-")
    OLD_CONSOLE_SETTINGS = Builds("3.9.3-")
    UNSCHEDULABLE_MASTER = Builds("3.9.30-")
    INCOMPLETE_AZURE = Builds("3.10-")
    FAILED_SANITY_CHECKS = Builds("3.10-")
    IMAGE_PREFIXES = Builds("3.10")
    COCKPIT_IMAGE_PARTS = Builds("3.10.36-")
    INCOMPLETE_CA = Builds("3.10.69-3.10", "3.11.144-")
    SET_NODE_IP = Builds("3.10.147-3.10", "3.11.116-")
    ACI_WITHOUT_FILE = Builds("3.10.136-3.10", "3.11.103-")
    RENAMED_VARIABLES = Builds("3.11")
    MALFORMED_JSON = Builds("3.11")
    UNUSABLE_REGISTRIES = Builds("3.11")
    HOSTED_MONITORING = Builds("3.11.24-")
    MASTERS_WITHOUT_CLUSTER_HOSTNAME = Builds("3.11.155-")
    NAMED_CERTIFICATES_WITHOUT_CA = Builds("3.11.319-")


# Ansible. In each table the first row that holds the build counts.

NEEDS_ANSIBLE_2_6_2 = Builds("3.11-3.11.22")
NEEDS_ANSIBLE_2_6_5 = Builds("3.11.23-3.11.29")
NEEDS_ANSIBLE_2_6 = Builds("3.11.91-3.11.92")
REFUSES_ANSIBLE_2_8 = Builds("3.9.82-3.9", "3.10.149-3.10", "3.11.116-3.11.118")
OLDEST_ANSIBLE = (
    (NEEDS_ANSIBLE_2_6_2, (2, 6, 2)),
    (NEEDS_ANSIBLE_2_6_5, (2, 6, 5)),
    (NEEDS_ANSIBLE_2_6, (2, 6)),
    (Builds("3.11"), (2, 5, 7)),
    (Builds("3.9.8-"), (2, 4, 3)),
    (Builds("3.9"), (2, 4, 1)),
    (Builds("3.7.26-"), (2, 3, 2)),
    (Builds("3.7"), (2, 3)),
    (Builds("3.2.56-3.2", "3.3.74-3.3", "3.4.81-3.4", "3.5.66-3.5", "3.6.49-"), (2, 2, 2)),
    (Builds("3.2.41-3.2", "3.3.48-3.3", "3.4.19-"), (2, 2)),
    (Builds("-3.4"), (2, 1)),
)
# No build tests for these: each is the Ansible that removed something which the playbooks use.
ANSIBLE_THAT_DROPPED = (
    (Builds("-3.9"), ((2, 9), "tests written as filters")),
    (Builds("3.10-"), ((2, 14), "the command module's warn option")),
)

# Packages

PASSES_THROUGH_3_8 = Builds("3.9")
TRANSIT_RELEASE = (3, 8)
VERIFIES_TARGETS_OF_BOTH_PHASES = Builds("-3.3.89", "3.4-3.4.97", "3.5-3.5.77", "3.6-3.6.96")
NODE_PHASE_VERIFIES_EVERY_NODE = Builds("3.9-3.10")
EVERY_HOST_MUST_OFFER_THE_VERSION = Builds("3.9")
MASTERS_MUST_MATCH_THE_FIRST = Builds("3.9-3.10")
LEAVES_SUBPACKAGES_TO_YUM = Builds("-3.3.78", "3.4-3.4.86", "3.5-3.5.65", "3.6-3.6.9")
SDN_RPM_IS_OPTIONAL = Builds("3.5-")
CONTROL_PLANE_PREPARES_ONLY_SERVERS = Builds("3.9-")
DOCKER_SWITCH_COVERS_ATOMIC = Builds("3.9-")
OPENSHIFT_RPMS = (
    ("{}", Builds("3.2-")),
    ("{}-node", Builds("3.2-")),
    ("{}-clients", Builds("3.2-")),
    ("{}-master", Builds("-3.9")),
    ("{}-sdn-ovs", Builds("-3.9")),
    ("tuned-profiles-{}-node", Builds("-3.7")),
    ("{}-hyperkube", Builds("3.10-")),
)
OLDEST_DOCKER = ((Builds("3.10-"), (1, 13)), (Builds("3.4.22-"), (1, 12)), (Builds("-3.4"), (1, 10)))
FIRST_EXCLUDED_DOCKER = ((Builds("3.9-"), (1, 14)), (Builds("-3.7"), (1, 13)))
LAST_EXCLUDED_DOCKER = (1, 20)
ETCD_STEPS = (
    ((2, 1), Builds("3.4.38-3.9")),
    ((2, 2), Builds("3.4.38-3.9")),
    ((2, 3), Builds("3.4.38-3.9")),
    ((3, 0), Builds("3.4.38-3.9")),
    ((3, 1), Builds("3.6.80-3.9")),
    ((3, 2), Builds("3.6.173.0.81-3.6", "3.7.10-")),
)
# What the playbooks install for their own use, by the step that does it.
TOOLS = {
    "every host": (
        ("iproute", Builds("3.7-")),
        ("yum-utils", Builds("-3.4.62", "3.7-")),
        ("PyYAML", Builds("3.7-")),
        ("dbus-python", Builds("3.7-")),
        ("python-ipaddress", Builds("3.7.31-")),
        ("libsemanage-python", Builds("3.10-")),
        ("python-docker-py", Builds("3.10-")),
    ),
    "clock": (("ntp", Builds("3.11")),),
    "repositories": (("libselinux-python", Builds("3.2-")),),
    "node": (("PyYAML", Builds("-3.9")), ("dnsmasq", Builds("3.9"))),
    "new node": (("conntrack-tools", Builds("3.7-")),),
    "cri-o": (("cri-o", Builds("3.9.41-")), ("cri-tools", Builds("3.9.41-"))),
    "registry login": (("atomic", Builds("3.11.25-")), ("skopeo", Builds("3.11.25-"))),
}

# Repositories

ADDED_REPOSITORIES_START_DISABLED = Builds("3.7-")
SUBSCRIBES_HOSTS = Builds("3.11")

# Excluders

HAS_EXCLUDER_STEP = Builds("3.3.90-3.3", "3.4.98-")
EXCLUDERS_CHANGE_ON_EVERY_HOST = Builds("3.5-3.5.77", "3.6-3.6.64", "3.6.66-3.6.67")
NODE_PHASE_LIFTS_EVERY_NODE = Builds("3.5.78-3.5.80", "3.6.65", "3.6.68-3.6.98")
NODE_PHASE_LIFTS_UNSELECTED_NODES = Builds("3.9-3.10")
NODE_PHASE_LIFTS_SELECTED_MASTERS = Builds("3.4")
NODE_PHASE_RESTORES_EVERY_NODE = Builds("3.3-3.4")
READS_PREFIXED_EXCLUDER_SWITCHES = Builds("-3.4", "3.5.78-3.5", "3.6.69-")
INSTALLS_EXCLUDERS_TWICE = Builds("-3.5.94", "3.6-3.6.109")
RESOLVES_VERSION_BEFORE_EXCLUDERS = Builds("3.11")
VERIFIES_EXCLUDER_OF_TARGET = Builds("3.9-")
DNF_SPEC_HAS_NO_GLOB = Builds("3.7-")

# The fact file

TAKES_ETCD_LAYOUT_FROM_CACHE = Builds("-3.2.42", "3.3-3.3.47", "3.4-3.4.18")
NEEDS_AN_ETCD_GROUP = Builds("3.3.48", "3.4.19-3.4.20")
BACKUP_READS_ETCD_FACT = Builds("-3.5")
NEEDS_CACHED_DEBUG_LEVEL = Builds("-3.2.42", "3.3-3.3.49", "3.4-3.4.23")
WRITES_SYSCONFIG_FROM_CACHE = Builds("-3.2.46", "3.3-3.3.57", "3.4-3.4.33")
READS_MASTER_FACTS = Builds("-3.9")
READS_LEGACY_FACT_FILE = Builds("-3.9")
PROTECTS_CACHED_HA = Builds("-3.7")
READS_CACHED_NODE_SETTINGS = Builds("-3.6")
READS_CACHED_DATA_DIR = Builds("-3.6")
POLLS_CACHED_CLUSTER_HOSTNAME = Builds("3.10-")
KEEPS_CACHED_IP = Builds("3.11.116-")
NAMES_FROM_CONTROLLER_CACHE = Builds("3.9.80-3.9", "3.10.143-3.10", "3.11.110-")

# Node names

SHORT_NAMES_ARE_VALID = Builds("3.5.3-")
REJECTS_NOVALOCAL = Builds("3.4.53-3.5")
REJECTS_LONG_NAMES = Builds("3.7-")
METADATA_NEEDS_A_PROVIDER = Builds("3.10.48-3.10", "3.11.7-")
GCE_NAMES_FROM_METADATA = Builds("3.5-")
KUBELET_DROPS_NODE_NAME = Builds("3.10-")
USES_KERNEL_NAME_ONCE_BOOTSTRAPPED = Builds("3.10-3.10.57")
USES_KERNEL_NAME = Builds("3.10.58-")
REJECTS_OPENSHIFT_HOSTNAME = Builds("3.10.54-3.10", "3.11.23-")
HONOURS_NAME_OVERRIDE = Builds("3.10.56-3.10", "3.11.30-")
SYNC_POD_READS_OVERRIDE_FILE = Builds("3.10.54-3.10", "3.11.23-")
WRITES_OVERRIDE_FILE = Builds("3.10.54-3.10")
GUARDS_NODE_NAME = Builds("3.10.55-3.10")
AZURE_MAY_OVERRIDE_NEW_HOSTS = Builds("3.10.142-3.10", "3.11.110-")

# The API

CONTROL_PLANE_USES_DEFAULT_KUBECONFIG = Builds("-3.3", "3.5-3.5.100", "3.6-3.6.168")
NODE_PHASE_USES_DEFAULT_KUBECONFIG = Builds("-3.5.100", "3.6-3.6.168")
MASTERS_MAY_BE_CORDONED = Builds("-3.9")
UNCORDONS_EVERY_NODE = Builds("3.9-")
DRAIN_HONOURS_BUDGETS = Builds("3.6-")
DRAIN_HAS_TIMEOUT = Builds("3.6.173.0.120-3.6", "3.7.49-")
WAITS_FOR_EVERY_SYNC_POD = Builds("3.10.42-")
USES_NODE_GROUP_CONFIG_MAPS = Builds("3.10-")
REQUIRES_EVERY_NODE_GROUP = Builds("3.10-3.11.1")
HAS_AGGREGATED_APIS = Builds("3.7-")
WAITS_FOR_METRICS_AND_CATALOG = Builds("3.10.63-3.10", "3.11.2-")
REFUSES_PET_SETS = Builds("3.5.26-3.5")
REJECTS_CHANGED_SCCS = Builds("3.10.29-")
CHECKS_GLUSTERFS = Builds("3.9.42-3.9", "3.10.28-")

# The groups that exist where openshift_node_groups is not set, with their roles.
_STOCK_NODE_GROUPS = {
    "node-config-master": ["master"],
    "node-config-infra": ["infra"],
    "node-config-compute": ["compute"],
    "node-config-master-infra": ["master", "infra"],
    "node-config-all-in-one": ["master", "infra", "compute"],
}

# The hosts' own state

HEALTH_CHECKS_IN_FULL_UPGRADE_ONLY = Builds("3.6.173.0.34-3.6")
HEALTH_CHECKS_ON_EVERY_HOST = Builds("3.7")
HEALTH_CHECKS_BY_PHASE = Builds("3.9-")
HEALTH_CHECKS_ON_SELECTED_NODES = Builds("3.11")
REQUIRES_PATCHED_KERNEL = Builds("3.10.172-3.10", "3.11.143-")
MIGRATES_MASTER_SYSCONFIG = Builds("3.10.27-3.10")
# No tag has this bug: it came and went between the tags 3.10.27 and 3.10.28.
MIGRATION_MAY_CRASH_ON_COMMENTS = Builds("3.10.27")

# By RHEL release.
OLDEST_KERNELS = {"7.5": "3.10.0-862.31.1", "7.6": "3.10.0-957.27.2", "7.7": "3.10.0-1062"}

# What a path in master-config.yaml may start with, and the settings that may hold any path.
STATIC_POD_FOLDERS: Dict[str, Builds] = {
    "/etc/origin/master/": Builds("3.10-"),
    "/etc/origin/cloudprovider": Builds("3.10-"),
    "/var/lib/origin": Builds("3.10-"),
    "/etc/origin/kubelet-plugins": Builds("3.10.11-"),
    "/usr/libexec/kubernetes/kubelet-plugins": Builds("3.10.11-"),
    "/var/log/origin": Builds("3.10.88-3.10", "3.11.55-"),
    "/dev/null": Builds("3.11.41-"),
}
SETTINGS_WITH_ANY_PATH: Dict[str, Builds] = {
    "oauthConfig.identityProviders": Builds("3.10-"),
    "auditConfig.policyConfiguration": Builds("3.10.106-3.10", "3.11.73-"),
    "kubernetesMasterConfig.apiServerArguments.etcd-servers-overrides": Builds("3.10.113-3.10", "3.11.84-"),
}

# etcd

REFUSES_EMPTY_ETCD_GROUP = Builds("3.7-3.9")
EMBEDDED_ETCD_CAN_BE_ALLOWED = Builds("3.7")
CANNOT_RUN_EMBEDDED_ETCD = Builds("3.10-")
CONTROL_PLANE_REQUIRES_ETCD3 = Builds("3.7-")
NODE_PHASE_REQUIRES_ETCD3 = Builds("3.9-")
ETCD_BACKUP_CAN_BE_SKIPPED = Builds("3.4.38-")
ETCD_BACKUP_NEEDS_TWICE_THE_DATA = Builds("3.6.173.0.34-")

# Certificates

CHECKS_CERTIFICATES = Builds("3.11")
CERTIFICATE_WINDOW_DAYS: Dict[int, Builds] = {
    30: Builds("-3.10"),
    365: Builds("3.11-3.11.175"),
    183: Builds("3.11.176-"),
}

# Images

CHECKS_IMAGES = Builds("3.7-")
INSTALLS_SKOPEO = Builds("3.7-3.10.47", "3.11.25-")
IMAGES_FOLLOW_OREG_URL = Builds("3.10-")
READS_ADDITIONAL_REGISTRY_CREDENTIALS = Builds("3.11")
ORIGIN_CONSOLE_FOLLOWS_RELEASE = Builds("3.11")
ENTERPRISE_REGISTRIES: Dict[str, Builds] = {
    "registry.access.redhat.com": Builds("-3.10"),
    "registry.redhat.io": Builds("3.11"),
}
ETCD_IMAGE_VERSIONS: Dict[str, Builds] = {
    "3.2.22": Builds("3.10-3.11.161"),
    "3.2.26": Builds("3.11.162-3.11.219"),
    "3.2.28": Builds("3.11.220-3.11.452"),
    "3.2.32": Builds("3.11.453-"),
}


def stock_node_groups(build: Version) -> Dict[str, List[str]]:
    variants = ("", "-crio") if build in HAS_CRIO_NODE_GROUPS else ("",)
    return {name + variant: roles for variant in variants for name, roles in _STOCK_NODE_GROUPS.items()}


def value_for(build: Version, table: Iterable[Tuple[Builds, Value]]) -> Value:
    return next(value for builds, value in table if build in builds)


def distinct_builds(release: Version) -> List[Version]:
    """The first build of each stretch of a release in which nothing above changes, oldest first."""
    values = [each for value in globals().values() for each in (value.values() if isinstance(value, dict) else [value])]
    edges = {edge for value in values if isinstance(value, Builds) for edge in value.edges()}
    return sorted({release + (0,)} | {edge for edge in edges if edge[:2] == release and len(edge) > 2})


def first_build_without(behaviour: Builds, build: Version) -> str:
    """The build to recommend to someone whose build has a harmful behaviour."""
    later = [each for each in distinct_builds(build[:2]) if each > build]
    affected = [each for each in later if each in behaviour]
    clean = [each for each in later if each > max(affected, default=build)]
    return ".".join(str(part) for part in (clean[0] if clean else RELEASES[build[:2]].last_build))

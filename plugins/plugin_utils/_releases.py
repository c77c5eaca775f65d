# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Everything that differs between OpenShift releases and openshift-ansible builds.

Rules ask ``upgrade.does(BEHAVIOUR)`` and never compare versions. The ranges come from openshift-ansible's tags.
"""

from typing import Dict, List, NamedTuple, Tuple

from ._versions import Builds, Version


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


def distinct_builds(release: Version) -> List[Version]:
    """The first build of each stretch of a release in which nothing above changes, oldest first."""
    edges = {edge for value in globals().values() if isinstance(value, Builds) for edge in value.edges()}
    return sorted({release + (0,)} | {edge for edge in edges if edge[:2] == release and len(edge) > 2})


def first_build_without(behaviour: Builds, build: Version) -> str:
    """The build to recommend to someone whose build has a harmful behaviour."""
    later = [each for each in distinct_builds(build[:2]) if each > build]
    affected = [each for each in later if each in behaviour]
    clean = [each for each in later if each > max(affected, default=build)]
    return ".".join(str(part) for part in (clean[0] if clean else RELEASES[build[:2]].last_build))

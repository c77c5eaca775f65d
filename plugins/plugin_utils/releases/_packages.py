# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The rpms that the upgrade installs."""

from ._versions import Builds

PASSES_THROUGH_3_8 = Builds("3.9")
TRANSIT_RELEASE = (3, 8)
VERIFIES_TARGETS_OF_BOTH_PHASES = Builds("-3.3.89", "3.4-3.4.97", "3.5-3.5.77", "3.6-3.6.89.0", "3.6.91-3.6.96")
NODE_PHASE_VERIFIES_EVERY_NODE = Builds("3.9-3.11.397")
EVERY_HOST_MUST_OFFER_THE_VERSION = Builds("3.9")
# Later builds look up the chosen version, so that a newer one on offer does no harm.
QUERIES_THE_WHOLE_RELEASE = Builds("3.9-3.9.29")
QUERIES_RPMS_ON_CONTAINERIZED_HOSTS = Builds("3.9-3.9.34")
MASTERS_MUST_MATCH_THE_FIRST = Builds("3.9-3.11.317")
LEAVES_SUBPACKAGES_TO_YUM = Builds(
    "-3.3.78", "3.4-3.4.86", "3.5-3.5.169", "3.6-3.6.173.0.124", "3.7-3.7.55", "3.9-3.9.29"
)
SDN_RPM_IS_OPTIONAL = Builds("3.5.4-")
SDN_NEEDS_OPEN_VSWITCH_2_6 = Builds("3.5-3.9")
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
OLDEST_DOCKER = (
    (Builds("3.10-"), (1, 13)),
    (Builds("3.4.22-3.4", "3.5.1-3.9"), (1, 12)),
    (Builds("-3.4.21", "3.5-3.5.0"), (1, 10)),
)
FIRST_EXCLUDED_DOCKER = ((Builds("3.9-"), (1, 14)), (Builds("-3.7"), (1, 13)))
LAST_EXCLUDED_DOCKER = (1, 20)
ETCD_STEPS = (
    ((2, 1), Builds("3.4.24-3.9")),
    ((2, 2), Builds("3.4.24-3.9")),
    ((2, 3), Builds("3.4.24-3.9")),
    ((3, 0), Builds("3.4.24-3.9")),
    ((3, 1), Builds("3.6.69", "3.6.80-3.9")),
    ((3, 2), Builds("3.6.173.0.81-3.6", "3.7.10-")),
)
# What the playbooks install for their own use, by the step that does it.
TOOLS = {
    "every host": (
        ("iproute", Builds("3.4.63-")),
        ("yum-utils", Builds("3.2-")),
        ("PyYAML", Builds("3.2-")),
        ("dbus-python", Builds("3.7-")),
        ("python-ipaddress", Builds("3.7.31-")),
        ("libsemanage-python", Builds("3.10-")),
        ("python-docker-py", Builds("3.10-")),
    ),
    "certificates": (("python-dateutil", Builds("3.11.37-")),),
    "master": (("bash-completion", Builds("3.10.27-3.11.152")),),
    "htpasswd": (("httpd-tools", Builds("3.10")),),
    "clock": (("ntp", Builds("3.11")),),
    "repositories": (("libselinux-python", Builds("3.2-")),),
    "node": (("PyYAML", Builds("-3.9")), ("dnsmasq", Builds("3.9"))),
    "new node": (("conntrack-tools", Builds("3.3.65-3.3", "3.4.64-3.4", "3.5.7-")),),
    "cri-o": (("cri-o", Builds("3.9.41-")), ("cri-tools", Builds("3.9.41-"))),
    "registry login": (("atomic", Builds("3.11.25-")), ("skopeo", Builds("3.11.25-"))),
}

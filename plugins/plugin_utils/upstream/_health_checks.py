# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The checks of the role openshift_health_checker, and what stands for each here."""

from typing import NamedTuple, Sequence


class HealthCheck(NamedTuple):
    names: Sequence[str]
    checks: Sequence[str]
    note: str = ""


# An upgrade runs only the first three.
HEALTH_CHECKS = [
    HealthCheck(["disk_availability"], ["host.disk"]),
    HealthCheck(["memory_availability"], ["host.memory"]),
    HealthCheck(["docker_image_availability"], ["images.available"]),
    HealthCheck(["docker_storage"], ["host.docker_storage"]),
    HealthCheck(["package_version"], ["packages.too_new"]),
    HealthCheck(
        ["package_availability"],
        ["packages.openshift", "packages.tools"],
        "For what the upgrade itself installs. yum would still fail.",
    ),
    HealthCheck(["etcd_volume"], ["etcd.backup_space"], "For the room that the backup needs. It would still fail."),
    HealthCheck(["package_update"], [], "An upgrade runs no full `yum update`."),
    HealthCheck(["ovs_version"], [], "The upgrade does not test it, and updates Open vSwitch itself."),
    HealthCheck(["etcd_imagedata_size", "etcd_traffic"], [], "They measure load, which stops no task."),
    HealthCheck(["diagnostics", "sdn"], [], "They run commands in the cluster's pods, or start new ones."),
    HealthCheck(
        ["curator", "elasticsearch", "fluentd", "fluentd_config", "kibana", "logging_index_time"],
        [],
        "Logging has an upgrade of its own.",
    ),
]

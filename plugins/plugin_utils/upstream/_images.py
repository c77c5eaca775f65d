# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The aborts at registries and at the container runtime."""

from ._entry import ANY_MESSAGE, Entry, Topic, cannot_be_seen, no_check_yet

TOPIC = Topic(
    "Images",
    [
        Entry(
            "The health check finds an image neither on the host nor in a registry.",
            checks=["images.available"],
            builds="from 3.7",
            messages=[
                'check "docker_image_availability": (?!Some dependencies)',
                "required (Docker|container) images are not available",
            ],
            tasks={"playbooks/common/openshift-cluster/upgrades/pre/config.yml": ["Run health checks (upgrade)"]},
        ),
        Entry(
            "A health check refuses docker's storage. An upgrade does not run it, but a scale-up does.",
            checks=["host.docker_storage"],
            builds="from 3.6",
            messages=[
                'check "docker_storage": (?!Some dependencies)',
                "Detected unsupported Docker storage driver|Use of loopback devices with the Docker",
                "Docker storage drivers 'overlay' and 'overlay2' are only",
                r"usage percentage \S{1,10} is higher than threshold",
            ],
        ),
        Entry(
            "A containerized host cannot pull one of the target's images.",
            checks=["images.pulled", "images.available", "host.docker_storage"],
            reason=cannot_be_seen("A registry may go down during the run."),
            messages=[
                r"Unable to find image '(?!\S*etcd).{1,1000}(not found|manifest unknown|unauthorized)",
                r"docker pull (?!\S*etcd)\S+ .{0,1000}(not found|manifest unknown|unauthorized)",
                r"Error: image (?!\S*etcd)\S+ not found",
                r"manifest for (?!\S*etcd)\S+ not found",
                r"Tag \S+ not found in repository (?!\S*etcd)",
                r"Trying to pull repository (?!\S{0,200}etcd).{0,1000}(manifest unknown|unauthorized|not found)",
                "does not exist or no pull access|pull access denied for",
                "Error reading manifest|pinging docker registry returned",
                r"Get https://\S{1,200}/v(1/_ping|2/): ",
            ],
            at_task="[Pp]ull|Unable to find image|manifest unknown|unauthorized",
            command=r"\b(docker|atomic) pull (?!\S{0,200}etcd)",
            tasks={
                "playbooks/common/openshift-cluster/upgrades/pre/verify_upgrade_targets.yml": [
                    "Verify containers are available for upgrade"
                ],
                "roles/openshift_cli/tasks/main.yml": [
                    "Pull CLI Image (docker)",
                    "Pull CLI Image (atomic)",
                    "Copy client binaries/symlinks out of CLI image for use on the host",
                    "Pull CLI Image",
                ],
                "roles/openshift_master/tasks/systemd_units.yml": ["Pre-pull master image"],
                "roles/openshift_node/tasks/container_images.yml": ["Pre-pull openvswitch image"],
                "roles/openshift_node/tasks/copy_image_to_ostree.yml": ["Copy node container image to ostree storage"],
                "roles/openshift_node/tasks/node_system_container.yml": [
                    "Pre-pull node system container image",
                    "Install or Update node system container",
                ],
                "roles/openshift_node/tasks/node_system_container_install.yml": [
                    "Install or Update node system container"
                ],
                "roles/openshift_node/tasks/openvswitch_system_container.yml": [
                    "Pre-pull OpenVSwitch system container image",
                    "Install or Update OpenVSwitch system container",
                ],
                "roles/openshift_node/tasks/upgrade/containerized_upgrade_pull.yml": [
                    "Pre-pull node image",
                    "Pre-pull openvswitch image",
                ],
                "roles/openshift_version/tasks/first_master_containerized_version.yml": [
                    "Lookup latest containerized version if no version specified",
                    "Set precise containerized version to configure if openshift_release specified",
                ],
            },
        ),
        Entry(
            "A registry lacks a step of a containerized etcd.",
            checks=["images.pulled"],
            messages=[r"(Error: image|manifest for) \S*etcd\S* not found", r"not found in repository \S*etcd"],
            at_task="not found|manifest unknown",
            command=r"\bdocker pull \S{0,200}etcd",
            tasks={"roles/etcd/tasks/upgrade/upgrade_image.yml": ["Pull new etcd image"]},
        ),
        Entry(
            "A pod's image cannot be pulled.",
            checks=["images.available", "images.components"],
            messages=["ErrImagePull|ImagePullBackOff"],
        ),
        Entry(
            "A registry login of the inventory lacks its password, or fails its test.",
            checks=["images.login", "inventory.registries", "host.registry_login"],
            messages=["'oreg_auth_password' is undefined"],
            at_task=ANY_MESSAGE,
            tasks={
                "roles/container_runtime/tasks/registry_auth.yml": [
                    "Create credentials for oreg_url",
                    "Create for any additional registries",
                ],
                "roles/openshift_control_plane/tasks/registry_auth.yml": [
                    "Create credentials for oreg_url",
                    "Create credentials for any additional registries",
                ],
                "roles/openshift_node/tasks/registry_auth.yml": [
                    "Create credentials for registry auth",
                    "Create credentials for any additional registries",
                ],
            },
        ),
        Entry(
            "`oreg_auth_user` has no password on a host without a login, or `docker login` is refused.",
            checks=["host.registry_login", "images.available"],
            reason=no_check_yet("Before 3.11, the password is tried only where an image is asked for with it."),
            messages=[
                "'oreg_auth_password' is undefined",
                "unauthorized: (incorrect username or password|Please login)",
            ],
            at_task=ANY_MESSAGE,
            tasks={
                "roles/container_runtime/tasks/registry_auth.yml": [
                    "Create credentials for docker cli registry auth",
                    "Create credentials for docker cli registry auth (alternative)",
                ],
                "roles/openshift_master/tasks/registry_auth.yml": [
                    "Create credentials for registry auth",
                    "Create credentials for registry auth (alternative)",
                ],
                "roles/openshift_node/tasks/registry_auth.yml": ["Create credentials for registry auth (alternative)"],
            },
        ),
        Entry(
            "The container runtime does not stop, or does not start again.",
            checks=["host.services", "host.docker_storage"],
            reason=cannot_be_seen(
                "Whether a new docker or CRI-O accepts the host's settings shows only when it starts."
            ),
            messages=[
                r"(Unable to \w+ service|Job for|Failed to (re)?start) (docker|cri-?o)\b",
                "Cannot connect to the Docker daemon",
                r"Could not find the requested service \W{0,3}(docker|cri-?o)\b",
                "Error starting daemon: |Error while fetching server API version",
            ],
            at_task=r"failed because|Unit \S{1,100} (is masked|not found|failed to load)",
            waits=True,
            tasks={
                "roles/openshift_node/tasks/upgrade/restart.yml": ["Restart container runtime", "Restart cri-o"],
                "roles/openshift_node/tasks/upgrade/stop_services.yml": [
                    "stop docker to kill static pods",
                    "service",
                    "Stop crio",
                    "Clean up cri-o pods",
                ],
                "roles/openshift_node/tasks/upgrade_pre.yml": ["Check Docker image count"],
            },
            earlier_tasks={
                "roles/docker/handlers/main.yml": ["restart docker"],
                "roles/docker/tasks/main.yml": ["Start the Docker service"],
            },
        ),
        Entry(
            "`atomic` cannot remove the CRI-O system container.",
            reason=cannot_be_seen("`atomic uninstall` has no dry run."),
            tasks={
                "roles/openshift_node/tasks/upgrade.yml": [
                    "Uninstall cri-o system container",
                    "List cri-o atomic image",
                    "Delete cri-o system container image",
                ]
            },
        ),
    ],
)

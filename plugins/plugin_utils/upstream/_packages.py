# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The aborts at yum, and at the tests of what it offers."""

from ._entry import ANY_MESSAGE, PRODUCT, YUM, Entry, Topic, cannot_be_seen, cannot_happen, no_check_yet

_NO_PACKAGE = "(No [pP]ackage( matching)?|Package) '?"

TOPIC = Topic(
    "Packages",
    [
        Entry(
            "A repository cannot be read, or yum is locked.",
            checks=[*YUM],
            reason=cannot_be_seen("A repository may go down during the run."),
            builds="all",
            messages=[
                "Could not (parse|get|retrieve) (metalink|mirrorlist)",
                "Error getting repository data",
                "Failed to (synchronize cache|download metadata) for repo",
                "Error downloading packages",
                r"repomd\.xml",
                "Cannot (find a valid baseurl|retrieve (metalink|repository metadata))",
                "[Nn]o more mirrors to try",
                "One of the configured repositories failed",
                "Failure talking to yum",
                "holding the yum lock|yum lockfile is held|Existing lock /var/run/yum",
                "There are no enabled repos|Error (setting/)?accessing repos",
                r"(no section headers|parsing errors)\W{1,4}file:.{0,20}/etc/yum",
            ],
            at_task=r"\[Errno (12|14|256)\]",
            command=r"\b(repoquery|yum|dnf) ",
            tasks={
                "roles/openshift_excluder/tasks/verify_excluder.yml": ["Get available excluder version"],
                "roles/openshift_excluder/tasks/install.yml": [
                    "Install docker excluder - yum",
                    "Install docker excluder - dnf",
                    "Install openshift excluder - yum",
                    "Install openshift excluder - dnf",
                ],
                "playbooks/common/openshift-cluster/upgrades/pre/verify_upgrade_targets.yml": [
                    "Check latest available OpenShift RPM version"
                ],
                "roles/openshift_version/tasks/check_available_rpms.yml": ["Get available RPM version"],
                "roles/openshift_node/tasks/upgrade_pre.yml": ["update package meta data to speed install later."],
                "roles/openshift_repos/handlers/main.yml": ["refresh cache"],
                "roles/openshift_repos/tasks/main.yaml": ["Ensure libselinux-python is installed"],
                "playbooks/init/base_packages.yml": ["Ensure openshift-ansible installer package deps are installed"],
                "roles/openshift_node/tasks/upgrade/rpm_upgrade.yml": ["download new node packages"],
                "roles/openshift_master/tasks/upgrade/rpm_upgrade.yml": [
                    "Upgrade master packages - yum",
                    "Upgrade master packages - dnf",
                ],
            },
            earlier_tasks={
                "playbooks/common/openshift-cluster/upgrades/pre/verify_upgrade_targets.yml": ["Clean package cache"],
                "roles/openshift_version/tasks/set_version_rpm.yml": [
                    "Get available {{ openshift.common.service_type}} version"
                ],
                "roles/openshift_version/tasks/check_available_rpms.yml": [
                    "Get available {{ openshift_service_type}} version"
                ],
                "roles/openshift_facts/tasks/main.yml": ["Ensure various deps are installed"],
                "playbooks/common/openshift-cluster/upgrades/rpm_upgrade.yml": [
                    "Upgrade master packages",
                    "Upgrade node packages",
                ],
            },
        ),
        Entry(
            "An excluder is not offered.",
            checks=["excluders.available", *YUM],
            builds="from 3.3.90",
            messages=[
                _NO_PACKAGE + PRODUCT + r"(-docker)?-excluder\S* (not found|found available|available)",
                "No [Mm]atch for argument:? (origin|atomic-openshift)(-docker)?-excluder",
            ],
            tasks={
                "roles/openshift_excluder/tasks/install.yml": [
                    "Install docker excluder - yum",
                    "Install docker excluder - dnf",
                    "Install openshift excluder - yum",
                    "Install openshift excluder - dnf",
                ],
                "roles/openshift_excluder/tasks/verify_excluder.yml": [
                    "Get available excluder version",
                    "Fail when excluder package is not found",
                    "Set fact excluder_version",
                ],
            },
            earlier_tasks={
                "roles/openshift_excluder/tasks/install.yml": ["Install docker excluder", "Install openshift excluder"]
            },
        ),
        Entry(
            "The newest excluder is of a later release.",
            checks=["excluders.version"],
            builds="3.3.90 to 3.7",
            messages=["excluder version .{0,100}is higher than the upgrade target"],
            tasks={
                "roles/openshift_excluder/tasks/verify_excluder.yml": [
                    "Check the available {{ excluder }} version is at most of the upgrade target version"
                ]
            },
            earlier_tasks={
                "playbooks/common/openshift-cluster/upgrades/pre/validate_excluder.yml": [
                    "Check the available {{ excluder }} version is at most of the upgrade target version"
                ]
            },
        ),
        Entry(
            "An excluder's script cannot edit /etc/yum.conf.",
            checks=["host.writable_files"],
            at_task=r"yum\.conf",
            tasks={
                "roles/openshift_excluder/tasks/exclude.yml": ["Enable docker excluder", "Enable openshift excluder"],
                "roles/openshift_excluder/tasks/unexclude.yml": [
                    "disable docker excluder",
                    "disable openshift excluder",
                ],
            },
        ),
        Entry(
            "OpenShift's rpms are not offered at the version chosen, or an exclude hides them.",
            checks=["packages.openshift", "excluders.state", *YUM],
            reason=no_check_yet("yum's resolving of dependencies is not rehearsed."),
            builds="all",
            messages=[
                r"Atomic OpenShift \S+ packages not found",
                _NO_PACKAGE + PRODUCT + r"(?!\S*(excluder|-3\.8))\S* (not found|found available|available)",
                r"OpenShift \S* ?is available, but \S+ or greater is required",
                "Unable to determine available OpenShift RPM version",
                "No OpenShift version available",
                "Not all of the required packages are available at their requested version",
                "Unable to find any OpenShift packages",
                "required packages are available at requested version",
                r"No [Mm]atch for argument:? (origin|atomic-openshift)(?!\S{0,20}(excluder|-3\.8))",
                "has no attribute 'available_versions(_full)?'",
                r"Unknown short_version 0\.0",
            ],
            tasks={
                "playbooks/common/openshift-cluster/upgrades/pre/verify_upgrade_targets.yml": [
                    "Check latest available OpenShift RPM version",
                    "Fail when unable to determine available OpenShift RPM version",
                    "Set fact avail_openshift_version",
                    "Set openshift_pkg_version when not specified",
                    "Verify OpenShift RPMs are available for upgrade",
                ],
                "roles/openshift_version/tasks/check_available_rpms.yml": ["Get available RPM version", "fail"],
                "roles/openshift_version/tasks/first_master_rpm_version.yml": ["set_fact"],
                "roles/openshift_cli/tasks/main.yml": ["Install clients"],
                "roles/openshift_master/tasks/upgrade/rpm_upgrade.yml": [
                    "Upgrade master packages - yum",
                    "Upgrade master packages - dnf",
                ],
                "roles/openshift_node/tasks/upgrade/rpm_upgrade.yml": ["download new node packages"],
                "roles/openshift_node/tasks/upgrade/rpm_upgrade_install.yml": ["install new node packages"],
            },
            earlier_tasks={
                "playbooks/common/openshift-cluster/upgrades/rpm_upgrade.yml": [
                    "Upgrade packages",
                    "Upgrade master packages",
                    "Upgrade node packages",
                ]
            },
        ),
        Entry(
            "3.8 is not offered to the masters.",
            checks=["packages.transit"],
            builds="3.9",
            messages=[
                _NO_PACKAGE + PRODUCT + r"\S*-3\.8\S* (not found|found available|available)",
                "must be run against OpenShift 3.8 or later",
                "is available, but 3.8 or greater is required",
            ],
            tasks={
                "playbooks/common/openshift-cluster/upgrades/pre/verify_upgrade_targets.yml": [
                    "Check latest available OpenShift RPM version",
                    "Fail when unable to determine available OpenShift RPM version",
                    "Set fact avail_openshift_version",
                ],
                "roles/openshift_version/tasks/check_available_rpms.yml": ["Get available RPM version", "fail"],
                "roles/openshift_master/tasks/upgrade/rpm_upgrade.yml": [
                    "Upgrade master packages - yum",
                    "Upgrade master packages - dnf",
                ],
            },
        ),
        Entry(
            "The first master's newest rpm is of a later release.",
            checks=["packages.too_new"],
            builds="to 3.9",
            messages=[
                "not matched by the latest OpenShift RPM",
                "available at a version that is higher than requested",
                r"OpenShift \d\S+ (\d\S+ )+is available, but",
                "Multiple minor versions of these packages are available",
                r"is obsoleted by (origin|atomic-openshift)\S{0,20}, trying to install",
            ],
            tasks={
                "roles/openshift_version/tasks/masters_and_nodes.yml": [
                    "For an RPM install, abort when the release requested does not match the available version."
                ]
            },
        ),
        Entry(
            "The newest rpm differs from the version that was chosen.",
            checks=["packages.too_new", "packages.same_version"],
            builds="3.9",
            messages=[r"rpm version \S+ is different from OCP image version"],
            tasks={
                "roles/openshift_version/tasks/masters_and_nodes.yml": [
                    "Fail if rpm version and docker image version are different"
                ]
            },
        ),
        Entry(
            "OpenShift is not installed, or origin is older than the release before.",
            checks=["packages.upgrade_path"],
            builds="all",
            messages=[
                "Verify OpenShift is already installed",
                r"must be run against OpenShift (?!3\.8)\S+ or later",
                r"conditional check .{0,300}openshift\.common\.version\b.{0,600}has no attribute 'version'",
            ],
            tasks={
                "playbooks/common/openshift-cluster/upgrades/pre/verify_upgrade_targets.yml": [
                    "Fail when OpenShift is not installed",
                    "Fail when openshift version does not meet minimum requirement for Origin upgrade",
                ],
                "playbooks/init/cluster_facts.yml": ["get openshift_current_version"],
            },
        ),
        Entry(
            "The masters are not at the version that the nodes will get.",
            checks=["topology.control_plane_done", "packages.same_version"],
            builds="the node phase",
            messages=[r"Master running \S* ?must be upgraded to"],
            tasks={"playbooks/common/openshift-cluster/upgrades/pre/config.yml": ["fail"]},
        ),
        Entry(
            "docker is not offered, or on Atomic Host not installed, at the version that the release needs.",
            checks=["packages.docker", *YUM],
            builds="1.10 to 3.3, 1.12 to 3.9, 1.13 from 3.10",
            messages=[
                r"requires (access to )?Docker \S+ or later",
                r"Docker \S+ is (installed|available), but",
                _NO_PACKAGE + r"docker\S* (found available|available)",
                "must be upgraded to Docker|Cannot upgrade Docker to >=",
                "conditional check .{0,300}(avail|curr)_docker_version.{0,900}LooseVersion",
            ],
            tasks={
                "playbooks/init/basic_facts.yml": [
                    "Determine Atomic Host Docker Version",
                    "assert atomic host docker version is 1.12 or later",
                ],
                "roles/container_runtime/tasks/docker_upgrade_check.yml": [
                    "Check if Docker is installed",
                    "Get current version of Docker",
                    "Required docker version not available (non-atomic)",
                    "Determine available Docker",
                    "set_fact",
                    "Required docker version is unavailable (atomic)",
                ],
                "roles/openshift_node/tasks/upgrade.yml": ["install docker upgrade rpm"],
                "roles/openshift_node/tasks/upgrade_pre.yml": ["download docker upgrade rpm"],
            },
            earlier_tasks={
                "playbooks/common/openshift-cluster/upgrades/docker/upgrade.yml": ["Upgrade Docker"],
                "roles/docker/tasks/main.yml": ["Install Docker", "Error out if Docker pre-installed but too old"],
            },
        ),
        Entry(
            "A step of etcd is not offered, on RHEL.",
            checks=["packages.etcd", "etcd.backup_tool", *YUM],
            builds="from 3.4.38",
            messages=[_NO_PACKAGE + r"etcd\S* (found available|available)"],
            tasks={
                "roles/etcd/tasks/auxiliary/drop_etcdctl.yml": ["Install etcd for etcdctl"],
                "roles/etcd/tasks/certificates/fetch_server_certificates_from_ca.yml": ["Install etcd"],
                "roles/etcd/tasks/upgrade/upgrade_image.yml": ["Upgrade etcd for etcdctl when not atomic"],
                "roles/etcd/tasks/upgrade/upgrade_rpm.yml": ["Update etcd RPM to {{ l_etcd_target_package }}"],
                "roles/etcd/tasks/upgrade_rpm.yml": ["Update etcd RPM to {{ l_etcd_target_package }}"],
            },
            earlier_tasks={
                "playbooks/common/openshift-cluster/upgrades/upgrade_control_plane.yml": ["Install etcd (for etcdctl)"],
                "playbooks/common/openshift-cluster/upgrades/etcd/backup.yml": ["Install latest etcd for embedded"],
                "playbooks/common/openshift-cluster/upgrades/etcd/rhel_tasks.yml": ["Update etcd RPM"],
            },
        ),
        Entry(
            "A package for the playbooks' own use is not offered.",
            checks=["packages.tools", *YUM],
            builds="all",
            messages=[
                r"No module named '?(docker|yaml|dbus|ipaddress|dateutil|OpenSSL)",
                "Failed to import docker(-py| or docker-py)",
                r"ansible_module_repoquery.{1,2000}in _execute_child",
                "repoquery: command not found",
                r"requires dbus python bindings|bindings \(libselinux-python\) aren't installed",
                r"requires libse\w{1,8}-python",
                r"cmd: repoquery .{0,300}\[Errno 2\]",
            ],
            at_task="No [pP]ackage",
            tasks={
                "playbooks/init/base_packages.yml": [
                    "Install ntp package",
                    "Ensure openshift-ansible installer package deps are installed",
                ],
                "playbooks/openshift-node/private/registry_auth.yml": ["Install registry_auth dependencies"],
                "roles/openshift_control_plane/tasks/static_shim.yml": ["Ensure cri-tools installed"],
                "roles/openshift_node/tasks/dnsmasq_install.yml": ["Install dnsmasq"],
                "roles/openshift_node/tasks/upgrade.yml": ["Ensure cri-o is updated"],
                "roles/openshift_node/tasks/upgrade_pre.yml": ["Stage cri-o updates"],
                "roles/openshift_repos/tasks/main.yaml": ["Ensure libselinux-python is installed"],
            },
            earlier_tasks={
                "roles/openshift_facts/tasks/main.yml": [
                    "Ensure PyYaml is installed",
                    "Ensure yum-utils is installed",
                    "Ensure various deps are installed",
                ],
                "playbooks/common/openshift-cluster/upgrades/rpm_upgrade.yml": [
                    "Ensure python-yaml present for config upgrade"
                ],
            },
        ),
        Entry(
            "python-dateutil or bash-completion is neither installed nor offered.",
            checks=["packages.tools", *YUM],
            at_task="No [pP]ackage",
            tasks={
                "roles/openshift_certificate_expiry/tasks/main.yml": ["Ensure python dateutil library is present"],
                "roles/openshift_cli/tasks/main.yml": ["Install bash completion for oc tools"],
            },
        ),
        Entry(
            "A lesser package is neither installed nor offered: openssl, "
            "httpd-tools, iptables, Open vSwitch, or those of system containers.",
            checks=["packages.tools", *YUM],
            reason=no_check_yet("Of these, `packages.tools` asks only for httpd-tools."),
            at_task="No [pP]ackage",
            tasks={
                "playbooks/init/base_packages.yml": ["Ensure various deps for running system containers are installed"],
                "roles/etcd/tasks/certificates/deploy_ca.yml": ["Install openssl"],
                "roles/openshift_control_plane/tasks/htpass_provider.yml": ["Install httpd-tools if needed"],
                "roles/openshift_node/tasks/upgrade/rpm_upgrade.yml": ["download openvswitch upgrade rpm"],
                "roles/openshift_node/tasks/upgrade/rpm_upgrade_install.yml": ["install new openvswitch"],
            },
            earlier_tasks={"roles/os_firewall/tasks/firewall/iptables.yml": ["Install iptables packages"]},
        ),
        Entry(
            "A package is neither installed nor offered.",
            checks=["packages.tools", "packages.openshift", *YUM],
            builds="all",
            messages=[
                rf"No [pP]ackage (matching ')?(?!{PRODUCT}|docker|etcd|matching)[\w.*+-]+'? (found )?available",
                "Cannot install all of the necessary packages",
            ],
        ),
        Entry(
            "yum cannot resolve the dependencies: a package is missing, hidden by an exclude, or of another release.",
            checks=[
                "packages.openshift",
                "packages.too_new",
                "packages.docker",
                "packages.open_vswitch",
                "excluders.state",
            ],
            reason=no_check_yet("yum's resolving of dependencies is not rehearsed."),
            builds="all",
            messages=[
                "Errors from dependency resolution",
                r"Error: Package: .{1,200} Requires: ",
                r"Error: \S+ conflicts with ",
                "Depsolve Error",
                "try using --skip-broken to work around",
                r"from install of (origin|atomic-openshift|docker)\S{0,100} conflicts with file",
            ],
        ),
        Entry(
            "The rpm database is damaged.",
            checks=["packages.rpm_database"],
            reason=no_check_yet("The database is opened and queried, but not verified."),
            builds="all",
            messages=["rpmdb open failed", "DB_RUNRECOVERY"],
        ),
        Entry(
            "yum is too old for the subscription-manager that is installed.",
            reason=no_check_yet("Their versions are not compared."),
            builds="seen in the last of 3.4 to 3.6",
            messages=["Incompatible versions of yum and subscription-manager"],
        ),
        Entry(
            "An interrupted yum has left a package in two versions, or an rpm's script fails.",
            checks=["packages.transactions"],
            reason=cannot_be_seen("An rpm's scripts show their faults only when they run."),
            messages=[
                "unfinished transactions remaining",
                "is a duplicate with",
                "scriptlet (failed|failure)",
                "Protected multilib versions",
            ],
            tasks={
                "roles/openshift_control_plane/tasks/upgrade.yml": ["Remove atomic-openshift-master package"],
                "roles/openshift_node/tasks/upgrade/config_changes.yml": ["Uninstall openvswitch"],
                "roles/openshift_node/tasks/upgrade/rpm_upgrade_install.yml": ["install new node packages"],
            },
        ),
        Entry(
            "An entry of `openshift_additional_repos` is malformed.",
            checks=["excluders.repositories", "inventory.structured_values"],
            tasks={"roles/openshift_repos/tasks/main.yaml": ["Create any additional repos that are defined"]},
        ),
        Entry(
            "The EPEL release rpm cannot be fetched. Origin fetches it on every run.",
            checks=["packages.epel"],
            messages=[r"Failure downloading \S*epel-release"],
            at_task=ANY_MESSAGE,
            tasks={"roles/openshift_repos/tasks/centos_repos.yml": ["Enable the EPEL repo for installing Ansible"]},
        ),
        Entry(
            "With `rhsub_*` set, Red Hat's or the Satellite's subscription service refuses the login, the pool or a"
            " repository.",
            reason=cannot_be_seen("Only registering tries the login, and that changes the host."),
            messages=["Unable to register host with Red Hat Subscription Manager", "Unable to find pool matching"],
            tasks={
                "roles/openshift_repos/tasks/rhel_repos.yml": [
                    "Ensure RHEL rhui repositories are disabled",
                    "Discover enabled RHEL rhui repositories",
                    "Disable RHEL rhui repositories",
                    "Ensure RHEL repositories are enabled",
                    "Disable all repositories",
                    "Enable RHEL repositories",
                ],
                "roles/rhel_subscribe/tasks/main.yml": [
                    "Install Red Hat Subscription manager",
                    "Is host already registered?",
                    "Register host using user/password",
                    "Register host using activation key",
                    "Attach to OpenShift Pool",
                ],
                "roles/rhel_subscribe/tasks/satellite.yml": ["Satellite preparation"],
            },
        ),
        Entry(
            "The host that is to be subscribed does not run RHEL.",
            reason=cannot_happen("The role is included only for RHEL."),
            tasks={"roles/rhel_subscribe/tasks/main.yml": ["fail"]},
        ),
    ],
)

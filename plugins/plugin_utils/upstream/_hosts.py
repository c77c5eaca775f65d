# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The aborts that a host's operating system, files and facts bring about."""

from ._entry import ANY_MESSAGE, Entry, Topic, cannot_be_seen, no_check_yet

TOPIC = Topic(
    "Hosts",
    [
        Entry(
            "A host cannot be reached, has no Python, or does not give root.",
            checks=["topology.reachable"],
            reason=cannot_be_seen("A host may go down during the run."),
            builds="all",
            messages=[
                "^UNREACHABLE!",
                "Failed to connect to the host via ssh",
                "sudo: (a password is required|sorry, you must have a tty)",
                "(Missing|Incorrect) sudo password",
                "is not in the sudoers file",
                "waiting for privilege escalation prompt",
                "/python[23]?: (No such file or directory|not found|command not found)",
                "UNREACHABLE! =>",
                r"Host key verification failed|Permission denied \(publickey|ssh: (connect to host|Could not resolve)",
                "SSH Error: |Authentication or permission failure",
                "You need to be root to perform this command",
            ],
            tasks={
                "playbooks/common/openshift-cluster/upgrades/init.yml": ["Gathering Facts"],
                "playbooks/common/openshift-cluster/upgrades/initialize_nodes_to_upgrade.yml": ["Gathering Facts"],
                "playbooks/common/openshift-cluster/upgrades/post_control_plane.yml": ["Gathering Facts"],
                "playbooks/common/openshift-cluster/upgrades/pre/config.yml": ["Gathering Facts"],
                "playbooks/common/openshift-cluster/upgrades/pre/verify_cluster.yml": ["Gathering Facts"],
                "playbooks/common/openshift-cluster/upgrades/pre/version_override.yml": ["Gathering Facts"],
                "playbooks/common/openshift-cluster/upgrades/upgrade_components.yml": ["Gathering Facts"],
                "playbooks/common/openshift-cluster/upgrades/upgrade_nodes.yml": ["Gathering Facts"],
                "playbooks/common/openshift-cluster/upgrades/v3_10/label_nodes.yml": ["Gathering Facts"],
                "playbooks/common/openshift-cluster/upgrades/v3_10/upgrade_control_plane.yml": ["Gathering Facts"],
                "playbooks/common/openshift-cluster/upgrades/v3_10/upgrade_nodes.yml": ["Gathering Facts"],
                "playbooks/common/openshift-cluster/upgrades/v3_11/upgrade_control_plane_part2.yml": [
                    "Gathering Facts"
                ],
                "playbooks/common/openshift-cluster/upgrades/v3_11/upgrade_nodes.yml": ["Gathering Facts"],
                "playbooks/common/openshift-cluster/upgrades/v3_9/label_nodes.yml": ["Gathering Facts"],
                "playbooks/common/openshift-cluster/upgrades/v3_9/upgrade_control_plane.yml": ["Gathering Facts"],
                "playbooks/common/openshift-cluster/upgrades/v3_9/upgrade_nodes.yml": ["Gathering Facts"],
                "playbooks/init/base_packages.yml": ["Gathering Facts"],
                "playbooks/init/basic_facts.yml": ["Gathering Facts"],
                "playbooks/init/cluster_facts.yml": ["Gathering Facts"],
                "playbooks/init/sanity_checks.yml": ["Gathering Facts"],
                "playbooks/init/validate_aci_params.yml": ["Gathering Facts"],
                "playbooks/init/validate_cert_params.yml": ["Gathering Facts"],
                "playbooks/init/version.yml": ["Gathering Facts"],
                "playbooks/olm/private/config.yml": ["Gathering Facts"],
                "playbooks/openshift-etcd/private/certificates-backup.yml": ["Gathering Facts"],
                "playbooks/openshift-etcd/private/master_etcd_certificates.yml": ["Gathering Facts"],
                "playbooks/openshift-etcd/private/redeploy-certificates.yml": ["Gathering Facts"],
                "playbooks/openshift-etcd/private/restart.yml": ["Gathering Facts"],
                "playbooks/openshift-etcd/private/server_certificates.yml": ["Gathering Facts"],
                "playbooks/openshift-etcd/private/upgrade_backup.yml": ["Gathering Facts"],
                "playbooks/openshift-etcd/private/upgrade_image_members.yml": ["Gathering Facts"],
                "playbooks/openshift-etcd/private/upgrade_main.yml": ["Gathering Facts"],
                "playbooks/openshift-etcd/private/upgrade_rpm_members.yml": ["Gathering Facts"],
                "playbooks/openshift-etcd/private/upgrade_static.yml": ["Gathering Facts"],
                "playbooks/openshift-etcd/private/upgrade_step.yml": ["Gathering Facts"],
                "playbooks/openshift-hosted/private/openshift_hosted_wait_for_pods.yml": ["Gathering Facts"],
                "playbooks/openshift-hosted/private/redeploy-registry-certificates.yml": ["Gathering Facts"],
                "playbooks/openshift-hosted/private/upgrade.yml": ["Gathering Facts"],
                "playbooks/openshift-hosted/private/upgrade_poll_and_check_certs.yml": ["Gathering Facts"],
                "playbooks/openshift-master/private/create_service_signer_cert.yml": ["Gathering Facts"],
                "playbooks/openshift-master/private/restart.yml": ["Gathering Facts"],
                "playbooks/openshift-master/private/upgrade.yml": ["Gathering Facts"],
                "playbooks/openshift-master/private/validate_restart.yml": ["Gathering Facts"],
                "playbooks/openshift-monitor-availability/private/config.yml": ["Gathering Facts"],
                "playbooks/openshift-monitoring/private/config.yml": ["Gathering Facts"],
                "playbooks/openshift-node-problem-detector/private/config.yml": ["Gathering Facts"],
                "playbooks/openshift-node/private/registry_auth.yml": ["Gathering Facts"],
            },
        ),
        Entry(
            "The fact file is executable, malformed, or cannot be rewritten.",
            checks=["fact_cache.readable", "fact_cache.well_formed"],
            messages=[
                "Could not create fact file",
                r"facts\.d/openshift\.fact",
                "error loading fact",
                "Invalid facts detected",
                r", in (get_local_facts_from_file|save_local_facts|migrate_\w{1,20}_facts) ",
            ],
            at_task="Exec format error|secrets|'(list|str|unicode)' object has no attribute",
            tasks={
                "playbooks/init/basic_facts.yml": ["Gathering Facts"],
                "playbooks/common/openshift-cluster/upgrades/pre/verify_cluster.yml": ["openshift_facts"],
                "playbooks/init/cluster_facts.yml": [
                    "Gather Cluster facts",
                    "Set fact of no_proxy_internal_hostnames",
                    "Initialize openshift.node.sdn_mtu",
                ],
                "playbooks/openshift-master/private/validate_restart.yml": ["openshift_facts"],
                "roles/etcd/tasks/upgrade/upgrade_image.yml": ["Store new etcd_image"],
                "roles/openshift_cli/tasks/main.yml": ["Reload facts to pick up installed OpenShift version"],
                "roles/openshift_master_facts/tasks/main.yml": ["Set master facts"],
                "roles/openshift_node/tasks/configure-proxy-settings.yml": ["openshift_facts"],
            },
            earlier_tasks={
                "roles/openshift_facts/tasks/main.yml": ["Gather Cluster facts and set is_containerized if needed"],
                "roles/openshift_docker_facts/tasks/main.yml": ["Set docker facts"],
            },
        ),
        Entry(
            "The fact file lacks what is read from it, or is out of date.",
            checks=["fact_cache.complete", "fact_cache.consistent", "fact_cache.controller"],
            builds="to 3.9",
            messages=[
                "has no attribute '(etcd_data_dir|debug_level|embedded_etcd|cluster_method|controllers_port|ha)'",
                r"received a different value for openshift\.master\.ha",
            ],
            at_task="object' has no attribute '(?!(openshift|stdout|stderr|rc|results|ansible_[a-z0-9_]+)')",
            tasks={
                "playbooks/common/openshift-cluster/upgrades/init.yml": ["set currently installed version"],
                "playbooks/common/openshift-cluster/upgrades/pre/verify_cluster.yml": ["openshift_facts"],
                "playbooks/common/openshift-cluster/upgrades/v3_9/upgrade_control_plane.yml": [
                    "Restart master controllers to force new leader election mode",
                    "Re-enable master controllers to force new leader election mode",
                ],
                "playbooks/init/cluster_facts.yml": ["Gather Cluster facts"],
                "playbooks/openshift-master/private/tasks/restart_hosts.yml": [
                    "Wait for master API to come back online"
                ],
                "playbooks/openshift-master/private/tasks/wire_aggregator.yml": ["Verify API Server"],
                "playbooks/openshift-master/private/upgrade.yml": ["Disable master controller"],
                "roles/openshift_master/handlers/main.yml": ["Verify API Server"],
                "roles/openshift_master/tasks/push_via_dns.yml": ["set_fact"],
                "roles/openshift_master/tasks/restart.yml": ["Wait for master API to come back online"],
                "roles/openshift_master/tasks/systemd_units.yml": [
                    "Create the master api service env file",
                    "Create the master controllers service env file",
                ],
                "roles/openshift_master_facts/tasks/main.yml": [
                    "Set master facts",
                    "Set Default scheduler predicates and priorities",
                ],
            },
            earlier_tasks={
                "playbooks/common/openshift-cluster/upgrades/pre/verify_control_plane_running.yml": ["openshift_facts"],
                "playbooks/common/openshift-cluster/upgrades/upgrade_control_plane.yml": [
                    "Check current embedded etcd disk usage"
                ],
            },
        ),
        Entry(
            "A health check finds too little disk or memory.",
            checks=["host.disk", "host.memory"],
            builds="from 3.6",
            messages=[
                "Available (disk space|memory) .{1,80} (is below|is too far below)",
                'check "(disk|memory)_availability"',
                r"Available memory \([^)]{1,20}\) below recommended",
            ],
            tasks={"playbooks/common/openshift-cluster/upgrades/pre/config.yml": ["Run health checks (upgrade)"]},
        ),
        Entry(
            "A health check cannot install what it needs, as a repository does not answer.",
            checks=["excluders.repositories"],
            builds="3.7 to 3.10.47",
            messages=[
                "Some dependencies are required in order to check",
                "Unable to install required packages on this host",
            ],
            tasks={"playbooks/common/openshift-cluster/upgrades/pre/config.yml": ["Run health checks (upgrade)"]},
        ),
        Entry(
            "RHEL's kernel is too old.",
            checks=["host.kernel"],
            builds="3.10 from 3.10.172, from 3.11.143",
            messages=["kernel version does not meet the required minimum"],
            tasks={"playbooks/init/base_packages.yml": ["Ensure minimum kernel version"]},
        ),
        Entry(
            "Fedora's Ansible modules run on Python 2.",
            checks=["host.python"],
            builds="3.5.11 to 3.7, from 3.10",
            messages=["openshift-ansible requires Python 3"],
            tasks={"playbooks/init/sanity_checks.yml": ["Run variable sanity checks"]},
            earlier_tasks={
                "playbooks/common/openshift-cluster/initialize_facts.yml": [
                    "Validate python version - ans_dist is fedora and python is v3"
                ]
            },
        ),
        Entry(
            "Ansible's modules run on Python 3 on RHEL or CentOS.",
            checks=["host.python"],
            reason=no_check_yet("/usr/bin/python is taken for Python 2."),
            builds="3.7 and earlier",
            messages=["openshift-ansible requires Python 2"],
            earlier_tasks={
                "playbooks/common/openshift-cluster/initialize_facts.yml": [
                    "Validate python version - ans_dist not Fedora and python must be v2"
                ]
            },
        ),
        Entry(
            "systemd cannot switch on time synchronisation, as when chronyd is masked.",
            checks=["host.time_service"],
            messages=["Failed to set ntp"],
            at_task=ANY_MESSAGE,
            tasks={"playbooks/init/base_packages.yml": ["Start and enable ntpd/chronyd"]},
        ),
        Entry(
            "A new host lacks NetworkManager or enforcing SELinux. Only a scale-up tests this.",
            checks=["host.network_manager", "host.selinux"],
            builds="from 3.11.120",
            messages=["requires (that )?SELinux is"],
            tasks={
                "playbooks/init/sanity_checks.yml": ["Verify NetworkManager is active", "Verify SELinux is enabled"]
            },
        ),
        Entry(
            "NetworkManager is masked, or not running.",
            checks=["host.network_manager"],
            messages=["NetworkManager must be installed and enabled", r"Unable to \w+ service NetworkManager"],
            tasks={
                "roles/openshift_node/handlers/main.yml": ["restart NetworkManager"],
                "roles/openshift_node/tasks/dnsmasq/no-network-manager.yml": [
                    "fail",
                    "Install NetworkManager during node_bootstrap provisioning",
                ],
                "roles/openshift_node/tasks/node_system_container.yml": [
                    "Restart network manager to ensure networking configuration is in place"
                ],
            },
        ),
        Entry(
            "dnsmasq is masked, or one of the site's options clashes with the new origin-dns.conf.",
            checks=["host.dnsmasq"],
            reason=no_check_yet("Another program may hold port 53."),
            messages=[r"Unable to \w+ service dnsmasq"],
            at_task=ANY_MESSAGE,
            tasks={
                "roles/openshift_node/handlers/main.yml": ["restart dnsmasq"],
                "roles/openshift_node/tasks/dnsmasq.yml": ["Enable dnsmasq"],
            },
        ),
        Entry(
            "SELinux is off or lacks the boolean, or the folder of volumes is not where the inventory says.",
            checks=["host.selinux"],
            messages=[
                r"SELinux boolean \w+ (does not exist|is not defined)",
                "Cannot set persistent booleans without managed policy",
            ],
            at_task="SELinux is disabled|No such file|unlabeled file",
            tasks={
                "roles/openshift_node/tasks/selinux_container_cgroup.yml": ["Setting sebool container_manage_cgroup"],
                "roles/openshift_node/tasks/upgrade/config_changes.yml": ["Reset selinux context"],
            },
        ),
        Entry(
            "tuned is masked.",
            checks=["host.tuned"],
            at_task="masked",
            tasks={"roles/tuned/tasks/main.yml": ["Restart tuned service"]},
        ),
        Entry(
            "The host's firewall is not the one that the inventory names.",
            checks=["host.firewall"],
            messages=["FirewallD is not running", "Failed to save iptables rules"],
            at_task="firewall|iptables",
            tasks={
                "roles/etcd/tasks/firewall.yml": [
                    "Add iptables allow rules",
                    "Remove iptables rules",
                    "Add firewalld allow rules",
                    "Remove firewalld allow rules",
                ],
                "roles/openshift_node/tasks/firewall.yml": [
                    "Add iptables allow rules",
                    "Remove iptables rules",
                    "Add firewalld allow rules",
                    "Remove firewalld allow rules",
                ],
            },
        ),
        Entry(
            "A file that is edited in place is immutable, or on a read-only mount.",
            checks=["host.writable_files"],
            messages=["Read-only file system"],
            at_task="Operation not permitted",
            tasks={
                "roles/openshift_node/tasks/config/configure-node-settings.yml": ["Configure Node settings"],
                "roles/openshift_node/tasks/config/configure-proxy-settings.yml": ["Configure Proxy Settings"],
                "roles/openshift_node/tasks/configure-proxy-settings.yml": ["Configure Proxy Settings"],
                "roles/openshift_node/tasks/dnsmasq.yml": ["Install dnsmasq configuration"],
                "roles/openshift_node/tasks/dnsmasq/network-manager.yml": ["Install network manager dispatch script"],
                "roles/openshift_node/tasks/journald.yml": ["Update journald setup", "Tag journald managed by Ansible"],
                "roles/openshift_node/tasks/upgrade/bootstrap_changes.yml": [
                    'Update the sysconfig to group "{{ openshift_node_group_name }}"'
                ],
                "roles/openshift_node/tasks/upgrade/config_changes.yml": [
                    "Update oreg value",
                    "Apply 3.6 dns config changes",
                    "Update node-config for static pods",
                ],
                "roles/openshift_control_plane/tasks/static_shim.yml": ["Copy static master scripts"],
                "roles/openshift_node/tasks/systemd_units.yml": ["Copy node script to the node"],
                "playbooks/openshift-master/private/tasks/wire_aggregator.yml": ["Update master config"],
                "roles/openshift_cloud_provider/tasks/update-vsphere.yml": ["modify controller args"],
                "roles/openshift_control_plane/tasks/bootstrap_settings.yml": ["modify controller args"],
                "roles/openshift_control_plane/tasks/static.yml": ["Enable bootstrapping in the master config"],
                "roles/openshift_control_plane/tasks/upgrade.yml": [
                    "Update imagePolicyConfig.internalRegistryHostname",
                    "Update oreg value",
                    "Change default node selector to compute=true",
                    "Add new network config section to master conf",
                    "Remove use of pod presets from master config",
                    "Find current value for runtime-config",
                    "Remove old network config section in master conf",
                    "Set the runtime-config to exclude pod presets",
                    "Update controller-manager to have nfs recycler pod",
                    "Update controller-manager to have hostpath recycler pod",
                ],
                "roles/openshift_master/tasks/bootstrap_settings.yml": ["modify controller args"],
                "roles/openshift_master/tasks/update-vsphere.yml": ["modify controller args"],
                "roles/openshift_master/tasks/upgrade.yml": [
                    "Update oreg value",
                    "Change default node selector to compute=true",
                ],
                "roles/openshift_control_plane/tasks/migrate_idproviders.yml": [
                    "modify master id providers",
                    "modify providers which need CA to have set",
                ],
                "roles/openshift_web_console/tasks/remove_old_asset_config.yml": [
                    "Remove assetConfig from master-config.yaml"
                ],
            },
        ),
        Entry(
            "A file or folder under /etc, /usr or /var cannot be written or removed.",
            reason=no_check_yet(
                "`host.writable_files` tries only the files that sites tend to lock, and `host.disk` does not "
                "measure /etc or /usr/share."
            ),
            tasks={
                "playbooks/openshift-master/private/create_service_signer_cert.yml": [
                    "Deploy service signer certificate"
                ],
                "playbooks/openshift-master/private/tasks/wire_aggregator.yml": [
                    "Copy Aggregator Signer certs to host",
                    "Copy first master api-client config for Aggregator",
                    "Copy api-client config to host",
                    "Setup extension file for service console UI",
                ],
                "roles/ansible_service_broker/tasks/generate_certs.yml": [
                    "Create ansible-service-broker cert directory"
                ],
                "roles/container_runtime/tasks/update_registries.yml": ["Update registries.conf"],
                "roles/etcd/tasks/auxiliary/drop_etcdctl.yml": ["Configure etcd profile.d aliases"],
                "roles/etcd/tasks/drop_etcdctl.yml": ["Configure etcd profile.d aliases"],
                "roles/etcd/tasks/static.yml": [
                    "Ensure etcd datadir exists",
                    "Validate permissions on the config dir",
                    "Validate permissions on the static pods dir",
                    "Write etcd global config file",
                    "Deploy etcd static pod",
                ],
                "roles/etcd/tasks/upgrade/upgrade_image.yml": ["Update to latest etcd image"],
                "roles/etcd/tasks/upgrade/validate_etcd_conf.yml": [
                    "Ensure ETCD_CA_FILE is absent",
                    "Ensure ETCD_PEER_CA_FILE is absent",
                    "Ensure ETCD_QUOTA_BACKEND_BYTES exists",
                    "Ensure ETCD_CLIENT_CERT_AUTH exists",
                    "Ensure ETCD_PEER_CLIENT_CERT_AUTH exists",
                    "Ensure ETCD_TRUSTED_CA_FILE exists",
                    "Ensure ETCD_PEER_TRUSTED_CA_FILE exists",
                ],
                "roles/etcd/tasks/upgrade_static.yml": ["Remove old etcd service files"],
                "roles/etcd/tasks/validate_etcd_conf.yml": [
                    "Ensure ETCD_CA_FILE is absent",
                    "Ensure ETCD_PEER_CA_FILE is absent",
                    "Ensure ETCD_QUOTA_BACKEND_BYTES exists",
                    "Ensure ETCD_CLIENT_CERT_AUTH exists",
                    "Ensure ETCD_PEER_CLIENT_CERT_AUTH exists",
                    "Ensure ETCD_TRUSTED_CA_FILE exists",
                    "Ensure ETCD_PEER_TRUSTED_CA_FILE exists",
                ],
                "roles/openshift_cli/tasks/main.yml": [
                    "Ensure binaries from containerized deployments are cleaned up."
                ],
                "roles/openshift_control_plane/tasks/bootstrap.yml": [
                    "put service account kubeconfig into a file on disk for bootstrap"
                ],
                "roles/openshift_control_plane/tasks/create_ca_files.yml": [
                    "Create the ldap ca file if needed",
                    "Create the openid ca file if needed",
                ],
                "roles/openshift_control_plane/tasks/htpass_provider.yml": [
                    "Create the htpasswd file if needed",
                    "Ensure htpasswd file exists",
                ],
                "roles/openshift_control_plane/tasks/static.yml": [
                    "ensure kubelet plugins dir exists",
                    "ensure pod location exists",
                    "Update master static pods",
                    "Remove old files in /etc/sysconfig",
                ],
                "roles/openshift_control_plane/tasks/upgrade.yml": [
                    "Migrate ca.crt to ca-bundle.crt",
                    "Link ca.crt to ca-bundle.crt",
                    "Copy recyler pod to config directory",
                    "mv old master env file to .backup",
                    "Remove old service information",
                ],
                "roles/openshift_control_plane/tasks/upgrade/upgrade_scheduler.yml": ["Update scheduler config"],
                "roles/openshift_master/tasks/bootstrap.yml": [
                    "put service account kubeconfig into a file on disk for bootstrap"
                ],
                "roles/openshift_master/tasks/systemd_units.yml": [
                    "Create the ha systemd unit files",
                    "Create the master api service env file",
                    "Restore Master API Proxy Config Options",
                    "Restore Master API AWS Options",
                    "Create the master controllers service env file",
                    "Restore Master Controllers Proxy Config Options",
                    "Restore Master Controllers AWS Options",
                ],
                "roles/openshift_master/tasks/upgrade.yml": [
                    "Migrate ca.crt to ca-bundle.crt",
                    "Link ca.crt to ca-bundle.crt",
                ],
                "roles/openshift_master/tasks/upgrade/upgrade_scheduler.yml": ["Update scheduler config"],
                "roles/openshift_node/tasks/config/install-node-deps-docker-service-file.yml": [
                    "Install Node dependencies docker service file"
                ],
                "roles/openshift_node/tasks/config/install-ovs-docker-service-file.yml": [
                    "Install OpenvSwitch docker service file"
                ],
                "roles/openshift_node/tasks/config/install-ovs-service-env-file.yml": [
                    "Create the openvswitch service env file"
                ],
                "roles/openshift_node/tasks/dnsmasq.yml": [
                    "Create override dnsmasq systemd unit directory",
                    "Copy systemd dnsmasq unit override file",
                ],
                "roles/openshift_node/tasks/dnsmasq/network-manager.yml": ["Add network manager configuration"],
                "roles/openshift_node/tasks/dnsmasq_install.yml": [
                    "ensure origin/node directory exists",
                    "Install node-dnsmasq.conf",
                ],
                "roles/openshift_node/tasks/journald.yml": ["Create journald persistence directories"],
                "roles/openshift_node/tasks/node_system_container.yml": ["Ensure old system path is set"],
                "roles/openshift_node/tasks/systemd_units.yml": [
                    "Install cni-cleanup file",
                    "Install Node service file",
                ],
                "roles/openshift_node/tasks/upgrade.yml": [
                    "Remove CRI-O default configuration files",
                    "Ensure crictl.yaml runtime-endpoint is updated",
                ],
                "roles/openshift_node/tasks/upgrade/bootstrap_changes.yml": [
                    "Copy existing configuration to bootstrap configuration",
                    "Remove non-bootstrap configuration",
                    "Update node-config to prepare for bootstrapping",
                    "Use the admin.kubeconfig for the kubelet bootstrap identity",
                    "Update symlink master CA for docker-registry (name changed)",
                    "Remove previous bootstrap certificates",
                ],
                "roles/openshift_node/tasks/upgrade/config_changes.yml": [
                    "Ensure the node static pod directory exists",
                    "Ensure docker-registry directory exists",
                    "Remove obsolete docker-sdn-ovs.conf",
                    "Update symlink to the node client CA for the docker registry",
                    "Clean up dockershim data",
                    "Clean up IPAM data",
                    "Update the docker-registry CA symlink",
                    "Disable swap",
                    "Update cri-o pause image",
                    "Clean cpu_manager_state module",
                    "Install Node service file",
                    "Remove old service information",
                    "Remove openvswitch service information",
                ],
                "roles/openshift_node/tasks/upgrade/openvswitch.yml": [
                    "Create ovsdb-server systemd dropin folder",
                    "Create ovsdb-server dropin config",
                ],
                "roles/openshift_node/tasks/upgrade_pre.yml": ["Place openshift_kubelet_name_override file"],
                "roles/openshift_repos/tasks/centos_repos.yml": [
                    "Configure origin gpg keys",
                    "Configure correct origin release repository",
                ],
                "roles/openshift_repos/tasks/main.yaml": ["Remove openshift_additional.repo file"],
                "roles/openshift_service_catalog/tasks/generate_certs.yml": [
                    "Create service catalog cert directory",
                    "Delete old apiserver.crt",
                    "Delete old apiserver.key",
                ],
                "roles/openshift_web_console/tasks/remove_old_asset_config.yml": [
                    "Remove obsolete web console / service catalog extension file"
                ],
                "roles/tuned/tasks/main.yml": [
                    "Ensure directory structure exists",
                    "Ensure files are populated from templates",
                    "Make tuned use the recommended tuned profile on restart",
                ],
                "roles/openshift_examples/tasks/create_example_tar.yml": [
                    "Create the remote OpenShift examples directory",
                    "Unarchive the OpenShift examples on the remote",
                ],
                "roles/openshift_examples/tasks/main.yml": [
                    "Create the remote OpenShift examples directory",
                    "Unarchive the OpenShift examples on the remote",
                    "Modify registry paths if registry_url is not registry.access.redhat.com",
                    "Remove defunct quickstart template files",
                    "Remove old xPaas template files",
                ],
                "roles/openshift_examples/tasks/stream_secrets.yml": [
                    "Modify registry paths if registry_url is not registry.redhat.io",
                    "Modify registry paths if registry_url is not registry.redhat.io and using Satellite",
                ],
                "roles/openshift_examples/tasks/x86_64_examples.yml": [
                    "Remove defunct quickstart template files",
                    "Remove old xPaas template files",
                ],
                "roles/openshift_hosted_templates/tasks/main.yml": [
                    "Create remote OpenShift hosted templates directory",
                    "Unarchive the OpenShift hosted templates on the remote",
                    "Modify registry paths if registry_url is not registry.access.redhat.com",
                ],
            },
        ),
        Entry(
            "A file system of the host is full.",
            checks=["host.disk", "host.docker_storage"],
            builds="all",
            messages=[
                "[Nn]o space left on device",
                r"needs \S+ on the \S+ filesystem",
                "Insufficient space in download directory",
                r"Thin Pool has \d+ free",
                r"installing package \S{1,100} needs \d|more space needed on the|Disk quota exceeded",
            ],
        ),
        Entry(
            "A host's /tmp has no room for the task's scratch files.",
            checks=["host.disk"],
            at_task="No space left",
            tasks={
                "playbooks/openshift-hosted/private/redeploy-registry-certificates.yml": [
                    "Create temp directory for kubeconfig",
                    "Copy admin client config(s)",
                    "Delete temp directory",
                ],
                "playbooks/openshift-master/private/create_service_signer_cert.yml": [
                    "Create remote temp directory for creating certs",
                    "Delete remote temp directory",
                ],
                "playbooks/openshift-master/private/tasks/wire_aggregator.yml": [
                    "Make temp cert dir",
                    "Delete temp directory",
                ],
                "playbooks/openshift-master/private/upgrade.yml": ["copy"],
                "roles/etcd/tasks/static.yml": [
                    "Create temp directory for static pods",
                    "Prepare etcd static pod",
                    "Update etcd static pod",
                    "Set etcd host as a probe target host",
                    "Remove temp directory",
                ],
                "roles/kube_proxy_and_dns/tasks/main.yml": [
                    "Make temp directory for templates",
                    "Copy templates to temp directory",
                    "Update the image tag",
                    "Remove temp directory",
                ],
                "roles/kuryr/tasks/master.yaml": [
                    "Create kuryr manifests tempdir",
                    "Create OpenShift node's ImageStreamTag manifest",
                    "Create Kuryr certificates Secret manifest",
                    "Create kuryr ConfigMap manifest",
                    "Create kuryr-controller Deployment manifest",
                    "Create kuryr-cni DaemonSet manifest",
                    "Create kuryrnet CRD manifest",
                    "Create kuryrnetpolicy CRD manifest",
                ],
                "roles/metrics_server/tasks/generate_certs_and_apiservice.yaml": [
                    "read files for the metrics-server-certs secret",
                    "slurp",
                    "generate metrics-server secret template",
                    "Generate metrics-server apiservice",
                ],
                "roles/metrics_server/tasks/generate_sa_and_rbac.yaml": [
                    "Generate service account for metrics-server",
                    "generate the metrics-server cluster role",
                    "generate auth-delegator role binding for the metrics-server service account",
                    "generate auth-reader role binding for the metrics-server api extension server",
                    "generate resource-reader role binding for the metrics-server service account",
                    "create aggregated-metrics-reader role for users to access the metrics API",
                ],
                "roles/metrics_server/tasks/generate_svc_and_deployment.yaml": [
                    "Generate service for metrics-server",
                    "Generate metrics-server deployment from template",
                ],
                "roles/metrics_server/tasks/install_metrics_server.yaml": ["slurp"],
                "roles/metrics_server/tasks/main.yaml": [
                    "Create temp directory for doing work in on target",
                    "Create temp directory for all our templates",
                    "Copy the admin client config(s)",
                ],
                "roles/olm/tasks/install.yaml": [
                    "Make temp directory for manifests",
                    "Copy manifests to temp directory",
                    "Set olm-operator template",
                    "Set catalog-operator template",
                ],
                "roles/openshift_bootstrap_autoapprover/tasks/main.yml": [
                    "Copy auto-approver config to host",
                    "Make temp directory for templates",
                    "Copy templates to temp directory",
                    "Set auto-approver nodeSelector",
                    "Update the image tag",
                    "Remove auto-approver config",
                    "Remove temp directory",
                ],
                "roles/openshift_cloud_provider/tasks/vsphere-svc.yml": [
                    "Create svc acccount file",
                    "Remove vsphere-svc file",
                ],
                "roles/openshift_cluster_monitoring_operator/tasks/install.yaml": [
                    "Create temp directory for doing work in on target",
                    "Copy files to temp directory",
                    "Create templates subdirectory",
                    "Copy admin client config",
                    "Process cluster-monitoring-operator configmap template",
                    "Process cluster-monitoring-operator deployment template",
                    "Delete temp directory",
                ],
                "roles/openshift_console/tasks/install.yml": [
                    "Make temp directory for console templates",
                    "Copy admin client config",
                    "Copy console templates to temp directory",
                    "Copy the existing web console config to temp directory",
                    "slurp",
                    "Remove temp directory",
                ],
                "roles/openshift_control_plane/tasks/static.yml": [
                    "Create temp directory for static pods",
                    "Prepare master static pods",
                    "Update master static pod (api)",
                    "Update controller-manager static pod on atomic host",
                    "Add audit volume to master static pod (api)",
                    "Add audit volumeMounts to master static pod (api)",
                    "Remove temporary directory",
                ],
                "roles/openshift_docker_gc/tasks/main.yml": [
                    "Create docker-gc tempdir",
                    "Create dockergc DaemonSet",
                    "Remove temp directory",
                ],
                "roles/openshift_hosted_templates/tasks/main.yml": [
                    "Create temp directory for kubeconfig",
                    "Copy the admin client config(s)",
                    "Delete temp directory",
                ],
                "roles/openshift_monitor_availability/tasks/install.yaml": [
                    "Create temp directory for doing work in on target",
                    "Copy files to temp directory",
                    "Copy admin client config",
                    "Delete temp directory",
                ],
                "roles/openshift_node_group/tasks/create_config.yml": [
                    "create a temp dir for this work",
                    "create node config template",
                    "lay down the config from the existing configmap",
                    "create volume config template",
                    "lay down the volume config from the existing configmap",
                    "remove templated files",
                ],
                "roles/openshift_node_group/tasks/sync.yml": [
                    "Make temp directory for templates",
                    "Copy templates to temp directory",
                    "Update the image tag",
                    "Remove temp directory",
                ],
                "roles/openshift_node_problem_detector/tasks/install.yaml": ["create node problem detector"],
                "roles/openshift_project_request_template/tasks/main.yml": [
                    "Create temp file for template",
                    "Write default project template to file",
                    "Delete temp file",
                ],
                "roles/openshift_sdn/tasks/main.yml": [
                    "Make temp directory for templates",
                    "Copy templates to temp directory",
                    "Update the image tag",
                    "Remove temp directory",
                ],
                "roles/openshift_service_catalog/tasks/install.yml": [
                    "Create temp directory for doing work in",
                    "copy",
                    "template",
                    "Delete temp directory",
                ],
                "roles/openshift_web_console/tasks/install.yml": [
                    "Make temp directory for web console templates",
                    "Copy admin client config",
                    "Copy web console templates to temp directory",
                    "Copy the existing web console config to temp directory",
                    "slurp",
                    "Remove temp directory",
                ],
                "roles/template_service_broker/tasks/deploy.yml": [
                    "command",
                    "Copy admin client config",
                    "copy",
                    "file",
                ],
            },
        ),
        Entry(
            "The controller has no room for scratch files or reports, or lacks `tar`.",
            reason=no_check_yet("Of the controller's folders, only that of our own report is tried."),
            tasks={
                "playbooks/openshift-master/private/create_service_signer_cert.yml": [
                    "Create local temp directory for syncing certs",
                    "Chmod local temp directory",
                    "Delete local temp directory",
                ],
                "playbooks/openshift-master/private/validate_restart.yml": ["command", "file"],
                "roles/etcd/tasks/certificates/fetch_client_certificates_from_ca.yml": ["Delete temporary directory"],
                "roles/etcd/tasks/certificates/fetch_server_certificates_from_ca.yml": ["Delete temporary directory"],
                "roles/metrics_server/tasks/main.yaml": [
                    "Create temp directory local on control node",
                    "Delete temp directory",
                ],
                "roles/openshift_examples/tasks/create_example_tar.yml": [
                    "Create local temp dir for OpenShift examples copy",
                    "Create tar of OpenShift examples",
                    "Chmod local temp dir for OpenShift examples copy",
                    "Cleanup the OpenShift Examples temp dir",
                ],
                "roles/openshift_examples/tasks/main.yml": [
                    "Create local temp dir for OpenShift examples copy",
                    "Create tar of OpenShift examples",
                    "Chmod local temp dir for OpenShift examples copy",
                    "Cleanup the OpenShift Examples temp dir",
                ],
                "roles/openshift_hosted_templates/tasks/main.yml": [
                    "Create local temp dir for OpenShift hosted templates copy",
                    "Chmod local temp dir for OpenShift examples copy",
                    "Create tar of OpenShift examples",
                    "Chmod local tar of OpenShift examples",
                    "Cleanup the OpenShift hosted templates temp dir",
                ],
                "roles/openshift_certificate_expiry/tasks/main.yml": [
                    "Generate expiration report HTML",
                    "Generate results JSON file",
                ],
            },
        ),
        Entry(
            "systemd does not reload, or does not restart journald.",
            reason=cannot_be_seen("These fail only if systemd itself stops answering."),
            tasks={
                "roles/etcd/tasks/upgrade_static.yml": ["Remove nonexistent services"],
                "roles/openshift_control_plane/tasks/upgrade.yml": ["reload systemd units"],
                "roles/openshift_master/tasks/systemd_units.yml": ["command"],
                "roles/openshift_node/handlers/main.yml": ["reload systemd units"],
                "roles/openshift_node/tasks/upgrade/config_changes.yml": ["Reload systemd units"],
                "roles/openshift_node/tasks/upgrade/openvswitch.yml": ["Reload systemd units for ovsdb config change"],
                "roles/openshift_node/tasks/upgrade/restart.yml": ["Reload systemd to ensure latest unit files"],
                "roles/openshift_node/tasks/journald.yml": ["Restart journald"],
            },
        ),
        Entry(
            "A certificate has expired or soon will, or cannot be read.",
            checks=["certificates.expiry", "certificates.readable", "certificates.hosted"],
            builds="3.11; before, only when etcd's certificates are replaced",
            messages=[
                "certificates found to be expired or within",
                "x509: certificate has expired",
                "certificate has expired or is not yet valid",
            ],
            at_task="No such file|[Cc]ertificate",
            tasks={
                "roles/openshift_certificate_expiry/tasks/main.yml": [
                    "Check cert expirys on host",
                    "Fail when certs are near or already expired",
                ]
            },
        ),
    ],
)

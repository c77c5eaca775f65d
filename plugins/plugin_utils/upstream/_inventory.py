# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The aborts that the inventory alone brings about."""

from ._entry import Entry, Topic, cannot_be_seen, cannot_happen, no_check_yet

TOPIC = Topic(
    "Variables and groups",
    [
        Entry(
            "`openshift_pkg_version` or `openshift_image_tag` is of another release, is a number, or lacks its `-` "
            "or `v`.",
            checks=["inventory.versions"],
            builds="all",
            messages=[
                r"openshift_(pkg_version|image_tag) is \S+ which is not a valid version",
                "'float( object'|' object) has no attribute '(split|startswith)'",
                "requires string as left operand, not float",
            ],
            tasks={
                "playbooks/common/openshift-cluster/upgrades/pre/verify_cluster.yml": ["fail"],
                "playbooks/common/openshift-cluster/upgrades/pre/verify_upgrade_targets.yml": [
                    "Verify OpenShift RPMs are available for upgrade"
                ],
                "roles/openshift_version/tasks/first_master.yml": [
                    "assert openshift_release in openshift_image_tag",
                    "assert openshift_release in openshift_pkg_version",
                ],
                "roles/openshift_version/tasks/first_master_containerized_version.yml": [
                    "Set containerized version to configure if openshift_image_tag specified"
                ],
                "roles/openshift_version/tasks/first_master_rpm_version.yml": [
                    "Set rpm version to configure if openshift_pkg_version specified"
                ],
            },
            earlier_tasks={"playbooks/common/openshift-cluster/upgrades/pre/verify_inventory_vars.yml": ["fail"]},
        ),
        Entry(
            "`openshift_release` is not exactly the target. All of 3.10, and the node phases of 3.9 and 3.11, "
            "overwrite a stale one unless it is given with `-e`.",
            checks=["inventory.versions"],
            reason=no_check_yet("Where a value came from is not traced, so the check only warns in those phases."),
            builds="to 3.7, and the 3.9 control plane",
            messages=[r"openshift_release is \S+ which is not a valid release for"],
            tasks={"playbooks/common/openshift-cluster/upgrades/pre/verify_cluster.yml": ["set_fact", "fail"]},
            earlier_tasks={"playbooks/common/openshift-cluster/upgrades/pre/verify_inventory_vars.yml": ["fail"]},
        ),
        Entry(
            "`openshift_release` is of another release, or is missing from the tag, the pin or the rpm on offer.",
            checks=["inventory.versions", "packages.too_new"],
            builds="3.9, and the 3.11 control plane",
            messages=[
                "must match same major version as openshift_release",
                "You requested openshift_release",
                "does not match requested openshift_release",
            ],
            tasks={
                "roles/openshift_version/tasks/first_master.yml": [
                    "assert openshift_release in openshift_image_tag",
                    "assert openshift_release in openshift_pkg_version",
                ],
                "roles/openshift_version/tasks/masters_and_nodes.yml": [
                    "For an RPM install, abort when the release requested does not match the available version."
                ],
            },
        ),
        Entry(
            "`openshift_release` is not a version.",
            checks=["inventory.versions", "inventory.host_versions"],
            builds="from 3.6.20",
            messages=[r"openshift_release is \S+ which is not a valid version string"],
            tasks={
                "roles/openshift_sanitize_inventory/tasks/main.yml": [
                    "Normalize openshift_release",
                    "Abort when openshift_release is invalid",
                ]
            },
        ),
        Entry(
            "`openshift_image_tag`, `openshift_pkg_version` or `openshift_release` has the wrong form.",
            checks=["inventory.versions", "inventory.host_versions"],
            builds="the tag from 3.6.16 to 3.7; from 3.10",
            messages=[
                "openshift_(image_tag|pkg_version|release) must be",
                "An invalid version of OpenShift was found for this host",
            ],
            tasks={"playbooks/init/sanity_checks.yml": ["Run variable sanity checks"]},
        ),
        Entry(
            "Containerized origin has neither a release nor a tag.",
            checks=["inventory.versions"],
            builds="3.6.30 to 3.7",
            messages=["(Must specify|you must set) openshift_release or openshift_image_tag"],
            earlier_tasks={
                "roles/openshift_version/tasks/main.yml": [
                    "Abort when we cannot safely guess what Origin image version the user wanted"
                ]
            },
        ),
        Entry(
            "`verify_upgrade_version` is not the version found.",
            checks=["inventory.verified_version"],
            builds="3.3.9 to 3.6.66",
            messages=["Verify the correct version was found"],
            earlier_tasks={
                "playbooks/common/openshift-cluster/upgrades/pre/verify_upgrade_targets.yml": ["fail"],
                "playbooks/common/openshift-cluster/upgrades/containerized_node_upgrade.yml": [
                    "Verifying the correct version was configured"
                ],
                "playbooks/common/openshift-cluster/upgrades/upgrade_control_plane.yml": [
                    "Verifying the correct commandline tools are available"
                ],
            },
        ),
        Entry(
            "The deployment type is unset, or cannot be upgraded.",
            checks=["inventory.deployment_type"],
            builds="all",
            messages=[
                "deployment_type must be (defined|one of)",
                "set openshift_deployment_type to one of",
                "upgrade is only supported for .{1,80} deployment types",
                "'(openshift_)?deployment_type' is undefined",
            ],
            tasks={
                "playbooks/init/basic_facts.yml": ["set openshift_deployment_type if unset"],
                "playbooks/init/cluster_facts.yml": ["get openshift_current_version"],
                "playbooks/init/sanity_checks.yml": ["Run variable sanity checks"],
                "roles/openshift_sanitize_inventory/tasks/main.yml": ["Standardize on latest variable names"],
            },
            earlier_tasks={
                "roles/openshift_sanitize_inventory/tasks/main.yml": ["Abort when deployment type is invalid"],
                "playbooks/common/openshift-cluster/upgrades/pre/verify_inventory_vars.yml": ["fail"],
            },
        ),
        Entry(
            "The two spellings of the deployment type differ.",
            checks=["inventory.deployment_type"],
            builds="3.6.23 to 3.7",
            messages=[r"openshift_deployment_type is set to \S+ deployment_type is set to"],
            earlier_tasks={
                "roles/openshift_sanitize_inventory/tasks/main.yml": [
                    "Abort when conflicting deployment type variables are set"
                ]
            },
        ),
        Entry(
            "The node phase takes its version from a first master that has not been upgraded.",
            checks=["topology.control_plane_done"],
            tasks={
                "roles/openshift_version/tasks/check_available_rpms.yml": ["fail"],
                "roles/openshift_version/tasks/first_master.yml": ["assert openshift_release in openshift_image_tag"],
            },
        ),
        Entry(
            "The installer has no playbooks for the target.",
            checks=["inventory.installer"],
            builds="all",
            messages=[
                r"the playbook: \S*upgrades/\S+ could not be found",
                r"Could not find or access '\S*openshift-cluster/upgrades/",
            ],
        ),
        Entry(
            "The installer does not know the release that it is given, or that it finds.",
            checks=["inventory.installer", "inventory.versions"],
            messages=[
                r"Unknown short_version (?!0\.0)",
                r"/files/(examples/)?v\d\.\d\S{0,30}: Cannot open",
                "There is no recommended version of .{1,40} for the current version",
            ],
        ),
        Entry(
            "The playbooks' own groups were not built, as when `--limit` leaves out localhost.",
            checks=["topology.limit"],
            messages=["has no attribute u?'oo_first_master'"],
        ),
        Entry(
            "Ansible is not of a version that the build accepts.",
            checks=["inventory.ansible"],
            builds="all",
            messages=[
                "no filter named '(version_compare|search|match|succe(eded|ss)|failed|changed|skipped)'",
                r"Current Ansible version \(\S+\) is not supported",
                "Unsupported ansible version",
                "'(import_playbook|import_tasks|include_tasks)' is not a valid attribute",
                "No filter named 'version_compare'",
                "[Nn]o test named '(version(_compare)?|succeeded|failed|changed|skipped)'",
                "'(include_role|import_role|always_run|static)' is not a valid attribute",
                r"ERROR: (block|become\w{0,8}|include_role|import_\w{1,8}) is not a legal parameter",
                r"ansible\.builtin\.include has been removed",
            ],
        ),
        Entry(
            "Ansible is 2.8 or later.",
            checks=["inventory.ansible"],
            builds="3.9 from 3.9.82, 3.10 from 3.10.149, 3.11.116 to 3.11.118",
            messages=["no filter named 'lib_utils_oo_", "imported module support code for docker_info"],
        ),
        Entry(
            "A variable's template fails, even if the upgrade has no use for the variable.",
            checks=["inventory.templates"],
            messages=[
                "unhandled exception occurred while running the lookup plugin '(file|template)'",
                "could not locate file in lookup",
                "recursive loop detected in template",
            ],
            at_task="no_log: true",
            tasks={
                "roles/openshift_sanitize_inventory/tasks/deprecations.yml": [
                    "Check for usage of deprecated variables"
                ],
                "roles/openshift_sanitize_inventory/tasks/__deprecations_logging.yml": [
                    "conditional_set_fact",
                    "set_fact",
                ],
                "roles/openshift_sanitize_inventory/tasks/__deprecations_metrics.yml": ["conditional_set_fact"],
                "playbooks/init/basic_facts.yml": ["set_fact"],
                "playbooks/common/openshift-cluster/upgrades/pre/config.yml": ["set_fact"],
                "playbooks/init/cluster_facts.yml": ["Set fact of no_proxy_internal_hostnames"],
                "roles/ansible_service_broker/tasks/facts.yml": ["set ansible_service_broker facts"],
                "roles/ansible_service_broker/tasks/install.yml": [
                    "set ansible_service_broker facts",
                    "set ansible-service-broker image facts using set prefix and tag",
                ],
                "roles/openshift_cluster_monitoring_operator/tasks/install.yaml": ["set_fact"],
                "roles/openshift_master_facts/tasks/main.yml": ["Set g_metrics_hostname", "set_fact"],
                "roles/openshift_service_catalog/tasks/install.yml": ["Set service_catalog image facts"],
                "roles/openshift_storage_glusterfs/tasks/glusterfs_config_facts.yml": ["set_fact"],
                "roles/openshift_storage_glusterfs/tasks/glusterfs_registry_facts.yml": ["set_fact"],
                "roles/openshift_hosted/tasks/set_fact_workaround.yml": ["setup registry list"],
            },
        ),
        Entry(
            "dnsmasq or its NetworkManager hook is off. `openshift_enable_unsupported_configurations=true` switches"
            " this off.",
            checks=["inventory.network"],
            builds="3.6.131 to 3.10",
            messages=["openshift_use_dnsmasq must be true", "NetworkManager hook is considered a critical part"],
            tasks={
                "roles/openshift_sanitize_inventory/tasks/unsupported.yml": [
                    "Ensure that openshift_use_dnsmasq is true",
                    "Ensure that openshift_node_dnsmasq_install_network_manager_hook is true",
                ]
            },
        ),
        Entry(
            "Several network plugins are on, or a host name is over 63 characters.",
            checks=["inventory.network"],
            builds="from 3.10",
            messages=[
                "Only one of must be true",
                "must be 6[34] characters or less",
                "(Flannel|Nuage sdn|Contiv|Calico) can not be used with",
            ],
            tasks={"playbooks/init/sanity_checks.yml": ["Run variable sanity checks"]},
        ),
        Entry(
            "ACI has no `aci_deployment_yaml_file`.",
            checks=["inventory.network"],
            builds="the control plane from 3.11.103",
            messages=["aci_deployment_yaml_file is not defined"],
            tasks={"playbooks/init/validate_aci_params.yml": ["Verify Aci deployment file variable is defined"]},
        ),
        Entry(
            "The ACI deployment file is not on the first master.",
            checks=["host.aci_file"],
            builds="the control plane from 3.11.103",
            messages=[r"Aci deployment file \S+ does not exist"],
            tasks={"playbooks/init/validate_aci_params.yml": ["Fail if file does not exist"]},
        ),
        Entry(
            "AWS has no `openshift_clusterid`.",
            checks=["inventory.cloud_provider"],
            builds="from 3.7",
            messages=["Ensure that the openshift_clusterid is set"],
            tasks={
                "roles/openshift_sanitize_inventory/tasks/main.yml": [
                    "Ensure clusterid is set along with the cloudprovider"
                ]
            },
        ),
        Entry(
            "vSphere's or Azure's variables are incomplete.",
            checks=["inventory.cloud_provider"],
            builds="vSphere from 3.9, Azure from 3.10",
            messages=["vSphere cloud provider is configured you must define", "for azure provider not defined"],
            tasks={
                "roles/openshift_sanitize_inventory/tasks/main.yml": [
                    "Ensure that all requires vsphere configuration variables are set",
                    "ensure provider configuration variables are defined",
                ]
            },
        ),
        Entry(
            "Storage is `dynamic` without a provisioner. `openshift_enable_unsupported_configurations=true` "
            "switches this off.",
            checks=["inventory.storage"],
            builds="from 3.7",
            messages=["storage kind of 'dynamic' without enabling"],
            tasks={
                "roles/openshift_sanitize_inventory/tasks/unsupported.yml": [
                    "Ensure that dynamic provisioning is set if using dynamic storage"
                ]
            },
        ),
        Entry(
            "The registry's GlusterFS is named twice, or not at all. "
            "`openshift_enable_unsupported_configurations=true` switches this off.",
            checks=["inventory.storage"],
            builds="from 3.6.173.0.114",
            messages=["Configuring a value for openshift_hosted_registry_storage_(glusterfs_ips|kind)"],
            tasks={
                "roles/openshift_sanitize_inventory/tasks/unsupported.yml": [
                    "Ensure the hosted registry's GlusterFS storage is configured correctly"
                ]
            },
        ),
        Entry(
            "Logging or metrics is on NFS, or in early builds the registry. "
            "`openshift_enable_unsupported_configurations=true` switches this off.",
            checks=["inventory.storage"],
            builds="from 3.10",
            messages=["nfs is an unsupported type"],
            tasks={"playbooks/init/sanity_checks.yml": ["Run variable sanity checks"]},
        ),
        Entry(
            "`openshift_rolling_restart_mode` is neither `services` nor `system`.",
            checks=["inventory.control_plane"],
            builds="the control plane from 3.3.90",
            messages=["openshift_rolling_restart_mode must be set to"],
            tasks={"playbooks/openshift-master/private/validate_restart.yml": ["fail"]},
        ),
        Entry(
            "A service broker is both removed and installed.",
            checks=["inventory.control_plane"],
            builds="from 3.7",
            messages=["service_broker_install are mutually exclusive"],
            tasks={
                "roles/openshift_sanitize_inventory/tasks/main.yml": [
                    "Ensure ansible_service_broker_remove and ansible_service_broker_install are mutually exclusive",
                    "Ensure template_service_broker_remove and template_service_broker_install are mutually exclusive",
                ]
            },
        ),
        Entry(
            "The console's port is not the API's, even as `8443` against `\"8443\"`.",
            checks=["inventory.control_plane"],
            builds="from 3.9.3",
            messages=["web console port must now match"],
            tasks={
                "roles/openshift_sanitize_inventory/tasks/main.yml": [
                    "Ensure that web console port matches API server port"
                ]
            },
        ),
        Entry(
            "A master has `openshift_schedulable=false`.",
            checks=["inventory.control_plane"],
            builds="from 3.9.30",
            messages=["No schedulable masters found"],
            tasks={"roles/openshift_sanitize_inventory/tasks/main.yml": ["At least one master is schedulable"]},
        ),
        Entry(
            "Several masters have no `openshift_master_cluster_hostname`.",
            checks=["inventory.control_plane"],
            builds="from 3.11.155",
            messages=["openshift_master_cluster_hostname must be set when"],
            tasks={
                "roles/openshift_sanitize_inventory/tasks/main.yml": [
                    "Ensure openshift_master_cluster_hostname is set when deploying multiple masters"
                ]
            },
        ),
        Entry(
            "`openshift_hosted_metrics_deploy` is on, and `openshift_master_default_subdomain` is empty.",
            checks=["inventory.control_plane"],
            messages=["openshift_master_default_subdomain must be set"],
            tasks={"roles/openshift_master_facts/tasks/main.yml": ["Verify required variables are set"]},
        ),
        Entry(
            "A console extension variable is defined.",
            checks=["inventory.removed_variables"],
            builds="from 3.9.3",
            messages=["web console extensions must now be served"],
            tasks={
                "roles/openshift_sanitize_inventory/tasks/main.yml": [
                    "Ensure removed web console extension variables are not set"
                ]
            },
        ),
        Entry(
            "A removed variable is defined, such as `openshift_hostname`.",
            checks=["inventory.removed_variables", "node_name.variables"],
            builds="from 3.10",
            messages=["Found removed variables"],
            tasks={"playbooks/init/sanity_checks.yml": ["Run variable sanity checks"]},
        ),
        Entry(
            "The hosted Prometheus or Grafana is on. `openshift_enable_unsupported_configurations=true` switches "
            "this off.",
            checks=["inventory.removed_variables"],
            builds="from 3.11.24",
            messages=["'openshift_hosted_grafana_deploy' are no longer used"],
            tasks={
                "roles/openshift_sanitize_inventory/tasks/unsupported.yml": [
                    "Check for deprecated prometheus/grafana install"
                ]
            },
        ),
        Entry(
            "The session secrets are malformed, or an htpasswd provider names its file.",
            checks=["inventory.authentication"],
            builds="from 3.10",
            messages=[
                r"(Expects|Invalid secret in) openshift_master_session_\w+_secrets",
                "provider of kind==HTPasswdPasswordIdentityProvider",
            ],
            tasks={"playbooks/init/sanity_checks.yml": ["Run variable sanity checks"]},
        ),
        Entry(
            "A variable that holds a list or a dictionary is not valid JSON.",
            checks=["inventory.structured_values"],
            builds="3.11",
            messages=[
                "Found invalid json format variables",
                "is not a valid json string",
                "identity providers must be a list|filter on a list of identity providers",
                "identity provider missing a kind",
            ],
            tasks={
                "playbooks/init/sanity_checks.yml": ["Run variable sanity checks"],
                "roles/openshift_master_facts/tasks/main.yml": ["Set master facts"],
            },
        ),
        Entry(
            "registry.redhat.io has no password, or the image policy bars a registry.",
            checks=["inventory.registries"],
            builds="3.11",
            messages=[
                "oreg_auth_password must be provided",
                "not whitelisted by image",
                "item of allowedRegistriesForImport must be|allowedRegistriesForImport expected list",
            ],
            tasks={"playbooks/init/sanity_checks.yml": ["Run variable sanity checks"]},
        ),
        Entry(
            "A custom CA lacks `certfile` or `keyfile`, or its `certfile` does not hold exactly one certificate.",
            checks=["inventory.certificate_variables"],
            builds="3.10 from 3.10.69, from 3.11.144",
            messages=[
                "openshift_master_ca_certificate must include",
                "supplied when configuring openshift_master_ca_certificate",
            ],
            tasks={"playbooks/init/sanity_checks.yml": ["Validate openshift_master_ca_certificate when defined"]},
        ),
        Entry(
            "Named certificates have no `cafile`.",
            checks=["inventory.certificate_variables"],
            builds="the control plane from 3.11.319",
            messages=["cafile is not configured in openshift_named_certificates"],
            tasks={
                "playbooks/init/validate_cert_params.yml": [
                    "Fail if the cafile is not configured when using openshift_master_named_certificates"
                ]
            },
        ),
        Entry(
            "`openshift_node_groups` is malformed, or lacks the master or infra label.",
            checks=["inventory.node_groups"],
            builds="from 3.10",
            messages=[
                "group in openshift_node_groups (must|requires)",
                "Duplicate definition of group",
                "No groups found in openshift_node_groups",
            ],
            tasks={
                "playbooks/init/sanity_checks.yml": ["Validate openshift_node_groups and openshift_node_group_name"]
            },
        ),
        Entry(
            "A node names no group, or an unknown one.",
            checks=["inventory.node_group_name"],
            builds="from 3.10",
            messages=[
                "openshift_node_group_name must be defined",
                "not found in openshift_node_groups",
                "'openshift_node_group_name' is undefined",
            ],
            tasks={
                "playbooks/init/sanity_checks.yml": ["Validate openshift_node_groups and openshift_node_group_name"],
                "roles/openshift_node/tasks/upgrade/bootstrap_changes.yml": [
                    'Update the sysconfig to group "{{ openshift_node_group_name }}"'
                ],
            },
        ),
        Entry(
            "`[nfs]` has several hosts.",
            checks=["inventory.groups"],
            builds="all",
            messages=["nfs group must be limited to one host"],
            tasks={"playbooks/init/evaluate_groups.yml": ["Evaluate groups - g_nfs_hosts is single host"]},
        ),
        Entry(
            "No Node has `openshift_upgrade_nodes_label`, or none that has it is traced to a host.",
            checks=["topology.selection", "cluster.api", "cluster.admin_kubeconfig"],
            builds="from 3.4; the second from 3.11.318",
            messages=["openshift_upgrade_nodes_label was specified but no nodes matched"],
            tasks={
                "playbooks/common/openshift-cluster/upgrades/initialize_nodes_to_upgrade.yml": [
                    "Retrieve list of openshift nodes matching upgrade label",
                    "Fail if no nodes match openshift_upgrade_nodes_label",
                    "Fail if temp_nodes_to_upgrade is empty with openshift_upgrade_nodes_label",
                ]
            },
        ),
        Entry(
            "A hook, or a file that is copied from the controller, is missing or unusable.",
            checks=["inventory.controller_files"],
            reason=cannot_be_seen("What a hook's own tasks will do is known only by running them."),
            at_task="Could not find or access|Unable to (find|retrieve)|was not found",
            tasks={
                "playbooks/common/openshift-cluster/upgrades/upgrade_nodes.yml": ["include_tasks"],
                "playbooks/openshift-master/private/upgrade.yml": ["include_tasks"],
                "roles/openshift_control_plane/tasks/create_ca_files.yml": [
                    "Create the request header ca file if needed"
                ],
                "roles/openshift_node/tasks/dnsmasq.yml": ["Deploy additional dnsmasq.conf"],
            },
        ),
        Entry(
            "The service broker's registry is not fully named, or the problem detector's pull policy is invalid.",
            checks=["inventory.components"],
            messages=["image_pull_policy must be one of"],
            tasks={
                "roles/ansible_service_broker/tasks/validate_facts.yml": [
                    "validate Dockerhub registry settings",
                    "validate RHCC registry settings",
                ],
                "roles/openshift_node_problem_detector/tasks/install.yaml": [
                    "validate openshift_node_problem_detector_image_pull_policy variable"
                ],
            },
        ),
        Entry(
            "A variable that the playbooks pass among themselves is missing or wrong.",
            reason=cannot_happen(
                "The upgrade's own playbooks set each, or leave it undefined so that the task is skipped."
            ),
            tasks={
                "playbooks/init/evaluate_groups.yml": [
                    "Evaluate groups - g_etcd_hosts or g_new_etcd_hosts required",
                    "Evaluate groups - g_master_hosts or g_new_master_hosts required",
                    "Evaluate groups - g_node_hosts or g_new_node_hosts required",
                    "Evaluate groups - g_lb_hosts required",
                    "Evaluate groups - g_nfs_hosts required",
                    "Evaluate groups - g_glusterfs_hosts required",
                ],
                "roles/openshift_excluder/tasks/main.yml": [
                    "Fail if invalid openshift_excluder_action provided",
                    "Fail if r_openshift_excluder_upgrade_target is not defined",
                ],
                "roles/openshift_control_plane/tasks/upgrade.yml": ["include_tasks"],
                "roles/openshift_master/tasks/upgrade.yml": ["include_tasks"],
                "roles/openshift_node/tasks/upgrade.yml": ["include_tasks"],
            },
        ),
        Entry(
            "A fact is worked out from an earlier task's result.",
            reason=cannot_happen(
                "It reads only what earlier tasks have set. Where it fails, one of those has failed or was skipped "
                "by `--limit` or tags."
            ),
            tasks={
                "playbooks/init/basic_facts.yml": [
                    "initialize_facts set fact openshift_is_atomic",
                    "initialize_facts set fact openshift_is_bootstrapped",
                    "initialize_facts set fact openshift_is_atomic and openshift_is_containerized",
                ],
                "playbooks/init/cluster_facts.yml": [
                    "set_fact openshift_portal_net if present on masters",
                    "set_fact l_kubelet_node_name",
                    "Set the local etcd instance as primary entry to lower the etcd access latency",
                    "set_fact",
                ],
                "playbooks/init/version.yml": [
                    "set openshift_version booleans (first master)",
                    "set_fact",
                    "set openshift_version booleans (masters and nodes)",
                ],
                "playbooks/openshift-etcd/private/upgrade_backup.yml": ["set_fact"],
                "playbooks/openshift-hosted/private/redeploy-registry-certificates.yml": ["set_fact"],
                "playbooks/openshift-hosted/private/upgrade_poll_and_check_certs.yml": [
                    "set a fact to include the registry certs playbook if needed"
                ],
                "playbooks/openshift-master/private/upgrade.yml": ["set_fact"],
                "playbooks/openshift-master/private/validate_restart.yml": ["set_fact"],
                "playbooks/common/openshift-cluster/upgrades/pre/version_override.yml": ["set_fact"],
                "playbooks/common/openshift-cluster/upgrades/v3_9/upgrade_control_plane.yml": ["set_fact"],
                "roles/etcd/tasks/backup/vars.yml": ["set_fact"],
                "roles/etcd/tasks/certificates/fetch_client_certificates_from_ca.yml": ["set_fact"],
                "roles/etcd/tasks/certificates/fetch_server_certificates_from_ca.yml": ["set_fact"],
                "roles/etcd/tasks/set_facts.yml": ["set etcd host and ip facts"],
                "roles/etcd/tasks/upgrade/upgrade_rpm.yml": ["set_fact"],
                "roles/etcd/tasks/upgrade_rpm.yml": ["set_fact"],
                "roles/etcd/tasks/verify_ca_certificates.yml": ["Set fact etcd_ca_certs_missing"],
                "roles/metrics_server/tasks/generate_certs_and_apiservice.yaml": ["set_fact"],
                "roles/openshift_certificate_expiry/tasks/main.yml": ["Generate the result JSON string"],
                "roles/openshift_etcd_facts/tasks/set_etcd_ca_host.yml": ["set_fact"],
                "roles/openshift_hosted_templates/tasks/main.yml": ["Record kubeconfig tmp dir"],
                "roles/openshift_master/tasks/push_via_dns.yml": ["set_fact"],
                "roles/openshift_node/tasks/dnsmasq_install.yml": ["Set fact using_network_manager"],
                "roles/openshift_node/tasks/openvswitch_system_container.yml": ["set_fact"],
                "roles/openshift_service_catalog/tasks/generate_certs.yml": ["set_fact"],
                "roles/openshift_storage_glusterfs/tasks/oc_client_check.yml": ["Set oc_bin_path when client is found"],
                "roles/openshift_version/tasks/first_master.yml": [
                    "Use openshift.common.version fact as version to configure if already installed",
                    "Use openshift_current_version fact as version to configure if already installed",
                    "Set openshift_version to openshift_release if undefined",
                    "set_fact",
                ],
                "roles/openshift_version/tasks/first_master_containerized_version.yml": [
                    "Set containerized version to configure if openshift_release specified",
                    "set_fact",
                ],
                "roles/tuned/tasks/main.yml": ["Set tuned OpenShift variables"],
                "roles/etcd/tasks/upgrade/upgrade_image.yml": ["Set new_etcd_image"],
                "roles/etcd/tasks/version_detect.yml": ["set_fact"],
                "roles/ansible_service_broker/tasks/generate_certs.yml": ["set_fact"],
            },
        ),
    ],
)

UPGRADES_ONLINE:
  trace:
  - playbooks/**/upgrades/**/*.yml has deployment_type not in \[.*'online'
  edges:
  - starts with 3.2.0-1
  - ends between 3.7.0-0.126.6 and 3.7.0-0.127.0, by 4b8f66c37b
  digest: 3bb3c166

CONSOLE_PORT_DEFAULT_IS_TEXT:
  trace:
  - 'roles/openshift_facts/defaults/main.yml has ^openshift_master_api_port: "8443"'
  edges:
  - starts between 3.10.0-0.26.0 and 3.10.0-0.27.0, by df6f87c18b
  digest: 00ac42ac

CONTROL_PLANE_STARTS_AS_AN_INSTALL:
  trace:
  - 'playbooks/**/upgrades/$release/upgrade_control_plane*.yml has import_playbook: \S*init/main\.yml'
  edges:
  - starts between 3.11.1-1 and 3.11.2-1, by b6e0e1e730
  digest: c607cf39

MANAGES_HTPASSWD_UNLESS_TOLD:
  trace:
  - roles/lib_utils/action_plugins/sanity_checks.py has manage_pass is None|manage_htpasswd is None
  edges:
  - starts between 3.10.27-2 and 3.10.28-1, by c903dfe811
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks c903dfe811
  digest: 19621a42

Refuses.UNKNOWN_RESTART_MODE:
  note: The early builds test it only when they restart the masters.
  trace:
  - playbooks/{common/openshift-master,openshift-master/private}/{,validate_}restart.yml has must be set to either
  - playbooks/{**/upgrades/{upgrade_control_plane,pre/config,$release/*},openshift-master/private/upgrade}.yml has (master/(private/)?|_)restart\.yml
  edges:
  - starts with 3.2.0-1
  digest: ac6ee996

Refuses.TWO_DEPLOYMENT_TYPES:
  trace:
  - roles/openshift_sanitize_inventory/tasks/main.yml has Abort when conflicting deployment type
  edges:
  - starts between 3.6.22-1 and 3.6.23-1, by 3d4fe88809
  - ends between 3.9.0-0.10.0 and 3.9.0-0.11.0, by e3cf9edff6
  digest: 54f79710

Refuses.MALFORMED_RELEASE:
  trace:
  - roles/openshift_sanitize_inventory/tasks/main.yml has Abort when openshift_release is invalid
  edges:
  - starts between 3.6.19-1 and 3.6.20-1, by 6401deac34
  digest: 7726ec19

Refuses.MALFORMED_ENTERPRISE_TAG:
  trace:
  - roles/openshift_version/tasks/main.yml has openshift_image_tag ?(\||is) ?match
  or:
  - playbooks/**/upgrades/$release/upgrade_nodes.yml has init/sanity_checks\.yml
  edges:
  - starts between 3.6.15-1 and 3.6.16-1, by e9c87e2c13
  - ends between 3.9.0-0.16.0 and 3.9.0-0.17.0, by 54a83bf2b8
  - starts between 3.10.0-0.50.0 and 3.10.0-0.51.0, by 09416ab287
  digest: 391f5838

Refuses.ORIGIN_IMAGES_WITHOUT_VERSION:
  trace:
  - roles/openshift_version/tasks/main.yml has Abort when we cannot safely guess what Origin image
  edges:
  - starts between 3.6.29-1 and 3.6.30-1, by 91a0b95fce
  - ends between 3.9.0-0.16.0 and 3.9.0-0.17.0, by 54a83bf2b8
  digest: e2947ddd

Refuses.DNSMASQ_OFF:
  trace:
  - roles/openshift_sanitize_inventory/tasks/unsupported.yml has Ensure that openshift_use_dnsmasq is true
  edges:
  - starts between 3.6.129-1 and 3.6.131-1, by d195bb2dba
  - ends between 3.11.0-0.19.0 and 3.11.0-0.20.0, by 25329d8183
  digest: 423a3269

Refuses.DNSMASQ_HOOK_OFF:
  trace:
  - roles/openshift_sanitize_inventory/tasks/unsupported.yml has network_manager_hook is true
  edges:
  - starts between 3.6.173.0.61-1 and 3.6.173.0.62-1, by fad5afef49
  - ends between 3.11.0-0.19.0 and 3.11.0-0.20.0, by 25329d8183
  digest: 5fbd383c

Refuses.UNCLEAR_REGISTRY_GLUSTERFS:
  trace:
  - roles/openshift_sanitize_inventory/tasks/unsupported.yml has registry's GlusterFS storage is configured correctly
  edges:
  - starts between 3.6.173.0.113-1 and 3.6.173.0.114-1, by a2f3e4d4ac
  - ends between 3.6.173.0.164-1 and 3.7.0-0.100.0, which lacks a2f3e4d4ac
  - starts between 3.7.11-1 and 3.7.12-1, by 303db892b8
  digest: 67a6e1e3

Refuses.AWS_WITHOUT_CLUSTER_ID:
  trace:
  - roles/openshift_sanitize_inventory/tasks/main.yml has Ensure clusterid is set
  edges:
  - starts between 3.7.0-0.170.0 and 3.7.0-0.171.0, by 0fae6f6b12
  digest: '93758588'

Refuses.CONTRADICTORY_BROKERS:
  trace:
  - roles/openshift_sanitize_inventory/tasks/main.yml has broker_install are mutually exclusive
  edges:
  - starts between 3.7.0-0.191.0 and 3.7.0-0.192.0, by c5a1fd2b9b
  digest: cfd235f7

Refuses.UNPROVISIONED_DYNAMIC_STORAGE:
  trace:
  - roles/openshift_sanitize_inventory/tasks/unsupported.yml has Ensure that dynamic provisioning is set
  edges:
  - starts between 3.7.0-0.143.1 and 3.7.0-0.143.2, by 23c44b36cc
  digest: ff6bb14b

Refuses.INCOMPLETE_VSPHERE:
  trace:
  - roles/openshift_sanitize_inventory/tasks/main.yml has vsphere configuration variables are set
  edges:
  - starts between 3.9.0-0.35.0 and 3.9.0-0.36.0, by 5c8c156cfb
  digest: fed209f0

Refuses.OLD_CONSOLE_SETTINGS:
  trace:
  - roles/openshift_sanitize_inventory/tasks/main.yml has removed web console extension variables
  - roles/openshift_sanitize_inventory/tasks/main.yml has web console port matches API server port
  edges:
  - starts between 3.9.2-1 and 3.9.3-1, by f04c00dd32
  digest: e86e23bb

Refuses.UNSCHEDULABLE_MASTER:
  trace:
  - roles/openshift_sanitize_inventory/tasks/main.yml has At least one master is schedulable
  edges:
  - starts between 3.9.29-1 and 3.9.30-1, by c13c1688ab
  digest: 9dae5e39

Refuses.INCOMPLETE_AZURE:
  trace:
  - roles/openshift_sanitize_inventory/tasks/main.yml has Ensure azure configuration variables
  edges:
  - starts between 3.10.0-0.21.0 and 3.10.0-0.22.0, by 26f3988980
  digest: 0d70fc04

Refuses.FAILED_SANITY_CHECKS:
  trace:
  - playbooks/**/upgrades/$release/upgrade_nodes.yml has init/sanity_checks\.yml
  edges:
  - starts between 3.10.0-0.50.0 and 3.10.0-0.51.0, by 09416ab287
  digest: acd66f9a

Refuses.IMAGE_PREFIXES:
  trace:
  - roles/lib_utils/action_plugins/sanity_checks.py has \('openshift_metrics_image_prefix'
  edges:
  - starts between 3.10.0-0.54.0 and 3.10.0-0.56.0, by b2c59c4cc5
  - ends between 3.11.0-0.1.0 and 3.11.0-0.5.0, by 0aca4184fd
  digest: 6a5443fe

Refuses.COCKPIT_IMAGE_PARTS:
  trace:
  - roles/lib_utils/action_plugins/sanity_checks.py has \('openshift_cockpit_deployer_prefix'
  edges:
  - starts between 3.10.35-1 and 3.10.36-1, by 03c04b0baa
  digest: 359ddc9d

Refuses.INCOMPLETE_CA:
  trace:
  - '{playbooks/init/*.yml,roles/lib_utils/action_plugins/sanity_checks.py} has openshift_master_ca_certificate'
  edges:
  - starts between 3.10.68-1 and 3.10.69-1, by c7592f647a
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks c7592f647a
  - starts between 3.11.143-1 and 3.11.144-1, by e0499023ea
  digest: 192b293a

Refuses.SET_NODE_IP:
  trace:
  - roles/lib_utils/action_plugins/sanity_checks.py has \('openshift_set_node_ip'
  edges:
  - starts between 3.10.146-1 and 3.10.147-1, by b497a65606
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks b497a65606
  - starts between 3.11.115-1 and 3.11.116-1, by a95b07d959
  digest: a0999689

Refuses.ACI_WITHOUT_FILE:
  trace:
  - '{playbooks/init/*.yml,roles/openshift_sanitize_inventory/tasks/*.yml} has aci_deployment_yaml_file'
  edges:
  - starts between 3.10.135-1 and 3.10.136-1, by 3bb1c167a1
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 3bb1c167a1
  - starts between 3.11.102-1 and 3.11.103-1, by e0f51633fd
  digest: 526375ea

Refuses.RENAMED_VARIABLES:
  trace:
  - roles/lib_utils/action_plugins/sanity_checks.py has \('openshift_node_labels'
  - roles/lib_utils/action_plugins/sanity_checks.py has \('oreg_url_master'
  - roles/lib_utils/action_plugins/sanity_checks.py has \('oreg_auth_credentials_replace'
  - roles/lib_utils/action_plugins/sanity_checks.py has \('openshift_hosted_metrics_deploy'
  edges:
  - starts between 3.11.0-0.24.0 and 3.11.0-0.25.0, by 0849cf163c
  digest: 508667f4

Refuses.MALFORMED_JSON:
  trace:
  - roles/lib_utils/action_plugins/sanity_checks.py has Found invalid json format
  edges:
  - starts between 3.11.0-0.1.0 and 3.11.0-0.5.0, by 2a6f1afe6e
  digest: c365cc44

Refuses.UNUSABLE_REGISTRIES:
  trace:
  - roles/lib_utils/action_plugins/sanity_checks.py has self\.check_for_oreg_password\(
  - roles/lib_utils/action_plugins/sanity_checks.py has self\.check_whitelisted_registries\(
  edges:
  - starts between 3.11.0-0.1.0 and 3.11.0-0.5.0, by 307e3ec039
  digest: 1f23423e

Refuses.HOSTED_MONITORING:
  trace:
  - roles/openshift_sanitize_inventory/tasks/unsupported.yml has deprecated prometheus/grafana install
  edges:
  - starts between 3.11.23-1 and 3.11.24-1, by aec9756a52
  digest: 2542bd85

Refuses.MASTERS_WITHOUT_CLUSTER_HOSTNAME:
  trace:
  - roles/openshift_sanitize_inventory/tasks/main.yml has Ensure openshift_master_cluster_hostname is set
  edges:
  - starts between 3.11.154-2 and 3.11.155-1, by 3323865564
  digest: 747c87fa

Refuses.NAMED_CERTIFICATES_WITHOUT_CA:
  trace:
  - playbooks/init/*.yml has cafile
  edges:
  - starts between 3.11.318-1 and 3.11.319-1, by 27c5bfad07
  digest: b75ddb14

SCALEUP_RUNS_SANITY_CHECKS:
  trace:
  - 'playbooks/init/sanity_checks.yml has action: sanity_checks|sanity_checks:'
  edges:
  - starts between 3.9.0-0.10.0 and 3.9.0-0.11.0, by 5faaf9cd1e
  digest: 5d587d57

Refuses.KURYR_WITH_ANOTHER_PLUGIN:
  trace:
  - roles/lib_utils/action_plugins/sanity_checks.py has \('openshift_use_kuryr'
  edges:
  - starts between 3.10.0-0.1.0 and 3.10.0-0.2.0, by 492112aa1a
  digest: f08185af

Refuses.NSX_WITH_ANOTHER_PLUGIN:
  trace:
  - roles/lib_utils/action_plugins/sanity_checks.py has \('openshift_use_nsx'
  edges:
  - starts between 3.10.47-1 and 3.10.48-1, by b9b8db8a08
  digest: ef7bf21f

Refuses.LONG_HOSTNAME:
  trace:
  - roles/lib_utils/action_plugins/sanity_checks.py has for varname in \('openshift_public_hostname', 'openshift_hostname'
  edges:
  - starts between 3.9.0-0.10.0 and 3.9.0-0.11.0, by 5faaf9cd1e
  - ends between 3.10.53-1 and 3.10.54-1, by 5ce5800906
  - starts between 3.10.183-1 and 3.11.0-0.0.0, which lacks 5ce5800906
  - ends between 3.11.22-1 and 3.11.23-1, by 8d3509838c
  digest: 6748e4b5

Refuses.LONG_NAME_OVERRIDE:
  trace:
  - roles/lib_utils/action_plugins/sanity_checks.py has for varname in \(.*'openshift_kubelet_name_override'
  edges:
  - starts between 3.10.53-1 and 3.10.54-1, by 5ce5800906
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 5ce5800906
  - starts between 3.11.22-1 and 3.11.23-1, by 8d3509838c
  digest: c2961309

Refuses.LOGS_AND_METRICS_ON_NFS:
  trace:
  - roles/lib_utils/action_plugins/sanity_checks.py has ^ +'openshift_logging_storage_kind'
  edges:
  - starts between 3.9.20-1 and 3.9.21-1, by 7780e7ad85
  digest: 938f7a90

Refuses.REGISTRY_ON_NFS:
  trace:
  - roles/lib_utils/action_plugins/sanity_checks.py has ^ +'openshift_hosted_registry_storage_kind'
  edges:
  - starts between 3.9.20-1 and 3.9.21-1, by 7780e7ad85
  - ends between 3.11.0-0.7.0 and 3.11.0-0.8.0, by e81c0260d0
  digest: cf366041

Refuses.PROMETHEUS_ON_NFS:
  trace:
  - roles/lib_utils/action_plugins/sanity_checks.py has ^ +'openshift_prometheus_storage_kind'
  edges:
  - starts between 3.9.20-1 and 3.9.21-1, by 7780e7ad85
  - ends between 3.11.40-1 and 3.11.41-1, by 10146741d3
  digest: 6c47e1ef

READS_LDAP_AND_OPENID_CA_FILES:
  trace:
  - roles/openshift_master_facts/tasks/main.yml has lookup\('file', openshift_master_ldap_ca_file
  - '{playbooks/**/upgrades/**,playbooks/openshift-master/private}/*.yml has openshift_master_facts$'
  edges:
  - starts between 3.2.46-1 and 3.2.47-1, by 66fb5f7e75
  - ends between 3.2.65-1 and 3.3.0-1, which lacks 66fb5f7e75
  - starts between 3.3.57-1 and 3.3.58-1, by ff567d25ea
  - ends between 3.3.149-1 and 3.4.1-1, which lacks ff567d25ea
  - starts between 3.4.33-1 and 3.4.34-1, by 8e0563a8bb
  digest: 455d1363

READS_HTPASSWD_AND_REQUEST_HEADER_CA_FILES:
  trace:
  - roles/openshift_master_facts/tasks/main.yml has lookup\('file', openshift_master_htpasswd_file
  - '{playbooks/**/upgrades/**,playbooks/openshift-master/private}/*.yml has openshift_master_facts$'
  edges:
  - starts between 3.2.46-1 and 3.2.47-1, by 66fb5f7e75
  - ends between 3.2.65-1 and 3.3.0-1, which lacks 66fb5f7e75
  - starts between 3.3.57-1 and 3.3.58-1, by ff567d25ea
  - ends between 3.3.149-1 and 3.4.1-1, which lacks ff567d25ea
  - starts between 3.4.33-1 and 3.4.34-1, by 8e0563a8bb
  - ends between 3.10.0-0.15.0 and 3.10.0-0.16.0, by 01eb0ebed9
  digest: 63670b7a

READS_GITHUB_CA_FILE:
  trace:
  - roles/openshift_master_facts/tasks/main.yml has lookup\('file', openshift_master_github_ca_file
  edges:
  - starts between 3.11.42-1 and 3.11.43-1, by 28fc23df54
  digest: 4466905c

LOGS_IN_WHERE_NO_LOGIN_IS:
  trace:
  - 'playbooks/**/upgrades/pre/verify_upgrade_targets.yml has tasks_from: registry_auth'
  - roles/{docker,container_runtime}/tasks/registry_auth.yml has oreg_auth_credentials_replace
  edges:
  - starts between 3.5.146-1 and 3.5.147-1, by dd726fcbb2
  - ends between 3.5.199-1 and 3.6.0-1, which lacks dd726fcbb2
  - starts between 3.6.173.0.78-1 and 3.6.173.0.81-1, by 1ea87d6551
  - ends between 3.11.0-0.5.0 and 3.11.0-0.6.0, by 27a31a718b
  digest: b51e5dde

Refuses.USER_WITHOUT_PASSWORD:
  trace:
  - 'roles/openshift_node/tasks/registry_auth.yml has - oreg_auth_user is defined\n +register: node_oreg_auth_credentials_create'
  edges:
  - starts between 3.11.0-0.5.0 and 3.11.0-0.6.0, by 27a31a718b
  digest: 78c78c46

Refuses.INCOMPLETE_ADDITIONAL_LOGINS:
  trace:
  - roles/openshift_node/tasks/registry_auth.yml has openshift_additional_registry_credentials
  edges:
  - starts between 3.11.0-0.35.0 and 3.11.1-1, by 7468e4869b
  digest: d5a3b8f2

Refuses.METRICS_WITHOUT_SUBDOMAIN:
  trace:
  - roles/openshift_master_facts/tasks/main.yml has must be set to deploy metrics
  - playbooks/{openshift-master/private/upgrade,**/upgrades/upgrade_control_plane}.yml has - openshift_master_facts
  edges:
  - starts between 3.3.83-1 and 3.3.84-1, by edf45acf21
  - ends between 3.3.149-1 and 3.4.1-1, which lacks edf45acf21
  - starts between 3.4.44-1 and 3.4.53-1, by 16749761a3
  - ends between 3.11.153-2 and 3.11.154-1, by 3232f34d1c
  digest: ca73f2c3

SUBDOMAIN_HAS_A_DEFAULT:
  trace:
  - 'roles/openshift_{facts,master_facts}/defaults/main.yml has ^(osm|openshift_master)_default_subdomain: .*router\.default'
  edges:
  - starts between 3.7.0-0.135.0 and 3.7.0-0.136.0, by b09f52797e
  digest: b41eaec3

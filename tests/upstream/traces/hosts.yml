HEALTH_CHECKS_IN_FULL_UPGRADE_ONLY:
  trace:
  - playbooks/**/upgrades/$release/upgrade.yml has verify_health_checks
  - playbooks/**/upgrades/$release/upgrade_control_plane.yml lacks verify_health_checks
  edges:
  - starts between 3.6.173.0.33-1 and 3.6.173.0.34-1, by 842c5ce197
  - ends between 3.7.0-0.126.6 and 3.7.0-0.127.0, by 81f4748390
  digest: a085a0c6

HEALTH_CHECKS_ON_EVERY_HOST:
  trace:
  - playbooks/**/upgrades/$release/upgrade_control_plane.yml has verify_health_checks
  - 'playbooks/**/upgrades/pre/verify_health_checks.yml has hosts: oo_all_hosts'
  edges:
  - starts between 3.7.0-0.126.6 and 3.7.0-0.127.0, by 81f4748390
  - ends between 3.9.0-0.7.0 and 3.9.0-0.8.0, by e1df3b6ba7
  digest: c07ee6e6

HEALTH_CHECKS_BY_PHASE:
  trace:
  - 'playbooks/**/upgrades/pre/*.yml has hosts: .*l_upgrade_health_check_hosts'
  edges:
  - starts between 3.9.0-0.7.0 and 3.9.0-0.8.0, by e1df3b6ba7
  digest: b431ac8e

HEALTH_CHECKS_ON_SELECTED_NODES:
  trace:
  - 'playbooks/**/upgrades/$release/upgrade_nodes.yml has health_check_hosts: "oo_nodes_to_upgrade'
  edges:
  - starts between 3.11.397-1 and 3.11.398-1, by edebe17fec
  digest: a7af7496

REQUIRES_PATCHED_KERNEL:
  trace:
  - playbooks/init/base_packages.yml has Ensure minimum kernel version
  edges:
  - starts between 3.9.100-1 and 3.9.101-1, by 6ce5c525c0
  - ends between 3.9.103-1 and 3.10.0-0.1.0, which lacks 6ce5c525c0
  - starts between 3.10.171-1 and 3.10.172-1, by 401292e833
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 401292e833
  - starts between 3.11.142-1 and 3.11.143-1, by 2d54066fb1
  digest: 6abea832

MIGRATES_MASTER_SYSCONFIG:
  trace:
  - roles/openshift_control_plane/tasks/**/*.yml has Migrate old master env file
  edges:
  - starts between 3.10.27-2 and 3.10.28-1, by bb4993d8c7
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks bb4993d8c7
  digest: 8af9845b

STATIC_POD_FOLDERS[/etc/origin/master/]:
  trace:
  - roles/lib_utils/action_plugins/master_check_paths_in_config.py has '/etc/origin/master/'
  edges:
  - starts between 3.10.0-0.31.0 and 3.10.0-0.32.0, by c92470aee0
  digest: 07e5a732

STATIC_POD_FOLDERS[/etc/origin/cloudprovider]:
  trace:
  - roles/lib_utils/action_plugins/master_check_paths_in_config.py has '/etc/origin/cloudprovider'
  edges:
  - starts between 3.10.0-0.31.0 and 3.10.0-0.32.0, by c92470aee0
  digest: 2367ed5c

STATIC_POD_FOLDERS[/var/lib/origin]:
  trace:
  - roles/lib_utils/action_plugins/master_check_paths_in_config.py has '/var/lib/origin'
  edges:
  - starts between 3.10.0-0.31.0 and 3.10.0-0.32.0, by c92470aee0
  digest: e1e812dc

STATIC_POD_FOLDERS[/etc/origin/kubelet-plugins]:
  trace:
  - roles/lib_utils/action_plugins/master_check_paths_in_config.py has '/etc/origin/kubelet-plugins'
  edges:
  - starts between 3.10.10-1 and 3.10.11-1, by 53ab9f3b18
  digest: 931b4b08

STATIC_POD_FOLDERS[/usr/libexec/kubernetes/kubelet-plugins]:
  trace:
  - roles/lib_utils/action_plugins/master_check_paths_in_config.py has '/usr/libexec/kubernetes/kubelet-plugins'
  edges:
  - starts between 3.10.10-1 and 3.10.11-1, by cfde3dee62
  digest: 61f11da6

STATIC_POD_FOLDERS[/var/log/origin]:
  trace:
  - roles/lib_utils/action_plugins/master_check_paths_in_config.py has '/var/log/origin'
  edges:
  - starts between 3.10.87-1 and 3.10.88-1, by 4995672c46
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 4995672c46
  - starts between 3.11.54-1 and 3.11.55-1, by de349e4dca
  digest: 8ee3d32c

STATIC_POD_FOLDERS[/dev/null]:
  trace:
  - roles/lib_utils/action_plugins/master_check_paths_in_config.py has '/dev/null'
  edges:
  - starts between 3.11.40-1 and 3.11.41-1, by 02d9a6f8c8
  digest: 0969b4f3

SETTINGS_WITH_ANY_PATH[oauthConfig.identityProviders]:
  trace:
  - roles/lib_utils/action_plugins/master_check_paths_in_config.py has 'oauthConfig', 'identityProviders'
  edges:
  - starts between 3.10.0-0.31.0 and 3.10.0-0.32.0, by c92470aee0
  digest: 5baa63d1

SETTINGS_WITH_ANY_PATH[auditConfig.policyConfiguration]:
  trace:
  - roles/lib_utils/action_plugins/master_check_paths_in_config.py has 'auditConfig', 'policyConfiguration'
  edges:
  - starts between 3.10.105-1 and 3.10.106-1, by 06b9c01ed1
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 06b9c01ed1
  - starts between 3.11.72-1 and 3.11.73-1, by 24fbcb6196
  digest: 1baa1cdf

SETTINGS_WITH_ANY_PATH[kubernetesMasterConfig.apiServerArguments.etcd-servers-overrides]:
  trace:
  - roles/lib_utils/action_plugins/master_check_paths_in_config.py has 'etcd-servers-overrides'
  edges:
  - starts between 3.10.112-1 and 3.10.113-1, by f0ff1c91ab
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks f0ff1c91ab
  - starts between 3.11.83-1 and 3.11.84-1, by f47368ff7c
  digest: 344c8077

MIGRATION_MAY_CRASH_ON_COMMENTS:
  seen: No tag has the bug. It was merged and mended after the tag 3.10.27-2, so only a git checkout that calls itself 3.10.27 can have it.
  edges:
  - starts between 3.10.26-1 and 3.10.27-1, by bb4993d8c7
  - ends between 3.10.27-2 and 3.10.28-1, by e1aa2f7ad9

REWRITES_REGISTRIES_CONF:
  trace:
  - roles/openshift_node/tasks/upgrade.yml has update_registries
  edges:
  - starts between 3.11.145-1 and 3.11.146-1, by 8eb81ec184
  digest: 4dc6bebd

EDITS_NODE_CONFIG:
  trace:
  - playbooks/**/upgrades/$release/node_config_upgrade.yml has modify_yaml
  or:
  - 'roles/openshift_node{_upgrade/tasks/main,/tasks/upgrade,/tasks/upgrade/config_changes}.yml has yedit:\s+src: .*node/node-config\.yaml'
  edges:
  - starts between 3.3.8-1 and 3.3.9-1, by cf84520dc0
  - ends between 3.4.29-1 and 3.4.30-1, by 2e7c6376fe
  - starts between 3.6.6-1 and 3.6.7-1, by daf9d723a7
  - ends between 3.11.0-0.1.0 and 3.11.0-0.5.0, by fda1df13d9
  digest: fa9e1c29

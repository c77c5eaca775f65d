REWRITES_HTPASSWD:
  trace:
  - roles/openshift_control_plane/tasks/upgrade.yml has migrate_idproviders
  edges:
  - starts between 3.10.0-0.28.0 and 3.10.0-0.29.0, by 4871beff2a
  - ends between 3.11.0-0.1.0 and 3.11.0-0.5.0, by 0aca4184fd
  digest: 8ee20245

RENAMES_PROVIDER_CAS:
  trace:
  - roles/openshift_control_plane/tasks/migrate_idproviders.yml has lib_utils_mutate_providers_with_ca
  edges:
  - starts between 3.10.62-1 and 3.10.63-1, by fbfd194553
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks fbfd194553
  digest: 065f4c4f

API_POD_SEES_HOST_CAS:
  trace:
  - 'roles/openshift_control_plane/files/apiserver.yaml has mountPath: /etc/pki'
  edges:
  - starts between 3.10.61-1 and 3.10.62-1, by 28d12ea848
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 28d12ea848
  - starts between 3.11.29-1 and 3.11.30-1, by fc39cf97fd
  digest: 6da5bbf8

CONTROLLERS_POD_SEES_HOST_CAS:
  trace:
  - 'roles/openshift_control_plane/files/controller.yaml has mountPath: /etc/pki'
  edges:
  - starts between 3.10.71-1 and 3.10.72-1, by a8adc490b1
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks a8adc490b1
  - starts between 3.11.41-1 and 3.11.42-1, by 44394b5f95
  digest: 9afe70b3

REWRITES_MASTER_SYSCONFIG:
  trace:
  - '{playbooks/**/upgrades/{upgrade_control_plane,upgrade,v3_1_to_v3_2/upgrade},roles/openshift_master/tasks/upgrade}.yml has systemd_units'
  edges:
  - starts with 3.2.0-1
  - ends between 3.10.0-0.15.0 and 3.10.0-0.16.0, by ddf1aa2f1a
  digest: 1c77d301

READS_SCHEDULER_POLICY:
  trace:
  - roles/openshift_master_facts/tasks/main.yml has Test if scheduler config is readable
  edges:
  - starts between 3.5.8-1 and 3.5.9-1, by 4e9a9d0e3d
  digest: d9eb60c2

UPDATES_POLICY_TO_VOLUME_BINDING:
  trace:
  - roles/*/lookup_plugins/openshift_master_facts_default_predicates.py has CheckVolumeBinding
  edges:
  - starts between 3.9.0-0.51.0 and 3.9.0-0.52.0, by df793e9549
  digest: 593c2836

SETS_DEFAULT_NODE_SELECTOR:
  trace:
  - roles/openshift_{master,control_plane}/tasks/upgrade.yml has defaultNodeSelector
  edges:
  - starts between 3.9.3-1 and 3.9.4-1, by a30173a51a
  digest: 3ae5f8bf

SETS_INTERNAL_REGISTRY:
  trace:
  - roles/openshift_control_plane/tasks/upgrade.yml has internalRegistryHostname
  edges:
  - starts between 3.10.0-0.19.0 and 3.10.0-0.20.0, by 5d5d25bf17
  digest: a039afae

SETS_CLUSTER_SIGNER:
  trace:
  - playbooks/**/upgrades/$release/upgrade_control_plane*.yml has enable_bootstrap\.yml
  edges:
  - starts between 3.10.0-0.19.0 and 3.10.0-0.20.0, by 5d5d25bf17
  - ends between 3.11.0-0.24.0 and 3.11.0-0.25.0, by 7562d3d508
  digest: 6eb3ac16

SETS_RECYCLER_POD:
  trace:
  - roles/openshift_control_plane/tasks/upgrade.yml has pv-recycler-pod-template
  edges:
  - starts between 3.11.1-1 and 3.11.2-1, by 77684849b6
  digest: b94d0552

RESETS_IMAGE_FORMAT:
  trace:
  - roles/openshift_control_plane/tasks/upgrade.yml has openshift_facts_registry_url
  edges:
  - starts between 3.11.154-1 and 3.11.154-2, by b107c2ef25
  digest: c808bfef

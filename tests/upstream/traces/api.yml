CONTROL_PLANE_USES_DEFAULT_KUBECONFIG:
  trace:
  - playbooks/**/upgrades/{upgrade,upgrade_control_plane,v3_1_to_v3_2/*}.yml has ^(?!.*--config).*_binary ?\}\}.* (drain|--evacuate|reconcile-sccs|\S+evacuate_or_drain)\b.*$(?!\n.*--config)
  edges:
  - starts with 3.2.0-1
  - ends between 3.4.115-1 and 3.4.116-1, by c9fea543f1
  - starts between 3.4.173-1 and 3.5.0-1, which lacks c9fea543f1
  - ends between 3.5.98-1 and 3.5.99-1, by 636bbde2d6
  - starts between 3.5.199-1 and 3.6.0-1, which lacks 636bbde2d6
  - ends between 3.6.144-1 and 3.6.148-1, by bc97ca2b93
  digest: 84e8432b

NODE_PHASE_USES_DEFAULT_KUBECONFIG:
  trace:
  - playbooks/**/upgrades/{upgrade,upgrade_nodes,v3_1_to_v3_2/*}.yml has ^(?!.*--config).*_binary ?\}\}.* (drain|--evacuate|--drain|\S+evacuate_or_drain)\b.*$(?!\n.*--config)
  edges:
  - starts with 3.2.0-1
  - ends between 3.5.100-1 and 3.5.101-1, by 886a9045ac
  - starts between 3.5.199-1 and 3.6.0-1, which lacks 886a9045ac
  - ends between 3.6.152.0-1 and 3.6.152.1-1, by 88f8af8480
  - starts between 3.6.152.1-1 and 3.6.153-1, which lacks 88f8af8480
  - ends between 3.6.167-1 and 3.6.168-1, by 88f8af8480
  digest: 8598e714

DRAIN_HAS_TIMEOUT:
  trace:
  - playbooks/**/upgrades/upgrade_nodes.yml has openshift_upgrade_nodes_drain_timeout
  edges:
  - starts between 3.6.173.0.119-1 and 3.6.173.0.120-1, by 1be2f79b67
  - ends between 3.6.173.0.164-1 and 3.7.0-0.100.0, which lacks 1be2f79b67
  - starts between 3.7.48-1 and 3.7.49-1, by ba74ec43b9
  digest: 0399534c

WAITS_FOR_EVERY_SYNC_POD:
  trace:
  - roles/openshift_node_group/tasks/sync.yml has Wait for the sync daemonset
  - 'playbooks/**/upgrades/$release/upgrade_control_plane*.yml lacks skip_sync_annotations_check: [Tt]rue'
  edges:
  - starts between 3.10.41-1 and 3.10.42-1, by 7bc1648157
  - ends between 3.10.51-1 and 3.10.52-1, by 8b133ce9f3
  - starts between 3.11.0-0.21.0 and 3.11.0-0.22.0, by 9894aea3b8
  digest: 3fa9eaad

USES_NODE_GROUP_CONFIG_MAPS:
  trace:
  - roles/openshift_node_group/files/sync.yaml has configmaps/
  edges:
  - starts between 3.10.0-0.19.0 and 3.10.0-0.20.0, by 5d5d25bf17
  digest: 4311c27a

REQUIRES_EVERY_NODE_GROUP:
  trace:
  - playbooks/**/upgrades/init.yml has check_for_configs?\.yml
  edges:
  - starts between 3.10.0-0.64.0 and 3.10.0-0.65.0, by 1c78548e28
  - ends between 3.11.0-0.29.0 and 3.11.0-0.30.0, by bba952ae01
  - starts between 3.11.0-0.35.0 and 3.11.1-1, which lacks bba952ae01
  - ends between 3.11.1-1 and 3.11.2-1, by 1293212f50
  digest: 6d3ea0cc

WAITS_FOR_METRICS_AND_CATALOG:
  trace:
  - roles/openshift_control_plane/tasks/*.yml has apiservices?/v1beta1\.metrics|/apis/metrics\.k8s\.io
  edges:
  - starts between 3.10.62-1 and 3.10.63-1, by c018682cc8
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks c018682cc8
  - starts between 3.11.1-1 and 3.11.2-1, by 54e090b6f3
  digest: 6aa0dd80

REFUSES_PET_SETS:
  trace:
  - playbooks/**/upgrades/$release/validator.yml has (?i)petsets
  edges:
  - starts between 3.5.25-1 and 3.5.26-1, by f77dc78249
  - ends between 3.5.199-1 and 3.6.0-1, which lacks f77dc78249
  - starts between 3.6.0-1 and 3.6.1-1, by f77dc78249
  - ends between 3.6.10-1 and 3.6.11-1, by 94bcc154b8
  digest: 3664f251

REJECTS_CHANGED_SCCS:
  trace:
  - playbooks/**/upgrades/$release/upgrade_control_plane*.yml has openshift_reconcile_sccs_reject_change \| default\(true
  edges:
  - starts between 3.10.28-1 and 3.10.29-1, by 8201a37008
  digest: 96b2edd7

CHECKS_GLUSTERFS:
  trace:
  - playbooks/**/upgrades/**/*.yml has (check_)?cluster_health\.yml
  edges:
  - starts between 3.9.41-1 and 3.9.42-1, by 81e31f7246
  - ends between 3.9.103-1 and 3.10.0-0.1.0, which lacks 81e31f7246
  - starts between 3.10.27-1 and 3.10.27-2, by 12a63c265e
  digest: 844e2513

MASTERS_MAY_BE_CORDONED:
  note: From 3.10 a master runs the control plane as pods of its node.
  trace:
  - 'playbooks/openshift-master/private/upgrade.yml lacks name: openshift_control_plane'
  edges:
  - starts with 3.2.0-1
  - ends between 3.10.0-0.15.0 and 3.10.0-0.16.0, by ddf1aa2f1a
  digest: af3fa5b8

UNCORDONS_EVERY_NODE:
  trace:
  - 'playbooks/**/upgrades/upgrade_nodes.yml has name: openshift_manage_node'
  edges:
  - starts between 3.9.0-0.24.0 and 3.9.0-0.25.0, by f83c418213
  digest: 5c200058

COUNTS_AVAILABLE_REPLICAS:
  seen: openshift/origin#6233 gave a DeploymentConfig's status its counts of pods in June 2016, between the releases 1.2 and 1.3.
  edges:
  - starts between 3.2.65-1 and 3.3.0-1, by openshift/origin#6233

HAS_AGGREGATED_APIS:
  note: The installer sets the aggregator up on every master.
  trace:
  - '{playbooks/{common/openshift-master,openshift-master/private}/config.yml,roles/openshift_control_plane/templates/master.yaml*} has wire_aggregator|^aggregatorConfig'
  edges:
  - starts between 3.7.0-0.133.0 and 3.7.0-0.134.0, by c096aff90d
  digest: 4662538a

DRAIN_HONOURS_BUDGETS:
  seen: The tag v2.0.0 of kubernetes/client-go (Kubernetes 1.5, OpenShift 3.5) has policy/v1beta1 budgets, and v1.5.1 (Kubernetes 1.4) has none. Drain evicts since kubernetes/kubernetes#35483. So the upgrade to 3.6 is the first that starts from a cluster with such budgets.
  edges:
  - starts between 3.5.199-1 and 3.6.0-1, by Kubernetes 1.5

RECONCILES_CLUSTER_ROLES:
  note: The task skips 3.7, whose masters reconcile the roles themselves when they start.
  trace:
  - playbooks/**/upgrades/upgrade{,_control_plane}.yml has reconcile-cluster-roles
  - 'playbooks/**/upgrades/$release/*.yml lacks upgrade_target: .3\.(9|1\d)'
  or:
  - playbooks/**/upgrades/v3_1_to_v3_2/upgrade.yml has reconcile-cluster-roles
  edges:
  - starts with 3.2.0-1
  - ends between 3.7.129-1 and 3.9.0-0.1.0, by 2c65e694ba
  digest: 1a70b470

STARTS_FROM_RBAC:
  note: The upgrade to 3.7 is the one that migrates to RBAC.
  trace:
  - 'playbooks/**/upgrades/$release/*.yml has upgrade_target: .3\.(9|1\d)'
  - playbooks/**/upgrades/v3_7/validator.yml has migrate authorization
  or:
  - 'playbooks/**/upgrades/$release/*.yml has upgrade_target: .3\.1\d'
  edges:
  - starts between 3.7.129-1 and 3.9.0-0.1.0, by 2c65e694ba
  digest: 58a8fdb8

GLUSTERFS_CHECK_ON_MASTERS:
  trace:
  - playbooks/**/upgrades/$release/upgrade_control_plane*.yml has cluster_health\.yml
  edges:
  - starts between 3.10.27-1 and 3.10.27-2, by 12a63c265e
  digest: b78f22c2

GLUSTERFS_CHECK_LACKS_CLIENT:
  trace:
  - 'roles/openshift_storage_glusterfs/tasks/{check_,}cluster_health.yml has oc_bin: "\{\{ first_master_client_binary'
  - playbooks/**/upgrades/upgrade_nodes.yml has cluster_health\.yml
  edges:
  - starts between 3.9.41-1 and 3.9.42-1, by 81e31f7246
  - ends between 3.9.47-1 and 3.9.48-1, by 077c801606
  - starts between 3.10.27-1 and 3.10.27-2, by 12a63c265e
  - ends between 3.10.43-1 and 3.10.44-1, by 1df00c4897
  digest: a76489fa

VALIDATES_OBJECTS:
  trace:
  - 'playbooks/**/upgrades/$release/validator.yml has oc_objectvalidator:'
  edges:
  - starts between 3.5.25-1 and 3.5.26-1, by 7556fa3093
  - ends between 3.5.199-1 and 3.6.0-1, which lacks 7556fa3093
  - starts between 3.6.0-1 and 3.6.1-1, by 7556fa3093
  - ends between 3.6.10-1 and 3.6.11-1, by 94bcc154b8
  - starts between 3.6.68-1 and 3.6.69-1, by ac63e2f684
  - ends between 3.6.69-1 and 3.6.78-1, which lacks ac63e2f684
  - starts between 3.6.79-1 and 3.6.80-1, by ac63e2f684
  - ends between 3.7.129-1 and 3.9.0-0.1.0, by 284e4158b2
  digest: 644023fb

RESERVES_KUBERNETES_NAMES:
  trace:
  - roles/lib_openshift/library/oc_objectvalidator.py has name == 'kubernetes'
  edges:
  - starts between 3.5.70-1 and 3.5.71-1, by 9843db8b69
  - ends between 3.5.199-1 and 3.6.0-1, which lacks 9843db8b69
  - starts between 3.6.65.3-1 and 3.6.65.4-1, by a6d22d9c71
  - ends between 3.6.65.5-stage and 3.6.66-1, which lacks a6d22d9c71
  - starts between 3.6.67-1 and 3.6.68-1, by a6d22d9c71
  digest: d960dbf5

MIGRATES_STORAGE:
  trace:
  - playbooks/{**/upgrades/upgrade_control_plane,openshift-master/private/upgrade}.yml has migrate storage
  edges:
  - starts between 3.6.116-1 and 3.6.117-1, by ff1d1ee8d6
  digest: 7ac54b33

EDITS_LISTED_ROUTERS:
  trace:
  - 'roles/openshift_hosted/tasks/upgrade_routers.yml has with_items: "\{\{ openshift_hosted_routers'
  edges:
  - starts between 3.9.40-1 and 3.9.41-1, by e292bae176
  - ends between 3.9.103-1 and 3.10.0-0.1.0, which lacks e292bae176
  - starts between 3.10.6-1 and 3.10.7-1, by 35c06f649c
  digest: 0a0b080b

EDITS_UNMANAGED_ROUTERS:
  trace:
  - 'roles/openshift_hosted/tasks/upgrade_routers.yml has with_items: "\{\{ openshift_hosted_routers'
  - playbooks/openshift-hosted/private/upgrade.yml lacks openshift_hosted_manage_router
  edges:
  - starts between 3.9.40-1 and 3.9.41-1, by e292bae176
  - ends between 3.9.44-1 and 3.9.45-1, by dac0b79d0e
  digest: b7baa0c6

POLLS_HOSTED_PODS:
  trace:
  - playbooks/openshift-hosted/private/upgrade_poll_and_check_certs.yml has wait_for_pods
  edges:
  - starts between 3.9.3-1 and 3.9.4-1, by f87803c612
  digest: 15007ed1

POLLS_HOSTED_PODS_BY_DEFAULT:
  trace:
  - 'roles/openshift_hosted/defaults/main.yml has ^openshift_hosted_router_wait: "\{\{ not'
  edges:
  - starts between 3.7.0-0.123.0 and 3.7.0-0.124.0, by 3b3f160130
  - ends between 3.10.0-0.15.0 and 3.10.0-0.16.0, by ddf1aa2f1a
  digest: d96cd02d

UPGRADES_COMPONENTS:
  trace:
  - 'playbooks/**/upgrades/post_control_plane.yml has role: openshift_web_console|web-console'
  edges:
  - starts between 3.9.0-0.19.0 and 3.9.0-0.20.0, by f886b4079f
  digest: e4f262f7

INSTALLS_ADMIN_CONSOLE:
  trace:
  - 'playbooks/**/upgrades/post_control_plane.yml has role: openshift_console'
  edges:
  - starts between 3.11.0-0.1.0 and 3.11.0-0.5.0, by a4279261af
  digest: 90c70ab8

INSTALLS_MONITORING:
  trace:
  - playbooks/**/upgrades/upgrade_components.yml has monitoring_operator_install \| default\([Tt]rue
  edges:
  - starts between 3.11.0-0.24.0 and 3.11.0-0.25.0, by 64f19cf21c
  digest: '81931369'

INSTALLS_METRICS_SERVER:
  trace:
  - playbooks/**/upgrades/{$release/upgrade_control_plane*,upgrade_components}.yml has metrics.server
  edges:
  - starts between 3.11.0-0.1.0 and 3.11.0-0.5.0, by a988b3ce01
  digest: ba17da22

STARTS_FROM_NODE_GROUPS:
  note: Every cluster at 3.10 has node groups.
  trace:
  - 'playbooks/**/upgrades/$release/upgrade_control_plane*.yml has upgrade_min: .3\.10'
  edges:
  - starts between 3.11.0-0.0.0 and 3.11.0-0.1.0, by a5dd4b4861
  digest: a3051724

EDITS_SDN_DAEMON_SETS:
  trace:
  - playbooks/**/upgrades/$release/*.yml has update_daemonsets
  edges:
  - starts between 3.10.105-1 and 3.10.106-1, by d6829f213d
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks d6829f213d
  - starts between 3.11.75-1 and 3.11.76-1, by d0e38807a7
  digest: d4696aee

WAITS_FOR_EVERY_SYNC_ANNOTATION:
  trace:
  - roles/openshift_manage_node/tasks/config.yml has Wait for sync DS to set annotations on all nodes
  - 'playbooks/**/upgrades/upgrade_nodes.yml lacks skip_sync_annotations_check: [Tt]rue'
  edges:
  - starts between 3.11.3-1 and 3.11.4-1, by 72e1392a4d
  digest: 5cf1324f

EDITS_REGISTRY:
  trace:
  - 'playbooks/**/upgrades/$release/upgrade_control_plane*.yml has tasks_from: (migrate_default_registry_var|remove_legacy_env_variables)'
  edges:
  - starts between 3.9.0-0.51.0 and 3.9.0-0.52.0, by 4f4f722714
  - ends between 3.11.8-1 and 3.11.9-1, by 19ee9fc153
  digest: f9189cef

EDITS_UNMANAGED_REGISTRY:
  trace:
  - 'playbooks/**/upgrades/$release/upgrade_control_plane*.yml has tasks_from: (migrate_default_registry_var|remove_legacy_env_variables)\S*$(?!\n +when: openshift_hosted_manage_registry)'
  edges:
  - starts between 3.9.0-0.51.0 and 3.9.0-0.52.0, by 4f4f722714
  - ends between 3.9.29-1 and 3.9.30-1, by 833f980694
  digest: c7bf0a26

MIGRATION_REFUSES_CLIENTLESS_AUTHORIZATIONS:
  seen: openshift/origin#15007 reports it of the upgrade to 3.6. No report of a later upgrade was found.
  edges:
  - starts between 3.5.199-1 and 3.6.0-1, by openshift/origin#15007
  - ends between 3.6.173.0.164-1 and 3.7.0-0.100.0, by openshift/origin#15007

MIGRATION_REFUSES_ORPHANS:
  seen: openshift/origin#15007 reports it of the upgrade to 3.6. The edges of 3.9 and 3.10 are inferred, and no tag of origin was read for them.
  edges:
  - starts between 3.5.199-1 and 3.6.0-1, by openshift/origin#15007
  - ends between 3.6.173.0.164-1 and 3.7.0-0.100.0, inferred
  - starts between 3.7.129-1 and 3.9.0-0.1.0, inferred
  - ends between 3.10.183-1 and 3.11.0-0.0.0, inferred

MIGRATION_REFUSES_A_PORT_TWICE:
  seen: 'openshift/openshift-docs#8767 and #8781 say that 3.9 tightened the validation of Services, which storage migration then meets.'
  edges:
  - starts between 3.7.129-1 and 3.9.0-0.1.0, by openshift/openshift-docs#8781

MIGRATION_MEETS_WEBHOOKS:
  seen: The probe reads admissionregistration.k8s.io/v1beta1, which came with Kubernetes 1.9 (OpenShift 3.9). So the upgrade to 3.10 is the first that starts from a cluster with such webhooks.
  edges:
  - starts between 3.9.103-1 and 3.10.0-0.1.0, by Kubernetes 1.9

REPLACES_REGISTRY_CERTIFICATE:
  trace:
  - playbooks/{**/upgrades/post_control_plane,openshift-hosted/private/upgrade*}.yml has s_client .*docker-registry\.default\.svc
  edges:
  - starts between 3.9.0-0.35.0 and 3.9.0-0.36.0, by 8e0b7761a1
  digest: 9c364e3c

CERTIFICATE_TEST_READS_TEXT_AS_SWITCH:
  trace:
  - playbooks/openshift-hosted/private/upgrade_poll_and_check_certs.yml has openshift_hosted_manage_registry \| default\(True\) \| bool
  edges:
  - starts between 3.10.0-0.69.0 and 3.10.1-1, by ac2f6eaf70
  digest: 58fb97aa

READS_REGISTRY_ROUTE:
  trace:
  - playbooks/openshift-hosted/private/redeploy-registry-certificates.yml has docker_registry_current_route\.\w*results\[0\]\.spec
  edges:
  - starts between 3.11.127-1 and 3.11.128-1, by 879763600f
  digest: 6af57bdb

MAKES_CATALOG_GLOBAL_BY_INVENTORY:
  trace:
  - playbooks/common/openshift-cluster/upgrades/upgrade_components.yml has openshift_service_catalog
  - roles/openshift_service_catalog/tasks/install.yml has os_sdn_network_plugin_name == 'redhat/openshift-ovs-multitenant'
  edges:
  - starts between 3.9.0-0.53.0 and 3.9.1-1, by 24a62e56ba
  digest: 3c688c2b

MAKES_MONITORING_GLOBAL_BY_INVENTORY:
  trace:
  - playbooks/common/openshift-cluster/upgrades/upgrade_components.yml has openshift-monitoring/
  - roles/openshift_cluster_monitoring_operator/tasks/install.yaml has os_sdn_network_plugin_name == 'redhat/openshift-ovs-multitenant'
  edges:
  - starts between 3.10.0-0.69.0 and 3.10.1-1, by e5b6f81ff0
  digest: fcba87c6

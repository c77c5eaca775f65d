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
  edges:
  - starts between 3.10.41-1 and 3.10.42-1, by 7bc1648157
  digest: 0721ce1d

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

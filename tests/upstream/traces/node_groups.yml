HAS_CRIO_NODE_GROUPS:
  trace:
  - 'roles/openshift_facts/defaults/main.yml has name: node-config-master-crio'
  edges:
  - starts between 3.10.49-1 and 3.10.50-1, by 56140b1cc4
  digest: ad7905e9

GIVES_NODES_THEIR_GROUP:
  trace:
  - roles/openshift_node/tasks/upgrade/config_changes.yml has bootstrap_changes
  edges:
  - starts between 3.10.0-0.19.0 and 3.10.0-0.20.0, by 5d5d25bf17
  - ends between 3.11.0-0.1.0 and 3.11.0-0.5.0, by fda1df13d9
  digest: 70bd3d79

APPLIES_NODE_GROUP_EDITS:
  trace:
  - playbooks/**/upgrades/$release/upgrade_control_plane*.yml has enable_bootstrap_config
  edges:
  - starts between 3.10.0-0.19.0 and 3.10.0-0.20.0, by 5d5d25bf17
  - ends between 3.11.0-0.24.0 and 3.11.0-0.25.0, by 7562d3d508
  digest: d235b6da

RESTARTS_SYNC_PODS:
  trace:
  - 'playbooks/openshift-master/private/upgrade.yml has tasks_from: sync'
  edges:
  - starts between 3.11.0-0.26.0 and 3.11.0-0.27.0, by e3416b9faf
  digest: 15d1dd80

TEMPLATE_HAS_CRIO_ARGUMENTS:
  trace:
  - roles/openshift_node_group/templates/node-config.yaml.j2 has container-runtime-endpoint
  edges:
  - starts between 3.10.0-0.14.0 and 3.10.0-0.15.0, by 0ba7d01c3b
  - ends between 3.10.79-1 and 3.10.80-1, by 5c76f2fae3
  - starts between 3.10.183-1 and 3.11.0-0.0.0, which lacks 5c76f2fae3
  - ends between 3.11.44-1 and 3.11.45-1, by 63e84e757e
  digest: b8aef909

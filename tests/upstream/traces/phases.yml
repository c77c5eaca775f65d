READS_NEW_DEPLOYMENT_TYPE_NAME:
  trace:
  - '{roles/openshift_sanitize_inventory/tasks,playbooks/init}/*.yml has openshift_deployment_type (\| default\(deployment_type|is undefined)'
  edges:
  - starts between 3.6.12-1 and 3.6.13-1, by f5827111a7
  digest: 49430c3a

NODE_PHASE_UPGRADES_MASTERS:
  trace:
  - 'playbooks/**/upgrades/upgrade_nodes.yml lacks (?i)name: (drain|evacuate).*\n +hosts: oo_nodes_to_upgrade:!oo_masters'
  edges:
  - starts with 3.2.0-1
  - ends between 3.5.3-1 and 3.5.4-1, by 0677e44c6e
  digest: 0046d804

CONTROL_PLANE_UPGRADES_SELECTED_MASTER_NODES:
  trace:
  - playbooks/{**/upgrades/upgrade_control_plane,openshift-master/private/upgrade}.yml has masters_to_config:&oo_nodes_to_upgrade(?s:.*)Node for Kubelet upgrade
  edges:
  - starts between 3.5.3-1 and 3.5.4-1, by 0677e44c6e
  - ends between 3.10.0-0.19.0 and 3.10.0-0.20.0, by 5d5d25bf17
  digest: d0f9124a

MASTERS_ARE_STATIC_PODS:
  trace:
  - 'playbooks/openshift-master/private/upgrade.yml has name: openshift_control_plane'
  edges:
  - starts between 3.10.0-0.15.0 and 3.10.0-0.16.0, by ddf1aa2f1a
  digest: 3434b26d

CONTROL_PLANE_CHECKS_EVERY_NODE:
  trace:
  - 'playbooks/**/upgrades/$release/upgrade_control_plane*.yml has l_init_fact_hosts: .*oo_nodes_to_config|import_playbook: \S*init/main\.yml'
  edges:
  - starts between 3.10.1-1 and 3.10.2-1, by 46905aa489
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 46905aa489
  - starts between 3.11.1-1 and 3.11.2-1, by b6e0e1e730
  digest: 1a589313

EVERY_SERVER_MUST_ANSWER:
  note: Until that play came, the one that gathers facts was fatal for any host.
  trace:
  - playbooks/{init,common/openshift-cluster}/*_facts.yml has Ensure that all non-node hosts are accessible
  or:
  - 'playbooks/common/openshift-cluster/initialize_facts.yml has hosts: oo_all_hosts\n +any_errors_fatal: true'
  - playbooks/**/upgrades/{init,pre,$release/*}.yml has initialize_facts\.yml
  edges:
  - starts between 3.2.11-1 and 3.2.12-1, by 7f04025263
  - ends between 3.2.65-1 and 3.3.0-1, which lacks 7f04025263
  - starts between 3.3.1-1 and 3.3.2-1, by 7f04025263
  digest: 45cf7865

CONTROL_PLANE_READS_LABEL:
  trace:
  - playbooks/**/upgrades/{init.yml,pre/config.yml,$release/upgrade_control_plane*.yml} has initialize_nodes_to_upgrade\.yml
  edges:
  - starts between 3.5.8-1 and 3.5.9-1, by b8b4a4e983
  - ends between 3.11.397-1 and 3.11.398-1, by edebe17fec
  digest: 81ea63da

UNUSED_LABEL_ABORTS:
  trace:
  - playbooks/**/upgrades/*.yml has label was specified but no nodes matched"
  edges:
  - starts between 3.4.104-1 and 3.4.105-1, by c22186783d
  - ends between 3.4.173-1 and 3.5.0-1, which lacks c22186783d
  - starts between 3.5.84-1 and 3.5.85-1, by b4711a169b
  - ends between 3.5.199-1 and 3.6.0-1, which lacks b4711a169b
  - starts between 3.6.122-1 and 3.6.123-1, by bf9756228f
  digest: 5828a809

UNMAPPED_LABEL_ABORTS:
  trace:
  - playbooks/**/upgrades/initialize_nodes_to_upgrade.yml has no nodes matched after filtering
  edges:
  - starts between 3.11.317-1 and 3.11.318-1, by b8a01fefa2
  digest: 950025b8

LABEL_MAPS_BY_NODENAME:
  trace:
  - playbooks/**/upgrades/initialize_nodes_to_upgrade.yml has hostvars\[item\]\.openshift\.node\.nodename
  edges:
  - starts between 3.10.86-1 and 3.10.87-1, by 37e9ce8de0
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 37e9ce8de0
  - starts between 3.11.54-1 and 3.11.55-1, by f7bd49c1b4
  - ends between 3.11.318-1 and 3.11.319-1, by fe3ff44cc3
  digest: 2427d3ed

LABEL_MAPS_BY_KUBELET_NAME:
  trace:
  - playbooks/**/upgrades/initialize_nodes_to_upgrade.yml has hostvars\[item\]\.l_kubelet_node_name
  edges:
  - starts between 3.11.318-1 and 3.11.319-1, by fe3ff44cc3
  digest: 5fe61b35

MASTER_STEP_RESTARTS_NODE:
  trace:
  - playbooks/**/upgrades/rpm_upgrade.yml has -node"? state=restarted(?!\n +when)
  edges:
  - starts between 3.2.18-1 and 3.2.19-1, by 31707737a5
  - ends between 3.2.65-1 and 3.3.0-1, which lacks 31707737a5
  - starts between 3.3.8-1 and 3.3.9-1, by 31707737a5
  - ends between 3.3.34-1 and 3.3.35-1, by 245fef1657
  - starts between 3.3.149-1 and 3.4.1-1, which lacks 245fef1657
  - ends between 3.4.7-1 and 3.4.8-1, by 245fef1657
  digest: 3f341c15

LABELS_MASTER_NODES:
  trace:
  - 'playbooks/{**/upgrades/{upgrade_control_plane,$release/label_nodes},openshift-master/private/upgrade}.yml has name: openshift_manage_node'
  edges:
  - starts between 3.9.0-0.24.0 and 3.9.0-0.25.0, by f83c418213
  digest: d8e6da5d

CONTAINERIZED_BY_VARIABLE:
  trace:
  - '{playbooks/{init,common/openshift-cluster},roles/openshift_facts/tasks}/*.yml has \bcontainerized \| default'
  - roles/openshift_node/tasks/**/*.yml has is_containerized
  edges:
  - starts with 3.2.0-1
  - ends between 3.10.0-0.39.0 and 3.10.0-0.40.0, by 0781eedf90
  digest: 37ad8d49

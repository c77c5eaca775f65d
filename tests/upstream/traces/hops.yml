HAS_TWO_PHASES:
  trace:
  - playbooks/byo/openshift-cluster/upgrades/$release/upgrade_nodes.yml has .
  edges:
  - starts between 3.3.29-1 and 3.3.30-1, by 0cb9633751
  - ends between 3.3.149-1 and 3.4.1-1, which lacks 0cb9633751
  - starts between 3.4.2-1 and 3.4.3-1, by 0cb9633751
  digest: c44fdecb

NEEDS_FAST_DATAPATH:
  trace:
  - roles/{rhel_subscribe,openshift_repos}/tasks/*.yml has rhel-7-fast-datapath-rpms
  edges:
  - starts between 3.6.37-1 and 3.6.38-1, by 53d9cf3e90
  - ends between 3.10.27-2 and 3.10.28-1, by 3e5ea6b5ec
  digest: e74f840f

MOVES_EMBEDDED_ETCD:
  trace:
  - playbooks/byo/openshift-etcd/embedded2external.yml has .
  edges:
  - starts between 3.7.0-0.148.0 and 3.7.0-0.149.0, by 43b7dcd79d
  - ends between 3.7.129-1 and 3.9.0-0.1.0, by 79939ca092
  digest: 94757b3a

MIGRATES_ETCD_DATA:
  trace:
  - playbooks/byo/openshift-etcd/migrate.yml has .
  edges:
  - starts between 3.6.116-1 and 3.6.117-1, by 0fc47e5030
  - ends between 3.7.129-1 and 3.9.0-0.1.0, by 79939ca092
  digest: 4748415c

HAS_NODE_GROUP_PLAYBOOK:
  trace:
  - playbooks/openshift-master/openshift_node_group.yml has .
  edges:
  - starts between 3.10.0-0.64.0 and 3.10.0-0.65.0, by a9b8a96856
  digest: 4ab5e0f6

REMOVES_ASSET_CONFIG:
  trace:
  - playbooks/common/openshift-cluster/upgrades/$release/upgrade_control_plane.yml has remove_old_asset_config
  edges:
  - starts between 3.9.0-0.25.0 and 3.9.0-0.26.0, by ef6d01b6c0
  - ends between 3.11.1-1 and 3.11.2-1, by b6e0e1e730
  digest: b9da32d3

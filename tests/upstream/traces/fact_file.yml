TAKES_ETCD_LAYOUT_FROM_CACHE:
  trace:
  - playbooks/common/**/*.yml has openshift\.master\.embedded_etcd
  - 'playbooks/**/upgrades/**/*.yml lacks embedded_etcd: .*groups\.oo_etcd_to_config'
  edges:
  - starts with 3.2.0-1
  - ends between 3.2.42-1 and 3.2.43-1, by c885e14963
  - starts between 3.2.65-1 and 3.3.0-1, which lacks c885e14963
  - ends between 3.3.47-1 and 3.3.48-1, by 436403f2fd
  - starts between 3.3.149-1 and 3.4.1-1, which lacks 436403f2fd
  - ends between 3.4.18-1 and 3.4.19-1, by 6396343e2b
  digest: ee7b74ef

NEEDS_AN_ETCD_GROUP:
  trace:
  - 'playbooks/**/upgrades/**/*.yml has embedded_etcd: .*groups\.oo_etcd_to_config \| length'
  edges:
  - starts between 3.2.42-1 and 3.2.43-1, by c885e14963
  - ends between 3.2.53-1 and 3.2.54-1, by 7da760445e
  - starts between 3.3.47-1 and 3.3.48-1, by 436403f2fd
  - ends between 3.3.48-1 and 3.3.49-1, by d2875d4315
  - starts between 3.4.18-1 and 3.4.19-1, by 6396343e2b
  - ends between 3.4.20-1 and 3.4.21-1, by f32f56f4d1
  digest: d55f9db6

BACKUP_READS_ETCD_FACT:
  trace:
  - '{playbooks/**/upgrades,roles/etcd_{upgrade,common}}/**/*.yml has openshift\.etcd\.etcd_data_dir'
  edges:
  - starts with 3.2.0-1
  - ends between 3.6.68-1 and 3.6.69-1, by 4fcbe72aea
  - starts between 3.6.69-1 and 3.6.78-1, which lacks 4fcbe72aea
  - ends between 3.6.79-1 and 3.6.80-1, by 4fcbe72aea
  digest: 9372c29b

NEEDS_CACHED_DEBUG_LEVEL:
  trace:
  - roles/openshift_master/templates/**/*.j2 has openshift\.master\.debug_level \}\}
  - 'playbooks/**/upgrades/**/*.yml lacks debug_level: .*openshift_master_debug_level'
  edges:
  - starts with 3.2.0-1
  - ends between 3.2.42-1 and 3.2.43-1, by c885e14963
  - starts between 3.2.65-1 and 3.3.0-1, which lacks c885e14963
  - ends between 3.3.49-1 and 3.3.50-1, by 3c653b31ce
  - starts between 3.3.149-1 and 3.4.1-1, which lacks 3c653b31ce
  - ends between 3.4.23-1 and 3.4.24-1, by 0c7e3f3a00
  digest: ec8c4a40

WRITES_SYSCONFIG_FROM_CACHE:
  trace:
  - '{playbooks/**/upgrades/**,playbooks/openshift-master/private}/*.yml lacks openshift_master_facts$'
  edges:
  - starts with 3.2.0-1
  - ends between 3.2.46-1 and 3.2.47-1, by 66fb5f7e75
  - starts between 3.2.65-1 and 3.3.0-1, which lacks 66fb5f7e75
  - ends between 3.3.57-1 and 3.3.58-1, by ff567d25ea
  - starts between 3.3.149-1 and 3.4.1-1, which lacks ff567d25ea
  - ends between 3.4.33-1 and 3.4.34-1, by 8e0563a8bb
  digest: 1e21f307

READS_MASTER_FACTS:
  trace:
  - roles/openshift_facts/library/openshift_facts.py has def validate_local_facts(?s:.*)session_auth_secrets
  edges:
  - starts with 3.2.0-1
  - ends between 3.10.0-0.15.0 and 3.10.0-0.16.0, by 581591970b
  digest: a9088812

READS_LEGACY_FACT_FILE:
  trace:
  - roles/openshift_facts/library/openshift_facts.py has ini_facts\.read
  edges:
  - starts with 3.2.0-1
  - ends between 3.10.0-0.16.0 and 3.10.0-0.18.0, by cccc48a975
  digest: 44b88c36

PROTECTS_CACHED_HA:
  trace:
  - roles/openshift_facts/library/openshift_facts.py has received a different value for openshift\.master\.ha
  edges:
  - starts with 3.2.0-1
  - ends between 3.7.129-1 and 3.9.0-0.1.0, by 64d46c5728
  digest: ac0b02b4

READS_CACHED_NODE_SETTINGS:
  trace:
  - roles/openshift_node*/{tasks,templates}/* has openshift\.node\.debug_level
  edges:
  - starts with 3.2.0-1
  - ends between 3.7.0-0.148.0 and 3.7.0-0.149.0, by bb1d5f4525
  digest: 92b9dcdb

READS_CACHED_DATA_DIR:
  trace:
  - roles/openshift_node*/templates/* has openshift\.common\.data_dir
  edges:
  - starts with 3.2.0-1
  - ends between 3.7.0-0.125.0 and 3.7.0-0.125.1, by 8bf97723ce
  digest: e52d1e20

POLLS_CACHED_CLUSTER_HOSTNAME:
  trace:
  - roles/{openshift_node_group/tasks/sync,openshift_control_plane/tasks/verify_api_server}.yml has openshift\.master\.api_url
  or:
  - playbooks/openshift-master/private/upgrade.yml has api_url \}\}/healthz(?s:.*)- openshift_master_facts
  edges:
  - starts between 3.10.0-0.22.0 and 3.10.0-0.23.0, by 3b48dca22c
  digest: f1f8f33f

KEEPS_CACHED_IP:
  trace:
  - '{playbooks/{init,common/openshift-cluster},roles/openshift_{common,facts}/tasks}/*.yml lacks ^ +ip: .*openshift_ip\b'
  edges:
  - starts between 3.11.115-1 and 3.11.116-1, by 9da0db77b8
  digest: 97a859b7

NAMES_FROM_CONTROLLER_CACHE:
  trace:
  - roles/openshift_facts/vars/main.yml has ansible_nodename
  edges:
  - starts between 3.9.79-1 and 3.9.80-1, by 4467a15bd5
  - ends between 3.9.103-1 and 3.10.0-0.1.0, which lacks 4467a15bd5
  - starts between 3.10.142-1 and 3.10.143-1, by fbf268b425
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks fbf268b425
  - starts between 3.11.109-1 and 3.11.110-1, by 9b2b62f118
  digest: 85ceee53

NEEDS_A_DEFAULT_SUBDOMAIN:
  trace:
  - roles/openshift_master_facts/vars/main.yml has default\(openshift_master_default_subdomain
  - playbooks/common/openshift-cluster/upgrades/{init,upgrade_control_plane}.yml has openshift_master_facts
  - playbooks/**/upgrades/**/*.yml lacks openshift_master_default_subdomain
  edges:
  - starts between 3.3.57-1 and 3.3.58-1, by ff567d25ea
  - ends between 3.3.64-1 and 3.3.65-1, by 6401480245
  - starts between 3.4.33-1 and 3.4.34-1, by 8e0563a8bb
  - ends between 3.4.44-1 and 3.4.53-1, by 717ce59c99
  digest: a10741d3

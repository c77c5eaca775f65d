READS_BROKER_CERTIFICATES:
  trace:
  - 'playbooks/common/openshift-cluster/upgrades/{upgrade_components,post_control_plane}.yml has name: ansible_service_broker'
  - roles/ansible_service_broker/tasks/install.yml has generate_certs\.yml
  - roles/ansible_service_broker/tasks/generate_certs.yml has -CAkey \S.*/key\.pem
  edges:
  - starts between 3.9.0-0.53.0 and 3.9.1-1, by 24a62e56ba
  - ends between 3.11.121-1 and 3.11.122-1, by eebadc2d7a
  digest: b62fa284

MIGRATES_BROKER:
  trace:
  - 'playbooks/common/openshift-cluster/upgrades/{upgrade_components,post_control_plane}.yml has name: ansible_service_broker'
  - roles/ansible_service_broker/tasks/install.yml has upgrade\.yml
  - roles/ansible_service_broker/tasks/upgrade.yml has broker_configmap\.dao\.get\('type'\) != 'crd'
  edges:
  - starts between 3.10.0-0.15.0 and 3.10.0-0.16.0, by e1ca7e24cf
  digest: 4d5f508c

UPGRADES_PROBLEM_DETECTOR:
  trace:
  - playbooks/common/openshift-cluster/upgrades/upgrade_components.yml has openshift-node-problem-detector/private/config
  - 'roles/openshift_node_problem_detector/tasks/install.yaml has namespace: openshift-node-problem-detector'
  edges:
  - starts between 3.10.17-1 and 3.10.18-1, by d23a66b400
  digest: 9d86d2e0

UPGRADES_AVAILABILITY_MONITOR:
  trace:
  - playbooks/common/openshift-cluster/upgrades/upgrade_components.yml has openshift-monitor-availability/private/config
  edges:
  - starts between 3.10.0-0.47.0 and 3.10.0-0.48.0, by 1dee1bf9f1
  digest: 7c27ca93

UPGRADES_OLM:
  trace:
  - playbooks/common/openshift-cluster/upgrades/upgrade_components.yml has olm/private/config
  edges:
  - starts between 3.11.0-0.28.0 and 3.11.0-0.29.0, by 08ea15777a
  digest: 0682f9e1

UPGRADES_KURYR:
  trace:
  - 'playbooks/common/openshift-cluster/upgrades/$release/upgrade_control_plane*.yml has name: kuryr$'
  - 'roles/kuryr/defaults/main.yaml has ^kuryr_namespace: kuryr$'
  edges:
  - starts between 3.11.380-1 and 3.11.381-1, by 639782b186
  digest: b28edca9

UPGRADES_ACI_PROXY:
  trace:
  - 'playbooks/common/openshift-cluster/upgrades/$release/upgrade_control_plane*.yml has name: kube_proxy_and_dns'
  edges:
  - starts between 3.10.152-1 and 3.10.153-1, by e82deb5c3a
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks e82deb5c3a
  - starts between 3.11.128-1 and 3.11.129-1, by bd182612fc
  digest: 82a9a2b1

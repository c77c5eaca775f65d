SHORT_NAMES_ARE_VALID:
  trace:
  - roles/openshift_facts/library/openshift_facts.py lacks len\(hostname\.split\('\.'\)\) < 2
  edges:
  - starts between 3.5.2-1 and 3.5.3-1, by d7738f38fa
  digest: 1baddc72

REJECTS_NOVALOCAL:
  trace:
  - roles/openshift_facts/library/openshift_facts.py has hostname\.endswith\('novalocal'\)
  edges:
  - starts between 3.3.29-1 and 3.3.30-1, by 1f2276fff1
  - ends between 3.3.38-1 and 3.3.39-1, by 1f07e3bcf7
  - starts between 3.4.2-1 and 3.4.3-1, by 1f2276fff1
  - ends between 3.4.17-1 and 3.4.18-1, by ea18c84258
  - starts between 3.4.44-1 and 3.4.53-1, by 717ce59c99
  - ends between 3.5.21-1 and 3.5.22-1, by 76238b4407
  - starts between 3.5.199-1 and 3.6.0-1, which lacks 76238b4407
  - ends between 3.6.89.3-1 and 3.6.89.4-1, by c6837b8b6b
  - starts between 3.6.89.5-1 and 3.6.91-1, which lacks c6837b8b6b
  - ends between 3.6.96-1 and 3.6.97-1, by c6837b8b6b
  digest: 8c6291bf

REJECTS_LONG_NAMES:
  trace:
  - roles/openshift_facts/library/openshift_facts.py has len\(hostname\) > 63
  edges:
  - starts between 3.7.0-0.104.0 and 3.7.0-0.105.0, by 825c187c07
  digest: 8b3dc5df

METADATA_NEEDS_A_PROVIDER:
  trace:
  - roles/openshift_facts/library/openshift_facts.py has 'cloudprovider' in local_facts\['common'\]
  edges:
  - starts between 3.10.47-1 and 3.10.48-1, by 926ec1f497
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 926ec1f497
  - starts between 3.11.6-1 and 3.11.7-1, by b2f96ab462
  digest: a7b9f4ea

GCE_NAMES_FROM_METADATA:
  trace:
  - roles/openshift_facts/library/openshift_facts.py has == 'gce':\n +facts\['node'\]\['nodename'\] =
  edges:
  - starts between 3.5.1-1 and 3.5.2-1, by 151e25cc0f
  digest: 94998b96

KUBELET_DROPS_NODE_NAME:
  trace:
  - 'roles/openshift_node/tasks/upgrade/*.yml has import_tasks: bootstrap_changes\.yml'
  or:
  - 'roles/openshift_node/templates/* lacks ^nodeName:'
  edges:
  - starts between 3.10.0-0.19.0 and 3.10.0-0.20.0, by 5d5d25bf17
  digest: bee8afa1

USES_KERNEL_NAME_ONCE_BOOTSTRAPPED:
  trace:
  - roles/openshift_facts/library/openshift_facts.py has \['bootstrapped'\]:\n.*'nodename'.*raw_hostname
  edges:
  - starts between 3.10.0-0.15.0 and 3.10.0-0.16.0, by ddf1aa2f1a
  - ends between 3.10.57-1 and 3.10.58-1, by 9dd800877b
  digest: 19ea6fd0

USES_KERNEL_NAME:
  trace:
  - roles/openshift_facts/library/openshift_facts.py has else:\n.*'nodename'.*raw_hostname
  edges:
  - starts between 3.10.57-1 and 3.10.58-1, by 9dd800877b
  digest: a461ac0a

REJECTS_OPENSHIFT_HOSTNAME:
  trace:
  - roles/lib_utils/action_plugins/sanity_checks.py has \('openshift_hostname',
  edges:
  - starts between 3.10.53-1 and 3.10.54-1, by 5ce5800906
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 5ce5800906
  - starts between 3.11.22-1 and 3.11.23-1, by 8d3509838c
  digest: 70b07c51

HONOURS_NAME_OVERRIDE:
  trace:
  - 'playbooks/init/*_facts.yml has l_kubelet_node_name: .*openshift_kubelet_name_override \| default'
  edges:
  - starts between 3.10.55-1 and 3.10.56-1, by de0282f5f1
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks de0282f5f1
  - starts between 3.11.29-1 and 3.11.30-1, by bb193f2d72
  digest: '67351533'

SYNC_POD_READS_OVERRIDE_FILE:
  trace:
  - roles/openshift_node_group/files/sync.yaml has cat /etc/sysconfig/KUBELET_HOSTNAME_OVERRIDE
  edges:
  - starts between 3.10.53-1 and 3.10.54-1, by b3e6cf03a6
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks b3e6cf03a6
  - starts between 3.11.22-1 and 3.11.23-1, by ef259f710b
  digest: f640ee13

WRITES_OVERRIDE_FILE:
  trace:
  - 'roles/openshift_node/tasks/upgrade*.yml has dest: .*KUBELET_HOSTNAME_OVERRIDE'
  edges:
  - starts between 3.10.53-1 and 3.10.54-1, by 4cb30c739f
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 4cb30c739f
  digest: 22bce398

GUARDS_NODE_NAME:
  trace:
  - playbooks/init/cluster_facts.yml has Fail when nodeName is wrong
  edges:
  - starts between 3.10.54-1 and 3.10.55-1, by a70de4629a
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks a70de4629a
  digest: a54f84a2

AZURE_MAY_OVERRIDE_NEW_HOSTS:
  trace:
  - playbooks/prerequisites.yml has override is defined\n.*azure
  edges:
  - starts between 3.10.141-1 and 3.10.142-1, by 2596c2ba29
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 2596c2ba29
  - starts between 3.11.109-1 and 3.11.110-1, by eb0bfc4fee
  digest: 31e90aee

Reads.MASTER_HOOKS:
  trace:
  - playbooks/**/*.yml has openshift_master_upgrade_pre_hook
  edges:
  - starts between 3.5.1-1 and 3.5.2-1, by 50ce715a70
  digest: 009f2964

Reads.NODE_HOOKS:
  trace:
  - playbooks/**/*.yml has openshift_node_upgrade_pre_hook
  edges:
  - starts between 3.7.44-1 and 3.7.45-1, by aa0e1bf896
  - ends between 3.7.129-1 and 3.9.0-0.1.0, which lacks aa0e1bf896
  - starts between 3.9.24-1 and 3.9.26-1, by 2802b4a08b
  digest: 8073422d

Reads.PRE_DRAIN_HOOK:
  trace:
  - playbooks/**/*.yml has upgrade_pre_drain_hook
  edges:
  - starts between 3.9.69-1 and 3.9.70-1, by a481e531ce
  - ends between 3.9.103-1 and 3.10.0-0.1.0, which lacks a481e531ce
  - starts between 3.10.90-1 and 3.10.91-1, by 18419d4df0
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 18419d4df0
  - starts between 3.11.60-1 and 3.11.61-1, by dca0864011
  digest: d552eac7

TEMPLATES_EVERY_HOSTS_VARIABLES:
  trace:
  - roles/openshift_sanitize_inventory/tasks/deprecations.yml has Check for usage of deprecated variables
  edges:
  - starts between 3.7.0-0.127.0 and 3.7.0-0.128.0, by b2fdc1cb5e
  digest: 0a28e3cf

Reads.PROXY_CA_TO_MOVE_IT:
  trace:
  - roles/openshift_control_plane/tasks/*.yml has Create the request header ca file if needed
  - roles/openshift_control_plane/tasks/upgrade.yml has request_header_ca|create_ca_files
  edges:
  - starts between 3.10.62-1 and 3.10.63-1, by 0efe64452c
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 0efe64452c
  digest: 0187d9a0

Reads.DNSMASQ_CONFIG:
  trace:
  - roles/openshift_node{,_dnsmasq}/tasks/{main,dnsmasq}.yml has openshift_node_dnsmasq_additional_config_file
  - playbooks/**/upgrades/upgrade_nodes.yml has openshift_node_dnsmasq
  or:
  - roles/openshift_node/tasks/upgrade.yml has dnsmasq\.yml
  edges:
  - starts between 3.6.119-1 and 3.6.120-1, by 7ec50feb58
  digest: efd1c9c3

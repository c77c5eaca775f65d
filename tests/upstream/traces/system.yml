SETS_UP_DNSMASQ:
  trace:
  - '{roles/openshift_node/tasks/upgrade,roles/openshift_node_upgrade/tasks/main,playbooks/**/upgrades/upgrade_nodes}.yml has dnsmasq'
  edges:
  - starts between 3.6.119-1 and 3.6.120-1, by 7ec50feb58
  digest: 9d0f6451

REQUIRES_NETWORK_MANAGER:
  trace:
  - roles/openshift_node*/tasks/**/no-network-manager.yml has Currently, NetworkManager must
  edges:
  - starts with 3.2.0-1
  - ends between 3.10.0-0.35.0 and 3.10.0-0.36.0, by 84896bf23b
  digest: 4af1de0b

NEW_HOST_MUST_BE_PREPARED:
  trace:
  - playbooks/init/sanity_checks.yml has Verify SELinux is enabled
  edges:
  - starts between 3.11.119-1 and 3.11.120-1, by f6ad7c06f0
  digest: b44d034c

SETS_CGROUP_BOOLEAN:
  trace:
  - roles/openshift_node/tasks/upgrade.yml has selinux_container_cgroup
  edges:
  - starts between 3.9.41-1 and 3.9.42-1, by 45b61ef877
  - ends between 3.9.103-1 and 3.10.0-0.1.0, which lacks 45b61ef877
  - starts between 3.10.41-1 and 3.10.42-1, by c1c5e2960f
  digest: cf5fa226

NEW_HOST_GETS_CGROUP_BOOLEAN:
  trace:
  - roles/openshift_node/tasks/{main,config}.yml has container_manage_cgroup|selinux_container_cgroup
  edges:
  - starts between 3.9.32-1 and 3.9.33-1, by df23a75773
  - ends between 3.9.103-1 and 3.10.0-0.1.0, which lacks df23a75773
  - starts between 3.10.1-1 and 3.10.2-1, by 20d6713f27
  digest: cd68da6d

RELABELS_VOLUMES:
  trace:
  - roles/{openshift_node/tasks/upgrade{,/config_changes},openshift_node_upgrade/tasks/main}.yml has restorecon -RF
  edges:
  - starts between 3.6.68-1 and 3.6.69-1, by 0d4f8642e0
  - ends between 3.6.69-1 and 3.6.78-1, which lacks 0d4f8642e0
  - starts between 3.6.79-1 and 3.6.80-1, by 0d4f8642e0
  digest: fe66bf62

RESTARTS_TUNED:
  trace:
  - playbooks/**/upgrades/upgrade_nodes.yml has ^[^#\n]*\btuned\b
  edges:
  - starts between 3.7.109-1 and 3.7.110-1, by 0c1cfb2bf2
  - ends between 3.7.129-1 and 3.9.0-0.1.0, which lacks 0c1cfb2bf2
  - starts between 3.9.47-1 and 3.9.48-1, by 6b4ecfac78
  - ends between 3.9.103-1 and 3.10.0-0.1.0, which lacks 6b4ecfac78
  - starts between 3.10.133-1 and 3.10.134-1, by 572b62699f
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 572b62699f
  - starts between 3.11.102-1 and 3.11.103-1, by 5e46671725
  digest: '94501171'

OPENS_NODE_PORTS:
  trace:
  - roles/openshift_node/tasks/upgrade.yml has firewall\.yml
  edges:
  - starts between 3.11.83-1 and 3.11.84-1, by c32efd7470
  digest: 1901a938

OPENS_ETCD_PORTS:
  trace:
  - roles/etcd/tasks/static.yml has firewall\.yml
  edges:
  - starts between 3.10.0-0.4.0 and 3.10.0-0.6.0, by 26d9775895
  digest: f83bbd32

DISABLES_SWAP:
  trace:
  - roles/{openshift_node/tasks/upgrade{,/config_changes},openshift_node_upgrade/tasks/main}.yml has swapoff
  edges:
  - starts between 3.6.23-1 and 3.6.24-1, by 38e0c9c84f
  - ends between 3.10.0-0.19.0 and 3.10.0-0.20.0, by 5d5d25bf17
  digest: 5d42a0c8

NEW_HOST_LOSES_SWAP:
  trace:
  - roles/openshift_node/tasks/main.yml has swapoff
  edges:
  - starts between 3.6.23-1 and 3.6.24-1, by 38e0c9c84f
  digest: e904bbd6

SWAP_HAS_A_SWITCH:
  trace:
  - roles/{openshift_node/tasks/upgrade{,/config_changes},openshift_node_upgrade/tasks/main}.yml has openshift_disable_swap
  edges:
  - starts between 3.6.35-1 and 3.6.36-1, by 393acee299
  - ends between 3.9.50-1 and 3.9.51-1, by 66c8d6b576
  digest: 2a07a575

FEDORA_NEEDS_PYTHON_3:
  trace:
  - '{playbooks/common/openshift-cluster/initialize_facts,roles/openshift_facts/tasks/main}.yml has requires Python 3'
  or:
  - roles/lib_utils/action_plugins/sanity_checks.py has requires Python 3
  - playbooks/**/upgrades/$release/upgrade_nodes.yml has init/sanity_checks\.yml
  edges:
  - starts between 3.5.10-1 and 3.5.11-1, by 33eecf1289
  - ends between 3.7.129-1 and 3.9.0-0.1.0, by e5f4823d6e
  - starts between 3.10.0-0.50.0 and 3.10.0-0.51.0, by 09416ab287
  digest: d50d2781

DNSMASQ_CLASHES[max-cache-ttl]:
  trace:
  - roles/openshift_node*/templates/origin-dns.conf.j2 has ^max-cache-ttl
  edges:
  - starts between 3.4.99-1 and 3.4.100-1, by efc2e35d96
  - ends between 3.4.173-1 and 3.5.0-1, which lacks efc2e35d96
  - starts between 3.5.82-1 and 3.5.83-1, by 2ca92550e7
  - ends between 3.5.199-1 and 3.6.0-1, which lacks 2ca92550e7
  - starts between 3.6.101-1 and 3.6.107-1, by d04cf6b2ae
  digest: 42cb29f1

DNSMASQ_CLASHES[cache-size]:
  trace:
  - roles/openshift_node*/templates/origin-dns.conf.j2 has ^cache-size
  edges:
  - starts between 3.7.0-0.188.0 and 3.7.0-0.189.0, by 90b0ab18f6
  digest: 32f66ef5

DNSMASQ_CLASHES[dns-forward-max]:
  trace:
  - roles/openshift_node*/templates/origin-dns.conf.j2 has ^dns-forward-max
  edges:
  - starts between 3.7.0-0.188.0 and 3.7.0-0.189.0, by 90b0ab18f6
  digest: 6e17c29d

DNSMASQ_CLASHES[min-port]:
  trace:
  - roles/openshift_node*/templates/origin-dns.conf.j2 has ^min-port
  edges:
  - starts between 3.7.61-1 and 3.7.62-1, by f43f9706fe
  - ends between 3.7.129-1 and 3.9.0-0.1.0, which lacks f43f9706fe
  - starts between 3.9.40-1 and 3.9.41-1, by c936917383
  - ends between 3.9.103-1 and 3.10.0-0.1.0, which lacks c936917383
  - starts between 3.10.27-2 and 3.10.28-1, by f76d3565ec
  digest: 58db2c00

DNSMASQ_CLASHES[bind-interfaces]:
  trace:
  - roles/openshift_node*/templates/origin-dns.conf.j2 has ^bind-dynamic
  edges:
  - starts between 3.7.0-0.188.0 and 3.7.0-0.189.0, by 22938529e4
  digest: 6ab9026a

ASKS_SERVICES_BY_NAME:
  trace:
  - roles/openshift_service_catalog/tasks/*.yml has https://apiserver\.kube-service-catalog\.svc/healthz
  - playbooks/**/upgrades/upgrade_components.yml has service.catalog
  edges:
  - starts between 3.9.0-0.53.0 and 3.9.1-1, by 24a62e56ba
  digest: 48c98616

NEEDS_PYTHON_2_OUTSIDE_FEDORA:
  note: The later sanity checks compose the same message, and never raise it.
  trace:
  - '{playbooks/common/openshift-cluster/initialize_facts,roles/openshift_facts/tasks/main}.yml has requires Python 2'
  edges:
  - starts between 3.5.10-1 and 3.5.11-1, by 33eecf1289
  - ends between 3.7.129-1 and 3.9.0-0.1.0, by e5f4823d6e
  digest: 2d38a5d5

STARTS_TIME_SERVICE:
  trace:
  - playbooks/init/base_packages.yml has timedatectl set-ntp true
  edges:
  - starts between 3.10.0-0.29.0 and 3.10.0-0.30.0, by 290f56b373
  digest: fcf0ec87

REWRITES_NODE_PROXY:
  trace:
  - roles/openshift_node/tasks/upgrade/config_changes.yml has systemd_units\.yml
  - roles/openshift_node/tasks/systemd_units.yml has configure-proxy-settings
  or:
  - roles/openshift_node/tasks/upgrade/restart.yml has configure-proxy-settings
  edges:
  - starts between 3.9.0-0.8.0 and 3.9.0-0.9.0, by 504930b191
  digest: fc80e301

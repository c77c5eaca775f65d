READS_NODES_SERIAL:
  trace:
  - 'playbooks/**/upgrades/upgrade_nodes.yml has serial: .*openshift_upgrade_nodes_serial'
  edges:
  - starts between 3.3.29-1 and 3.3.30-1, by 67fbf22ec9
  - ends between 3.3.149-1 and 3.4.1-1, which lacks 67fbf22ec9
  - starts between 3.4.2-1 and 3.4.3-1, by 67fbf22ec9
  digest: 845440c5

MASTERS_HAVE_THEIR_OWN_SERIAL:
  trace:
  - 'playbooks/{**/upgrades/upgrade_control_plane,openshift-master/private/upgrade}.yml has serial: .*openshift_upgrade_control_plane_nodes_serial'
  edges:
  - starts between 3.6.89.0-1 and 3.6.89.1-1, by 2d8e3d2b28
  - ends between 3.6.89.5-1 and 3.6.91-1, which lacks 2d8e3d2b28
  - starts between 3.6.96-1 and 3.6.97-1, by 2d8e3d2b28
  digest: c65773a1

ALWAYS_RESTARTS_DOCKER:
  note: Some builds up to 3.6.126, from before 3.6 was released, do so under another name. There docker "may restart".
  trace:
  - 'playbooks/**/upgrades/upgrade_nodes.yml has include: docker/restart\.yml'
  or:
  - 'roles/openshift_node_upgrade/tasks/main.yml has ^- include: (docker/)?restart\.yml'
  - roles/openshift_node_upgrade/tasks/{,docker/}restart.yml has name=docker state=restarted
  edges:
  - starts between 3.4.31-1 and 3.4.32-1, by 6a5ea81ef8
  - ends between 3.6.52-1 and 3.6.53-1, by 4411553014
  digest: 631e1863

STOPS_DOCKER_ON_MASTERS:
  trace:
  - roles/openshift_node/tasks/upgrade{,/stop_services}.yml has inventory_hostname in groups\['oo_masters_to_config'\]\s+or \(l_docker_upgrade
  edges:
  - starts between 3.11.1-1 and 3.11.2-1, by b6e0e1e730
  digest: f0aa6dd2

STOPS_CRIO:
  trace:
  - 'roles/openshift_node{,_upgrade}/tasks/{main,upgrade,upgrade/stop_services}.yml has name: cri-o\s+state: stopped'
  edges:
  - starts between 3.9.40-1 and 3.9.41-1, by b9c9a004f1
  digest: f77b7325

STOPS_OPENVSWITCH:
  trace:
  - 'roles/openshift_node{,_upgrade}/tasks/{main,upgrade,upgrade/stop_services}.yml has (?i)name: Stop (rpm based|openvswitch|node and openvswitch) service(?s:.{0,200})openvswitch'
  edges:
  - starts between 3.5.40-1 and 3.5.41-1, by 42601180fb
  - ends between 3.5.199-1 and 3.6.0-1, which lacks 42601180fb
  - starts between 3.6.8-1 and 3.6.9-1, by 04c70675e8
  - ends between 3.11.0-0.28.0 and 3.11.0-0.29.0, by 8dc1d0cd9c
  digest: 985abe50

DELETES_SDN_PODS:
  trace:
  - roles/openshift_node/tasks/upgrade.yml has sdn_delete\.yml|Delete OpenShift SDN/OVS pods
  edges:
  - starts between 3.10.105-1 and 3.10.106-1, by d6829f213d
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks d6829f213d
  - starts between 3.11.75-1 and 3.11.76-1, by d0e38807a7
  digest: d467bce1

RESTARTS_DNSMASQ:
  trace:
  - 'roles/openshift_node{,_upgrade}/tasks/{,upgrade/}restart.yml has state: restarted(?s:.{0,80})- dnsmasq'
  or:
  - roles/openshift_node/tasks/upgrade.yml has ensure dnsmasq is always restarted
  edges:
  - starts between 3.9.0-0.8.0 and 3.9.0-0.9.0, by a6d5c62595
  - ends between 3.10.0-0.66.0 and 3.10.0-0.67.0, by a74e752f83
  - starts between 3.10.47-1 and 3.10.48-1, by 1ef130e2cf
  - ends between 3.10.183-1 and 3.11.0-0.0.0, which lacks 1ef130e2cf
  - starts between 3.11.7-1 and 3.11.8-1, by 367b0293ff
  digest: 357e9b0d

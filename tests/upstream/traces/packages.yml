PASSES_THROUGH_3_8:
  trace:
  - 'playbooks/**/upgrades/$release/upgrade_control_plane.yml has openshift_upgrade_target: ''3\.8''|double_upgrade_first_\w+: .3\.8'
  edges:
  - starts between 3.9.0-0.20.0 and 3.9.0-0.21.0, by dd9a27ad14
  - ends between 3.9.103-1 and 3.10.0-0.1.0, by 5402ff05c7
  digest: d172427c

VERIFIES_TARGETS_OF_BOTH_PHASES:
  trace:
  - 'playbooks/**/upgrades/{pre/verify_upgrade_targets,pre,v3_1_to_v3_2/pre}.yml has (?i)Verify upgrade (targets|can proceed)\n +hosts: oo_masters_to_config:oo_nodes_to'
  edges:
  - starts with 3.2.0-1
  - ends between 3.3.89-1 and 3.3.90-1, by 79f9ab2051
  - starts between 3.3.149-1 and 3.4.1-1, which lacks 79f9ab2051
  - ends between 3.4.97-1 and 3.4.98-1, by 0f5bc71978
  - starts between 3.4.173-1 and 3.5.0-1, which lacks 0f5bc71978
  - ends between 3.5.77-1 and 3.5.78-1, by f9c243ed4d
  - starts between 3.5.199-1 and 3.6.0-1, which lacks f9c243ed4d
  - ends between 3.6.89.0-1 and 3.6.89.1-1, by b54a3295e8
  - starts between 3.6.89.5-1 and 3.6.91-1, which lacks b54a3295e8
  - ends between 3.6.96-1 and 3.6.97-1, by b54a3295e8
  digest: 1cebd1e0

NODE_PHASE_VERIFIES_EVERY_NODE:
  trace:
  - 'playbooks/**/upgrades/$release/upgrade_nodes.yml has verify_targets_hosts: "oo_nodes_to_config'
  edges:
  - starts between 3.9.0-0.7.0 and 3.9.0-0.8.0, by e1df3b6ba7
  - ends between 3.11.397-1 and 3.11.398-1, by edebe17fec
  digest: be4c2e3e

EVERY_HOST_MUST_OFFER_THE_VERSION:
  trace:
  - 'playbooks/init/version.yml has tasks_from: masters_and_nodes'
  edges:
  - starts between 3.9.0-0.16.0 and 3.9.0-0.17.0, by 54a83bf2b8
  - ends between 3.10.0-0.15.0 and 3.10.0-0.16.0, by bbc8e4d0f0
  digest: edce9b2f

MASTERS_MUST_MATCH_THE_FIRST:
  trace:
  - playbooks/**/upgrades/pre/config.yml has must be upgraded to \{\{ openshift_version
  - 'roles/openshift_version/tasks/first_master.yml has openshift_version: "\{\{ openshift(\.common\.|_current_)version \}\}"'
  edges:
  - starts between 3.9.0-0.16.0 and 3.9.0-0.17.0, by 54a83bf2b8
  - ends between 3.11.317-1 and 3.11.318-1, by a098a9d374
  digest: 3cc1f1a0

LEAVES_SUBPACKAGES_TO_YUM:
  trace:
  - '{playbooks/**/upgrades,roles/openshift_node/tasks/upgrade}/rpm_upgrade.yml lacks -clients\{\{'
  or:
  - roles/openshift_node_upgrade/tasks/rpm_upgrade.yml has \}\}-\{\{ component
  edges:
  - starts with 3.2.0-1
  - ends between 3.3.78-1 and 3.3.79-1, by 23ffc43142
  - starts between 3.3.149-1 and 3.4.1-1, which lacks 23ffc43142
  - ends between 3.4.86-1 and 3.4.87-1, by 77a805c999
  - starts between 3.4.173-1 and 3.5.0-1, which lacks 77a805c999
  - ends between 3.5.169-1 and 3.5.170-1, by feb21d519c
  - starts between 3.5.199-1 and 3.6.0-1, which lacks feb21d519c
  - ends between 3.6.173.0.124-1 and 3.6.173.0.125-1, by 56aa5d7a03
  - starts between 3.6.173.0.164-1 and 3.7.0-0.100.0, which lacks 56aa5d7a03
  - ends between 3.7.55-1 and 3.7.56-1, by cb9d432c64
  - starts between 3.7.129-1 and 3.9.0-0.1.0, which lacks cb9d432c64
  - ends between 3.9.29-1 and 3.9.30-1, by 40b3a3c26e
  digest: de457ad3

SDN_RPM_IS_OPTIONAL:
  note: Of nodes. Their list of rpms leaves it out, or names it on a condition.
  trace:
  - roles/openshift_node*/tasks/**/rpm_upgrade.yml has openshift_pkg_version
  - roles/openshift_node*/tasks/**/rpm_upgrade.yml lacks \}\}-sdn-ovs
  edges:
  - starts between 3.5.3-1 and 3.5.4-1, by 9221ef2b06
  digest: 24af7226

CONTROL_PLANE_PREPARES_ONLY_SERVERS:
  trace:
  - 'playbooks/**/upgrades/$release/upgrade_control_plane*.yml has l_base_packages_hosts: "oo_masters_to_config:oo_etcd_to_config:oo_lb_to_config"'
  edges:
  - starts between 3.9.0-0.41.0 and 3.9.0-0.42.0, by b683605bd9
  digest: 1683af3b

DOCKER_SWITCH_COVERS_ATOMIC:
  trace:
  - roles/container_runtime/tasks/docker_upgrade_check.yml has l_docker_version\.avail_version
  edges:
  - starts between 3.9.0-0.7.0 and 3.9.0-0.8.0, by e1df3b6ba7
  digest: fe7b3a4e

OPENSHIFT_RPMS[{}]:
  trace:
  - '{playbooks,roles}/**/rpm_upgrade.yml has service_type \}\}(-\{\{ component \}\})?\{\{ openshift_pkg_version|service_type \}\}-\{\{ component'
  edges:
  - starts with 3.2.0-1
  digest: 50fec8c7

OPENSHIFT_RPMS[{}-node]:
  trace:
  - '{playbooks,roles}/**/rpm_upgrade.yml has service_type \}\}-(node|\{\{ component)'
  edges:
  - starts with 3.2.0-1
  digest: e42fdf63

OPENSHIFT_RPMS[{}-clients]:
  note: Until the playbooks name each rpm, yum brings it as a dependency.
  trace:
  - '{playbooks,roles}/**/rpm_upgrade.yml has service_type \}\}-(clients|\{\{ component)'
  edges:
  - starts with 3.2.0-1
  digest: d27b7be5

OPENSHIFT_RPMS[{}-master]:
  trace:
  - '{playbooks/common,roles/openshift_master}/**/rpm_upgrade.yml has service_type \}\}-(master|\{\{ component)'
  edges:
  - starts with 3.2.0-1
  - ends between 3.10.0-0.15.0 and 3.10.0-0.16.0, by ddf1aa2f1a
  digest: 61cc1fce

OPENSHIFT_RPMS[{}-sdn-ovs]:
  note: Until the playbooks name each rpm, yum brings it as a dependency.
  trace:
  - '{playbooks/common,roles/openshift_{master,node*}}/**/rpm_upgrade.yml has sdn-ovs|service_type \}\}-\{\{ component'
  edges:
  - starts with 3.2.0-1
  - ends between 3.10.0-0.4.0 and 3.10.0-0.6.0, by 8c0ce4e740
  digest: 3fc2e093

OPENSHIFT_RPMS[tuned-profiles-{}-node]:
  note: Until the playbooks name each rpm, yum brings it as a dependency.
  trace:
  - '{playbooks/common,roles/openshift_node*}/**/rpm_upgrade.yml has tuned-profiles|service_type \}\}-\{\{ component'
  edges:
  - starts with 3.2.0-1
  - ends between 3.9.0-0.8.0 and 3.9.0-0.9.0, by 504930b191
  digest: 8e69e59a

OPENSHIFT_RPMS[{}-hyperkube]:
  trace:
  - roles/openshift_node/tasks/upgrade/rpm_upgrade.yml has -hyperkube
  edges:
  - starts between 3.10.0-0.53.0 and 3.10.0-0.54.0, by 06edbcf524
  digest: 4c5d793e

OLDEST_DOCKER[1.13]:
  trace:
  - 'roles/container_runtime/defaults/main.yml has required_docker_version: ''1\.13'
  edges:
  - starts between 3.10.0-0.28.0 and 3.10.0-0.29.0, by ccb7cd480f
  digest: 2dd509a5

OLDEST_DOCKER[1.12]:
  trace:
  - '{playbooks/**/upgrade_check,roles/container_runtime/*/*}.yml has (access to Docker |required_docker_version: '')1\.12'
  edges:
  - starts between 3.4.21-1 and 3.4.22-1, by 72b4c99069
  - ends between 3.4.173-1 and 3.5.0-1, which lacks 72b4c99069
  - starts between 3.5.0-1 and 3.5.1-1, by 74fb19c6c6
  - ends between 3.10.0-0.28.0 and 3.10.0-0.29.0, by ccb7cd480f
  digest: '87078428'

OLDEST_DOCKER[1.10]:
  note: The first builds of 3.2 ask for less, and are held to 1.10 too.
  trace:
  - '{playbooks/**/upgrade_check,roles/container_runtime/*/*}.yml lacks (access to Docker |required_docker_version: '')1\.1[23]'
  edges:
  - starts with 3.2.0-1
  - ends between 3.4.21-1 and 3.4.22-1, by 72b4c99069
  - starts between 3.4.173-1 and 3.5.0-1, which lacks 72b4c99069
  - ends between 3.5.0-1 and 3.5.1-1, by 74fb19c6c6
  digest: ef240c87

ETCD_STEPS[2.1]:
  trace:
  - 'playbooks/{**/upgrades/etcd/{main,upgrade},openshift-etcd/private/upgrade_step}.yml has upgrade_version: ''?2\.1''?$'
  edges:
  - starts between 3.4.23-1 and 3.4.24-1, by a5f4561d8c
  - ends between 3.10.0-0.32.0 and 3.10.0-0.33.0, by 7966632dc8
  digest: 33580f0b

ETCD_STEPS[2.2]:
  trace:
  - 'playbooks/{**/upgrades/etcd/{main,upgrade},openshift-etcd/private/upgrade_step}.yml has upgrade_version: ''?2\.2''?$'
  edges:
  - starts between 3.4.23-1 and 3.4.24-1, by a5f4561d8c
  - ends between 3.10.0-0.32.0 and 3.10.0-0.33.0, by 7966632dc8
  digest: e5ff351f

ETCD_STEPS[2.3]:
  trace:
  - 'playbooks/{**/upgrades/etcd/{main,upgrade},openshift-etcd/private/upgrade_step}.yml has upgrade_version: ''?2\.3''?$'
  edges:
  - starts between 3.4.23-1 and 3.4.24-1, by a5f4561d8c
  - ends between 3.10.0-0.32.0 and 3.10.0-0.33.0, by 7966632dc8
  digest: c437d8b0

ETCD_STEPS[3.0]:
  trace:
  - 'playbooks/{**/upgrades/etcd/{main,upgrade},openshift-etcd/private/upgrade_step}.yml has upgrade_version: ''?3\.0''?$'
  edges:
  - starts between 3.4.23-1 and 3.4.24-1, by a5f4561d8c
  - ends between 3.10.0-0.32.0 and 3.10.0-0.33.0, by 7966632dc8
  digest: 5075ea75

ETCD_STEPS[3.1]:
  trace:
  - 'playbooks/{**/upgrades/etcd/{main,upgrade},openshift-etcd/private/upgrade_step}.yml has upgrade_version: ''?3\.1''?$'
  edges:
  - starts between 3.6.68-1 and 3.6.69-1, by 4fcbe72aea
  - ends between 3.6.69-1 and 3.6.78-1, which lacks 4fcbe72aea
  - starts between 3.6.79-1 and 3.6.80-1, by 4fcbe72aea
  - ends between 3.10.0-0.32.0 and 3.10.0-0.33.0, by 7966632dc8
  digest: 79a3a6b8

ETCD_STEPS[3.2]:
  trace:
  - 'playbooks/{**/upgrades/etcd/{main,upgrade},openshift-etcd/private/upgrade_step}.yml has upgrade_version: ''?3\.2''?$'
  edges:
  - starts between 3.6.173.0.78-1 and 3.6.173.0.81-1, by e1d56c4f89
  - ends between 3.6.173.0.164-1 and 3.7.0-0.100.0, which lacks e1d56c4f89
  - starts between 3.7.9-1 and 3.7.10-1, by 73ac95e8af
  digest: 9f5e8381

TOOLS[every host][iproute]:
  trace:
  - '{playbooks/{init/*,common/openshift-cluster/initialize_facts},roles/openshift_facts/{vars,tasks}/*}.yml has \biproute\b'
  edges:
  - starts between 3.4.61-1 and 3.4.63-1, by 33e67ad6c1
  digest: e731c722

TOOLS[every host][yum-utils]:
  trace:
  - '{playbooks/{init/*,common/openshift-cluster/initialize_facts},roles/openshift_facts/{vars,tasks}/*}.yml has (- |name=)yum-utils'
  edges:
  - starts with 3.2.0-1
  digest: bb4e88bf

TOOLS[every host][PyYAML]:
  trace:
  - '{playbooks/{init/*,common/openshift-cluster/initialize_facts},roles/openshift_facts/{vars,tasks}/*}.yml has (- |name=|'')PyYAML'
  edges:
  - starts with 3.2.0-1
  digest: '99117238'

TOOLS[every host][dbus-python]:
  trace:
  - '{playbooks/{init/*,common/openshift-cluster/initialize_facts},roles/openshift_facts/{vars,tasks}/*}.yml has dbus-python'
  edges:
  - starts between 3.7.0-0.127.0 and 3.7.0-0.128.0, by 7d6fbb02c5
  digest: bf340dfd

TOOLS[every host][python-ipaddress]:
  trace:
  - playbooks/{init/*,common/openshift-cluster/initialize_facts}.yml has python-ipaddress
  edges:
  - starts between 3.7.29-1 and 3.7.31-1, by 1485521e0d
  digest: 19f37361

TOOLS[every host][libsemanage-python]:
  trace:
  - playbooks/{init/*,common/openshift-cluster/initialize_facts}.yml has libsemanage-python
  edges:
  - starts between 3.10.0-0.28.0 and 3.10.0-0.29.0, by 61d9b1eee6
  digest: d7a4749f

TOOLS[every host][python-docker-py]:
  note: Before 3.10.84 and 3.11.52 it goes by python-docker.
  trace:
  - playbooks/init/base_packages.yml has python-docker\b
  edges:
  - starts between 3.10.0-0.50.0 and 3.10.0-0.51.0, by d3b5b49399
  digest: 49e28d4d

TOOLS[clock][ntp]:
  trace:
  - 'playbooks/init/base_packages.yml has name: ntp$'
  edges:
  - starts between 3.11.0-0.25.0 and 3.11.0-0.26.0, by ee2e117c92
  digest: 309369a3

TOOLS[repositories][libselinux-python]:
  trace:
  - 'roles/openshift_repos/tasks/main.yaml has name(=|: )libselinux-python'
  edges:
  - starts with 3.2.0-1
  digest: 9942aa02

TOOLS[node][PyYAML]:
  trace:
  - '{playbooks/common,roles/openshift_node*}/**/rpm_upgrade.yml has PyYAML'
  edges:
  - starts with 3.2.0-1
  - ends between 3.10.0-0.53.0 and 3.10.0-0.54.0, by 06edbcf524
  digest: ef9ee25b

TOOLS[node][dnsmasq]:
  trace:
  - roles/openshift_node/tasks/upgrade/rpm_upgrade.yml has - "?dnsmasq
  edges:
  - starts between 3.9.0-0.8.0 and 3.9.0-0.9.0, by 504930b191
  - ends between 3.10.0-0.4.0 and 3.10.0-0.6.0, by 7dedb116eb
  digest: afeab954

TOOLS[new node][conntrack-tools]:
  trace:
  - roles/openshift_node/tasks/{main,install}.yml has conntrack-tools
  edges:
  - starts between 3.3.64-1 and 3.3.65-1, by 0c807441f7
  - ends between 3.3.149-1 and 3.4.1-1, which lacks 0c807441f7
  - starts between 3.4.63-1 and 3.4.64-1, by 111eeefc86
  - ends between 3.4.173-1 and 3.5.0-1, which lacks 111eeefc86
  - starts between 3.5.6-1 and 3.5.7-1, by e15552ef87
  digest: f56a2bc3

TOOLS[cri-o][cri-o]:
  trace:
  - roles/openshift_node/tasks/{upgrade*,upgrade/rpm*}.yml has - "?cri-o"?$
  edges:
  - starts between 3.9.40-1 and 3.9.41-1, by b9c9a004f1
  digest: 8c1509aa

TOOLS[cri-o][cri-tools]:
  trace:
  - roles/openshift_node/tasks/{upgrade*,upgrade/rpm*}.yml has - "?cri-tools"?$
  edges:
  - starts between 3.9.40-1 and 3.9.41-1, by b9c9a004f1
  digest: 482b055c

TOOLS[registry login][atomic]:
  trace:
  - 'playbooks/openshift-node/private/registry_auth.yml has - atomic$|name: .*\batomic\b'
  edges:
  - starts between 3.11.24-1 and 3.11.25-1, by 81b6872799
  digest: d85a71c5

TOOLS[registry login][skopeo]:
  trace:
  - playbooks/openshift-node/private/registry_auth.yml has skopeo
  edges:
  - starts between 3.11.24-1 and 3.11.25-1, by 81b6872799
  digest: '59632377'

FIRST_EXCLUDED_DOCKER[1.14]:
  seen: openshift/origin#17026 (October 2017) took docker 1.13 off the list in origin.spec. The spec of 3.9.101, at the commit b6d514572c, starts the list at 1.14. No tag of origin's 3.7 was read.
  edges:
  - starts between 3.7.129-1 and 3.9.0-0.1.0, by openshift/origin#17026

FIRST_EXCLUDED_DOCKER[1.13]:
  seen: See FIRST_EXCLUDED_DOCKER[1.14].
  edges:
  - starts with 3.2.0-1
  - ends between 3.7.129-1 and 3.9.0-0.1.0, by openshift/origin#17026

QUERIES_THE_WHOLE_RELEASE:
  trace:
  - roles/openshift_version/tasks/check_available_rpms.yml has '-' ~ openshift_release ~ '\*'
  edges:
  - starts between 3.9.0-0.20.0 and 3.9.0-0.21.0, by 9a02a7a96d
  - ends between 3.9.29-1 and 3.9.30-1, by 5f794a76e4
  digest: cdda3320

QUERIES_RPMS_ON_CONTAINERIZED_HOSTS:
  trace:
  - 'roles/openshift_version/tasks/masters_and_nodes.yml has ^  when: not openshift_is_atomic'
  edges:
  - starts between 3.9.0-0.16.0 and 3.9.0-0.17.0, by 54a83bf2b8
  - ends between 3.9.34-1 and 3.9.35-1, by 6713c51740
  digest: b8b830d2

TOOLS[certificates][python-dateutil]:
  trace:
  - 'playbooks/**/upgrades/init.yml has name: openshift_certificate_expiry'
  - roles/openshift_certificate_expiry/tasks/main.yml has python-dateutil
  edges:
  - starts between 3.11.36-1 and 3.11.37-1, by 606525179a
  digest: 8e6a5477

TOOLS[master][bash-completion]:
  trace:
  - 'playbooks/{openshift-master/private/upgrade,**/upgrades/upgrade_control_plane}.yml has - (role: *)?openshift_cli\b'
  - roles/openshift_cli/tasks/main.yml has bash-completion
  edges:
  - starts between 3.10.27-1 and 3.10.27-2, by 12a63c265e
  - ends between 3.11.153-1 and 3.11.153-2, by 9fac075cd2
  digest: f1ff1245

TOOLS[htpasswd][httpd-tools]:
  trace:
  - roles/openshift_control_plane/tasks/htpass_provider.yml has httpd-tools
  - roles/openshift_control_plane/tasks/{upgrade,migrate_idproviders}.yml has htpass_provider\.yml
  - roles/openshift_control_plane/tasks/upgrade.yml has (migrate_idproviders|htpass_provider)\.yml
  edges:
  - starts between 3.10.0-0.28.0 and 3.10.0-0.29.0, by 4871beff2a
  - ends between 3.11.0-0.1.0 and 3.11.0-0.5.0, by 0aca4184fd
  digest: 905848ad

SDN_NEEDS_OPEN_VSWITCH_2_6:
  seen: openshift/openshift-docs#3686 requires the fast datapath repository, for Open vSwitch 2.6, from 3.5 on. origin.spec went from 2.3.1 to 2.6.1, and no tag of origin was read for when. 3.10 installs no sdn-ovs rpm.
  edges:
  - starts between 3.4.173-1 and 3.5.0-1, by openshift/openshift-docs#3686
  - ends between 3.9.103-1 and 3.10.0-0.1.0, inferred

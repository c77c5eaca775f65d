HAS_EXCLUDER_STEP:
  trace:
  - 'playbooks/**/upgrades/**/*.yml has (include|import_playbook): \S*disable_\w*excluders?\.yml'
  edges:
  - starts between 3.3.89-1 and 3.3.90-1, by 28249a93a7
  - ends between 3.3.149-1 and 3.4.1-1, which lacks 28249a93a7
  - starts between 3.4.97-1 and 3.4.98-1, by 4f74f8eab1
  - ends between 3.4.173-1 and 3.5.0-1, which lacks 4f74f8eab1
  - starts between 3.5.3-1 and 3.5.4-1, by 4aebe739fb
  digest: 76957f79

EXCLUDERS_CHANGE_ON_EVERY_HOST:
  trace:
  - 'playbooks/common/openshift-cluster/**/disable_excluder.yml has hosts: (oo_masters_to_config:oo_nodes_to_config|l_oo_all_hosts)'
  - playbooks/**/upgrades/$release/upgrade_control_plane.yml has /disable_excluder\.yml
  edges:
  - starts between 3.5.3-1 and 3.5.4-1, by e27514ac43
  - ends between 3.5.77-1 and 3.5.78-1, by 41d24fb707
  - starts between 3.5.199-1 and 3.6.0-1, which lacks 41d24fb707
  - ends between 3.6.65.2-1 and 3.6.65.3-1, by ba67bf5e15
  - starts between 3.6.65.5-stage and 3.6.66-1, which lacks ba67bf5e15
  - ends between 3.6.67-1 and 3.6.68-1, by ba67bf5e15
  digest: e670065d

NODE_PHASE_LIFTS_EVERY_NODE:
  trace:
  - 'playbooks/**/upgrades/disable_node_excluders.yml has hosts: oo_nodes_to_config$'
  edges:
  - starts between 3.5.77-1 and 3.5.78-1, by 41d24fb707
  - ends between 3.5.80-1 and 3.5.81-1, by 1998429062
  - starts between 3.6.65.2-1 and 3.6.65.3-1, by ba67bf5e15
  - ends between 3.6.65.5-stage and 3.6.66-1, which lacks ba67bf5e15
  - starts between 3.6.67-1 and 3.6.68-1, by ba67bf5e15
  - ends between 3.6.98-1 and 3.6.99-1, by 8b84c0d87e
  digest: 11fb432f

NODE_PHASE_LIFTS_UNSELECTED_NODES:
  trace:
  - 'playbooks/**/upgrades/$release/upgrade_nodes.yml has excluder_hosts: "oo_nodes_to_config:!oo_masters'
  edges:
  - starts between 3.9.0-0.7.0 and 3.9.0-0.8.0, by e1df3b6ba7
  - ends between 3.11.397-1 and 3.11.398-1, by edebe17fec
  digest: 1cfd258b

NODE_PHASE_LIFTS_SELECTED_MASTERS:
  trace:
  - 'playbooks/**/upgrades/disable_node_excluders.yml has hosts: oo_nodes_to_upgrade$'
  edges:
  - starts between 3.4.97-1 and 3.4.98-1, by dd8afb746b
  - ends between 3.4.173-1 and 3.5.0-1, which lacks dd8afb746b
  digest: d3e221dd

NODE_PHASE_RESTORES_EVERY_NODE:
  trace:
  - 'playbooks/**/upgrades/upgrade_nodes.yml has Re-enable excluder.*\n +hosts: oo_nodes_to_config$'
  edges:
  - starts between 3.3.89-1 and 3.3.90-1, by 28249a93a7
  - ends between 3.3.149-1 and 3.4.1-1, which lacks 28249a93a7
  - starts between 3.4.97-1 and 3.4.98-1, by 4f74f8eab1
  - ends between 3.4.173-1 and 3.5.0-1, which lacks 4f74f8eab1
  - starts between 3.6.65.2-1 and 3.6.65.3-1, by ba67bf5e15
  - ends between 3.6.65.5-stage and 3.6.66-1, which lacks ba67bf5e15
  - starts between 3.6.67-1 and 3.6.68-1, by ba67bf5e15
  - ends between 3.6.68-1 and 3.6.69-1, by c5c222eddb
  - starts between 3.6.69-1 and 3.6.78-1, by 029d47fefc
  - ends between 3.6.79-1 and 3.6.80-1, by c5c222eddb
  digest: 0f536423

READS_PREFIXED_EXCLUDER_SWITCHES:
  trace:
  - roles/openshift_excluder/{defaults,tasks}/*.yml has \bopenshift_enable_excluders
  edges:
  - starts between 3.3.89-1 and 3.3.90-1, by 28249a93a7
  - ends between 3.3.149-1 and 3.4.1-1, which lacks 28249a93a7
  - starts between 3.4.97-1 and 3.4.98-1, by 4f74f8eab1
  - ends between 3.4.173-1 and 3.5.0-1, which lacks 4f74f8eab1
  - starts between 3.5.77-1 and 3.5.78-1, by f94d619e0b
  - ends between 3.5.199-1 and 3.6.0-1, which lacks f94d619e0b
  - starts between 3.6.68-1 and 3.6.69-1, by c5c222eddb
  - ends between 3.6.69-1 and 3.6.78-1, which lacks c5c222eddb
  - starts between 3.6.79-1 and 3.6.80-1, by c5c222eddb
  digest: 8ecdb15a

INSTALLS_EXCLUDERS_TWICE:
  trace:
  - roles/openshift_excluder/tasks/{enable,exclude}.yml has install\.yml
  - roles/openshift_excluder/tasks/install.yml lacks install_ran
  edges:
  - starts between 3.3.89-1 and 3.3.90-1, by 28249a93a7
  - ends between 3.3.149-1 and 3.4.1-1, which lacks 28249a93a7
  - starts between 3.4.97-1 and 3.4.98-1, by 4f74f8eab1
  - ends between 3.4.173-1 and 3.5.0-1, which lacks 4f74f8eab1
  - starts between 3.5.3-1 and 3.5.4-1, by 0db7598e37
  - ends between 3.5.94-1 and 3.5.95-1, by de213205c9
  - starts between 3.5.199-1 and 3.6.0-1, which lacks de213205c9
  - ends between 3.6.109-1 and 3.6.110-1, by 843054c167
  digest: 9e0762c7

RESOLVES_VERSION_BEFORE_EXCLUDERS:
  trace:
  - 'playbooks/**/upgrades/$release/upgrade_control_plane*.yml has import_playbook: \S*init/main\.yml'
  edges:
  - starts between 3.11.1-1 and 3.11.2-1, by b6e0e1e730
  digest: c607cf39

VERIFIES_EXCLUDER_OF_TARGET:
  trace:
  - 'roles/openshift_excluder/tasks/verify_excluder.yml has name: .*excluder.*upgrade_target'
  edges:
  - starts between 3.9.0-0.20.0 and 3.9.0-0.21.0, by 9a02a7a96d
  digest: f160d604

DNF_SPEC_HAS_NO_GLOB:
  trace:
  - roles/openshift_excluder/tasks/install.yml has ansible_pkg_mgr == .dnf
  edges:
  - starts between 3.7.0-0.147.1 and 3.7.0-0.148.0, by bd1c0f820f
  digest: d754d6f5

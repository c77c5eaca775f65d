RESOLVES_VERSION_FROM_REPOSITORIES:
  trace:
  - 'roles/openshift_version/tasks/first_master.yml lacks openshift_version: "\{\{ openshift_release \}\}"'
  edges:
  - starts with 3.2.0-1
  - ends between 3.10.0-0.21.0 and 3.10.0-0.22.0, by fcdbc9fee4
  digest: bcc08c4c

RESOLVES_WITHIN_TARGET:
  trace:
  - 'roles/openshift_version/tasks/check_available_rpms.yml has name: .*openshift_release'
  - roles/openshift_version/tasks/first_master_rpm_version.yml has check_available_rpms
  edges:
  - starts between 3.9.0-0.20.0 and 3.9.0-0.21.0, by 9a02a7a96d
  - ends between 3.10.0-0.15.0 and 3.10.0-0.16.0, by bbc8e4d0f0
  digest: a73aa270

NODES_TAKE_FIRST_MASTERS_VERSION:
  trace:
  - 'roles/openshift_version/tasks/first_master.yml has openshift_version: "\{\{ openshift(\.common\.|_current_)version \}\}"'
  - 'playbooks/**/upgrades/{pre/config,$release/upgrade_nodes}.yml lacks protect_installed_version: False'
  edges:
  - starts between 3.9.0-0.23.0 and 3.9.0-0.24.0, by d125aa5c0a
  - ends between 3.11.317-1 and 3.11.318-1, by a098a9d374
  digest: 89aa378c

UNPINNED_SPEC_IS_A_GLOB:
  trace:
  - 'roles/openshift_version/tasks/first_master.yml has openshift_pkg_version: "-\{\{ openshift_version \}\}\*'
  edges:
  - starts between 3.10.0-0.15.0 and 3.10.0-0.16.0, by bbc8e4d0f0
  digest: e6f0757e

COPIES_FIRST_MASTERS_VERSIONS:
  trace:
  - playbooks/init/version.yml has l_first_master_openshift_pkg_version
  edges:
  - starts between 3.9.0-0.16.0 and 3.9.0-0.17.0, by 54a83bf2b8
  digest: 2d665f9b

CONTROL_PLANE_OVERWRITES_RELEASE:
  trace:
  - 'playbooks/**/upgrades/$release/upgrade_control_plane.yml has ^ +openshift_release: ''3\.1[01]'''
  edges:
  - starts between 3.9.103-1 and 3.10.0-0.1.0, by 5402ff05c7
  - ends between 3.11.1-1 and 3.11.2-1, by b6e0e1e730
  digest: 85ca401a

NODE_PHASE_OVERWRITES_RELEASE:
  trace:
  - 'playbooks/**/upgrades/$release/upgrade_nodes.yml has ^ +openshift_release: ''3'
  edges:
  - starts between 3.9.0-0.20.0 and 3.9.0-0.21.0, by dd9a27ad14
  digest: 4311ab5c

RELEASE_MAY_NAME_A_BUILD:
  trace:
  - 'roles/openshift_version/tasks/first_master.yml has openshift_version: "\{\{ openshift_release \}\}"'
  edges:
  - starts between 3.10.0-0.21.0 and 3.10.0-0.22.0, by fcdbc9fee4
  digest: 0b748173

INDEXES_RELEASE_AS_TEXT:
  trace:
  - playbooks/**/upgrades/**/*.yml has openshift_release\[0\]
  - 'roles/openshift_sanitize_inventory/tasks/main.yml lacks openshift_release: .*\| string'
  edges:
  - starts between 3.2.11-1 and 3.2.12-1, by 50c5e7ac79
  - ends between 3.2.65-1 and 3.3.0-1, which lacks 50c5e7ac79
  - starts between 3.3.1-1 and 3.3.2-1, by 50c5e7ac79
  - ends between 3.6.12-1 and 3.6.13-1, by f5827111a7
  digest: 26ad2e88

TOLERATES_EMPTY_VERSIONS:
  trace:
  - playbooks/**/upgrades/pre/*.yml has openshift_pkg_version != ""
  - roles/openshift_version/tasks/first_master.yml lacks assert openshift_release in openshift_pkg_version
  edges:
  - starts between 3.9.0-0.37.0 and 3.9.0-0.38.0, by db9c0b33f3
  - ends between 3.10.0-0.21.0 and 3.10.0-0.22.0, by fcdbc9fee4
  digest: f38c9b63

ORIGIN_TAG_NEEDS_THREE_NUMBERS:
  trace:
  - roles/openshift_version/tasks/main.yml has match\('\(\^v\?\S+d\+\S+d\+\\+\.\\+d\+\(-
  edges:
  - starts between 3.6.15-1 and 3.6.16-1, by e9c87e2c13
  - ends between 3.7.111-1 and 3.7.112-1, by 3692915b96
  digest: bc7c7782

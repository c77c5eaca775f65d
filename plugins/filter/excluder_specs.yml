---
DOCUMENTATION:
  name: excluder_specs
  short_description: The specs that an upgrade gives yum for the excluders
  version_added: 1.0.0
  author:
    - The ocp_upgrade.checks maintainers (!UNKNOWN)
  description:
    - Works out, from a host's variables, the arguments with which openshift-ansible installs the excluder rpms.
    - An excluder that is switched off is left out. Where a build appends the version that it finds in the repositories,
      the spec holds a glob of the target instead.
  options:
    _input:
      description: The host's variables.
      type: dict
      required: true
    target:
      description: The release to reach. By default it is inferred from I(installer_version) or from the variables.
      type: raw
    installer_version:
      description: The build of openshift-ansible. By default the release's last.
      type: raw
    phase:
      description: The part of the upgrade.
      type: str
      default: control_plane

EXAMPLES: |
  - name: A pin reaches both specs
    ansible.builtin.assert:
      that: specs == ['origin-docker-excluder-3.9.0*', 'origin-excluder-3.9.0*']
    vars:
      variables: {openshift_deployment_type: origin, openshift_pkg_version: "-3.9.0"}
      specs: "{{ variables | ocp_upgrade.checks.excluder_specs(target='3.9') }}"

  - name: Show this host's specs
    ansible.builtin.debug:
      msg: "{{ hostvars[inventory_hostname] | ocp_upgrade.checks.excluder_specs }}"

RETURN:
  _value:
    description: The specs, in the order in which they are installed.
    type: list
    elements: str

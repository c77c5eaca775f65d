---
DOCUMENTATION:
  name: judge
  short_description: Turn a snapshot into a report
  version_added: 1.0.0
  author:
    - The ocp_upgrade.checks maintainers (!UNKNOWN)
  description:
    - Applies the rules to a stored snapshot. It reads no host and writes no file.
    - Any C(preflight_) variable can be given as a keyword without its prefix, to judge under other settings.
  options:
    _input:
      description: The data of a C(snapshot.json).
      type: dict
      required: true

EXAMPLES: |
  - name: Would a later build of openshift-ansible have passed?
    ansible.builtin.debug:
      msg: "{{ (snapshot | ocp_upgrade.checks.judge(installer_version='3.10.183')).verdict }}"
    vars:
      snapshot: "{{ lookup('ansible.builtin.file', 'snapshot.json') | from_json }}"

RETURN:
  _value:
    description: The report, as in C(report.json).
    type: dict

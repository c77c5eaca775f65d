---
DOCUMENTATION:
  name: fact_cache_problems
  short_description: What is wrong with the content of an openshift.fact
  version_added: 1.0.0
  author:
    - The ocp_upgrade.checks maintainers (!UNKNOWN)
  description:
    - Finds the faults that a fact file has in itself, whichever host it is on. The result never quotes the file.
  options:
    _input:
      description: The file's text, or the data that it holds.
      type: raw
      required: true
    target:
      description: The release to reach. By default that of I(installer_version), or else 3.11.
      type: raw
    installer_version:
      description: The build of openshift-ansible. By default the release's last.
      type: raw

EXAMPLES: |
  - name: A section that is not a dictionary stops an upgrade
    ansible.builtin.assert:
      that: problems | map(attribute='status') | list == ['fail']
    vars:
      content: {common: {}, master: oops}
      problems: "{{ content | ocp_upgrade.checks.fact_cache_problems(target='3.9') }}"

RETURN:
  _value:
    description: One dictionary for each problem, with C(status), C(summary), C(breaks) and C(fix).
    type: list
    elements: dict

---
- name: Verify the report
  hosts: localhost
  gather_facts: false
  vars:
    report: "{{ lookup('ansible.builtin.file', preflight_report_dir ~ '/report.json') | from_json }}"
    blocking: "{{ report.results | selectattr('status', 'in', ['fail', 'unknown']) }}"
    blocking_groups: "{{ blocking | map(attribute='check') | map('split', '.') | map('first') }}"
    found: "{{ blocking_groups | zip(blocking | map(attribute='host')) | map('list') }}"
  tasks:
    - name: Exactly the broken hosts are blocked, each by the right group of checks
      ansible.builtin.assert:
        that:
          - report.verdict == ('blocked' if case_blocked else 'pass')
          - found | symmetric_difference(case_blocked) == []
        fail_msg: "Expected {{ case_blocked }}, and found {{ blocking }}"

- name: Verify the gate
  hosts: OSEv3
  gather_facts: false
  tasks:
    - name: The upgrade started on every host or, if any was blocked, on none
      ansible.builtin.stat:
        path: /var/tmp/upgrade-started
      register: marker
      failed_when: marker.stat.exists != (case_blocked == [])

---
- name: After the window
  hosts: localhost
  gather_facts: false
  vars:
    report: "{{ lookup('ansible.builtin.file', case_folder ~ '/runs/after/report.json') | from_json }}"
    window: "{{ lookup('ansible.builtin.file', case_folder ~ '/runs/window/report.json') | from_json }}"
  tasks:
    - name: 6. Confirm
      ansible.builtin.command:
        cmd: "{{ case_commands.confirm }}"
        chdir: "{{ case_folder }}"
      register: after
      changed_when: false
      failed_when: after.rc == 0 or 'PRE-FLIGHT BLOCKED' not in after.stdout

    - name: Both mistakes are caught, against the run that opened the window
      ansible.builtin.assert:
        that:
          - report.fixes | map(attribute='check') | list == ['topology.upgraded', 'excluders.back_on']
          - report.fixes | map(attribute='hosts') | list == [['node2.example.com'], ['node1.example.com']]
          - report.counts.fail == 2
          - report.results | selectattr('status', 'eq', 'skipped') | selectattr('summary', 'search', 'baseline') | list == []
          - report.diff.baseline_taken_at == window.taken_at
        fail_msg: "{{ after.stdout_lines }}"

---
- name: Judge a saved snapshot
  hosts: localhost
  gather_facts: false
  become: false
  tasks:
    - name: Judge
      ocp_upgrade.checks.private_run:
        operation: replay
      register: preflight_verdict
      tags: [always]

    - name: Close the gate
      ansible.builtin.import_tasks: ../roles/preflight/tasks/gate.yml

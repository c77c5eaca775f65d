---
- name: Plan every upgrade up to the target
  # Without an inventory there is only localhost, which is all that a snapshot needs.
  hosts: all:*:localhost
  gather_facts: false
  strategy: linear
  any_errors_fatal: true
  vars:
    __preflight_phase: plan
  tasks:
    - name: Plan from a saved snapshot # noqa: run-once[task]
      ocp_upgrade.checks.private_run:
        operation: replay
        phase: plan
      when: preflight_snapshot | default('', true) != ''
      run_once: true
      tags: [always]

    - name: Leave the cluster alone, if there was a snapshot
      ansible.builtin.meta: end_play
      when: preflight_snapshot | default('', true) != ''
      tags: [always]

    - name: Read the cluster, and plan
      ansible.builtin.import_tasks: ../roles/preflight/tasks/checks.yml

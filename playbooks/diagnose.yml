---
- name: Diagnose a failed run
  hosts: all:*:localhost
  gather_facts: false
  strategy: linear
  any_errors_fatal: true
  tasks:
    - name: Read the log # noqa: run-once[task]
      ocp_upgrade.checks.private_advice:
        operation: diagnose
      register: preflight_private_diagnosis
      run_once: true
      tags: [always]

- name: Diagnose on the cluster
  hosts: all:*:localhost
  gather_facts: false
  strategy: linear
  any_errors_fatal: true
  vars:
    __preflight_phase: "{{ preflight_private_diagnosis.run.phase }}"
    preflight_checks: "{{ preflight_private_diagnosis.run.checks }}"
    preflight_report_dir: "{{ preflight_private_diagnosis.run.report_dir }}"
    preflight_target: "{{ preflight_private_diagnosis.run.target }}"
  tasks:
    - name: End here without an inventory, or without a check to run
      ansible.builtin.meta: end_play
      when: not preflight_private_diagnosis.run
      tags: [always]

    - name: Run the checks
      ansible.builtin.import_tasks: ../roles/preflight/tasks/checks.yml

    - name: Compare the findings with the log # noqa: run-once[task]
      ocp_upgrade.checks.private_advice:
        operation: confirm
      run_once: true
      tags: [always]

---
- name: Pre-flight checks of the health of the cluster
  # The play must never be skipped. A typo in the inventory leaves "all" empty, and may leave no host at all.
  # The cluster's hosts come first, as Ansible evaluates a condition on this import for the first host.
  hosts: masters:nodes:all:*:localhost
  gather_facts: false
  strategy: linear
  any_errors_fatal: true
  vars:
    __preflight_phase: health
  tasks:
    - name: Run the checks
      ansible.builtin.import_tasks: ../roles/preflight/tasks/checks.yml

- name: The gate
  # Ansible blames the failure on the play's first host.
  hosts: localhost:all:*
  gather_facts: false
  strategy: linear
  any_errors_fatal: true
  tasks:
    - name: Close the gate
      ansible.builtin.import_tasks: ../roles/preflight/tasks/gate.yml

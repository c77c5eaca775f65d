---
- name: Back up what a way back needs
  # The play must never be skipped, even if a typo leaves the inventory empty.
  hosts: masters:nodes:all:*:localhost
  gather_facts: false
  strategy: linear
  any_errors_fatal: true
  tasks:
    - name: Read the settings # noqa: run-once[task]
      ocp_upgrade.checks.private_backup:
        operation: begin
      run_once: true
      tags: [always]

    - name: Look for room # noqa: ignore-errors
      ocp_upgrade.checks.private_backup:
        operation: survey
      # A host whose connection variables are broken must not stop the others. The last task reports it.
      ignore_errors: true
      tags: [always]

    - name: Add up the sizes # noqa: run-once[task]
      ocp_upgrade.checks.private_backup:
        operation: prepare
      run_once: true
      tags: [always]

    - name: Take the backup, and read it back # noqa: ignore-errors
      ocp_upgrade.checks.private_backup:
        operation: take
      ignore_errors: true
      tags: [always]

    - name: Copy it to the controller # noqa: ignore-errors
      ocp_upgrade.checks.private_backup:
        operation: copy
      # At -vvv, Ansible would print what the host sends, which holds the keys.
      no_log: true
      ignore_errors: true
      tags: [always]

    - name: Sum up # noqa: run-once[task]
      ocp_upgrade.checks.private_backup:
        operation: conclude
      run_once: true
      tags: [always]

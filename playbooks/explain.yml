---
- name: Explain the checks
  # With localhost alone, --limit would skip the play.
  hosts: localhost:all
  gather_facts: false
  become: false
  strategy: linear
  tasks:
    - name: Explain # noqa: run-once[task]
      ocp_upgrade.checks.private_advice:
        operation: explain
      run_once: true
      tags: [always]

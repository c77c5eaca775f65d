---
# Shows what a blocked run looks like. It has no gate, so it ends without an error.
- name: Judge a recorded cluster
  hosts: localhost
  gather_facts: false
  become: false
  vars:
    preflight_snapshot: ["{{ playbook_dir }}/../docs/demo/snapshot.json"]
  tasks:
    - name: Judge
      ocp_upgrade.checks.private_run:
        operation: replay
      tags: [always]

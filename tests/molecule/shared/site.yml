---
- name: Check the cluster
  ansible.builtin.import_playbook: "{{ case_playbook | default('ocp_upgrade.checks.before_upgrade') }}"

- name: Stand in for the upgrade
  hosts: OSEv3
  gather_facts: false
  tasks:
    - name: Leave a marker
      ansible.builtin.command:
        cmd: touch /var/tmp/upgrade-started
        creates: /var/tmp/upgrade-started

---
- name: Check the cluster
  ansible.builtin.import_playbook: "{{ case_playbook | default('ocp_upgrade.checks.before_upgrade') }}"

- name: Build the groups, as openshift-ansible does
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Evaluate oo_all_hosts
      ansible.builtin.add_host:
        name: "{{ item }}"
        groups: oo_all_hosts
      loop: "{{ groups.OSEv3 }}"
      changed_when: false

- name: Stand in for the upgrade
  hosts: oo_all_hosts
  gather_facts: false
  tasks:
    - name: Leave a marker
      ansible.builtin.command:
        cmd: touch /var/tmp/upgrade-started
        creates: /var/tmp/upgrade-started

---
- name: The least that any excluder check could cost
  hosts: all
  gather_facts: false
  tasks:
    - name: Ask the repositories
      ansible.builtin.command: dnf -q --refresh --disableexcludes=main repoquery '*-excluder'
      changed_when: false

---
- name: What Ansible itself takes to hand a task to every host
  hosts: all
  gather_facts: false
  tasks:
    - name: Do nothing
      ansible.builtin.debug:
        verbosity: 9

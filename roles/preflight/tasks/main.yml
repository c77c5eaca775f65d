---
- name: Run the checks
  ansible.builtin.import_tasks: checks.yml

- name: Close the gate
  ansible.builtin.import_tasks: gate.yml

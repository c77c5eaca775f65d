---
- name: The maintenance window
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Write the site's playbook, with a stand-in for openshift-ansible
      ansible.builtin.copy:
        content: >-
          {{ case_site | regex_replace('/usr/share/.*', playbook_dir ~ '/careless_upgrade.yml')
          | regex_replace('/opt/.*/before_nodes.yml', 'ocp_upgrade.checks.before_nodes') }}
        dest: "{{ case_folder }}/upgrade.yml"
        mode: "0600"

    - name: 4. Back up, which between the phases leaves the way back as it is
      ansible.builtin.command:
        cmd: "{{ case_commands.backup }}"
        chdir: "{{ case_folder }}"
      register: backup
      changed_when: true
      failed_when: >-
        'BACKUP TAKEN  ' not in backup.stdout or 'the way back is still the backup from before' not in backup.stdout

    - name: 5. Upgrade
      ansible.builtin.command:
        cmd: "{{ case_commands.upgrade }}"
        chdir: "{{ case_folder }}"
      changed_when: true

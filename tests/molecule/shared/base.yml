---
# test_scenarios.py boots the hosts, and names their inventory and the case's variables.
prerun: false
driver:
  name: default
ansible:
  executor:
    backend: ansible-playbook
    args:
      ansible_playbook:
        - --inventory=${ANSIBLE_INVENTORY}
        - --extra-vars=@${CASE_VARIABLES}
  playbooks:
    converge: ../shared/site.yml
    verify: ../shared/verify.yml
scenario:
  converge_sequence:
    - converge

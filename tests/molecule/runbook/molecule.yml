---
# Follows docs/runbook.md on the cluster of ../test_runbook.py, with the commands that stand there.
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
scenario:
  name: runbook
  test_sequence:
    - converge
    - side_effect
    - verify

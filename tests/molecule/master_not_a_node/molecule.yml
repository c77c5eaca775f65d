---
# The clusters are in tests/lab/cases.py, and the playbooks in ../shared/.
scenario:
  name: master_not_a_node

---
# The clusters are in tests/lab/cases.py, and the playbooks in ../shared/.
scenario:
  name: nodes_without_repository

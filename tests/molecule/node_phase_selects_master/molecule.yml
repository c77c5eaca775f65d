---
# The clusters are in tests/lab/cases.py, and the playbooks in ../shared/.
scenario:
  name: node_phase_selects_master

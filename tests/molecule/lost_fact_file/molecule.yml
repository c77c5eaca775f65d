---
# The clusters are in tests/lab/cases.py, and the playbooks in ../shared/.
scenario:
  name: lost_fact_file

---
galaxy_info:
  author: The ocp_upgrade.checks maintainers
  description: Check that an OpenShift 3.x upgrade will not fail half-way
  license: GPL-3.0-or-later
  min_ansible_version: "2.9"
  platforms:
    - name: EL
      versions: ["7"]
# A play may check before one phase and after another.
allow_duplicates: true

#!/usr/bin/python
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import absolute_import, division, print_function

__metaclass__ = type

DOCUMENTATION = r"""
module: private_run
short_description: Private. One task of the preflight role
version_added: 1.0.0
description:
  - The role and the playbooks call this action. It is private, and may change in any release.
author:
  - The ocp_upgrade.checks maintainers (!UNKNOWN)
"""

EXAMPLES = r"""
- name: Use the role instead
  ansible.builtin.import_role:
    name: ocp_upgrade.checks.preflight
"""

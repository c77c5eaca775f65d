#!/usr/bin/python
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import absolute_import, division, print_function

__metaclass__ = type

DOCUMENTATION = r"""
module: private_backup
short_description: Private. One task of the backup playbook
version_added: 1.2.0
description:
  - The backup playbook calls this action. It is private, and may change in any release.
author:
  - The ocp_upgrade.checks maintainers (!UNKNOWN)
"""

EXAMPLES = r"""
- name: Use the playbook instead
  ansible.builtin.import_playbook: ocp_upgrade.checks.backup
"""

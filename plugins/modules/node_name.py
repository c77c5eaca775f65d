#!/usr/bin/python
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import absolute_import, division, print_function

__metaclass__ = type

DOCUMENTATION = r"""
module: node_name
short_description: Check that a node keeps its name through an upgrade
version_added: 1.0.0
description:
  - Compares the name that the node is registered under, the name that the playbooks will use, and the name that its
    kubelet will take.
author:
  - The ocp_upgrade.checks maintainers (!UNKNOWN)
extends_documentation_fragment:
  - ocp_upgrade.checks._ad_hoc
"""

EXAMPLES = r"""
# ansible nodes -i hosts -b -m ocp_upgrade.checks.node_name -a target=3.10

- name: Check the node's name, and go on whatever the verdict
  ocp_upgrade.checks.node_name:
    target: "3.10"
  register: name_check
  failed_when: name_check.verdict is not defined

- name: Show what was found
  ansible.builtin.debug:
    var: name_check.verdict_lines
"""

RETURN = r"""
verdict:
  description: C(pass) or C(blocked), for this host.
  returned: unless the input was refused
  type: str
verdict_lines:
  description: The findings as a person reads them.
  returned: unless the input was refused
  type: list
  elements: str
findings:
  description: The results that neither passed nor were skipped, in the form of C(results) in C(report.json).
  returned: unless the input was refused
  type: list
  elements: dict
checks:
  description: The status and summary of every check that ran, by its id.
  returned: unless the input was refused
  type: dict
"""

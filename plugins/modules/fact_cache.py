#!/usr/bin/python
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import absolute_import, division, print_function

__metaclass__ = type

DOCUMENTATION = r"""
module: fact_cache
short_description: Check a host's openshift.fact, and Ansible's cached facts for it
version_added: 1.0.0
description:
  - Checks that C(/etc/ansible/facts.d/openshift.fact) is readable, well formed and not executable, that it holds
    what this build of openshift-ansible reads before setting it, and that it agrees with the inventory and the
    host.
author:
  - The ocp_upgrade.checks maintainers (!UNKNOWN)
extends_documentation_fragment:
  - ocp_upgrade.checks._ad_hoc
"""

EXAMPLES = r"""
# ansible masters -i hosts -b -m ocp_upgrade.checks.fact_cache -a target=3.10

- name: Check the fact file for one build of openshift-ansible
  ocp_upgrade.checks.fact_cache:
    installer_version: 3.10.83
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

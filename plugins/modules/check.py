#!/usr/bin/python
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import absolute_import, division, print_function

__metaclass__ = type

DOCUMENTATION = r"""
module: check
short_description: Run any selection of pre-flight checks on a host
version_added: 1.0.0
description:
  - Runs the chosen checks, or all of them, on each host by itself.
author:
  - The ocp_upgrade.checks maintainers (!UNKNOWN)
options:
  checks:
    description:
      - Ids, groups or globs of the checks to run. A list or a comma-separated string. By default all.
    type: raw
extends_documentation_fragment:
  - ocp_upgrade.checks._ad_hoc
"""

EXAMPLES = r"""
# ansible all -i hosts -b -m ocp_upgrade.checks.check -a target=3.10

- name: Check the repositories and the node's name
  ocp_upgrade.checks.check:
    target: "3.10"
    checks: [excluders.repositories, node_name]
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

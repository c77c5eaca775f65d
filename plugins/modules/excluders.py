#!/usr/bin/python
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import absolute_import, division, print_function

__metaclass__ = type

DOCUMENTATION = r"""
module: excluders
short_description: Check that a host can get the excluder rpms that an upgrade installs
version_added: 1.0.0
description:
  - Asks the host's package manager whether it can install both excluders at the versions that the upgrade will ask for.
  - Also checks that they pass the upgrade's version test, and that today's excludes are as the upgrade expects.
author:
  - The ocp_upgrade.checks maintainers (!UNKNOWN)
extends_documentation_fragment:
  - ocp_upgrade.checks._ad_hoc
"""

EXAMPLES = r"""
# ansible nodes -i hosts -b -m ocp_upgrade.checks.excluders -a target=3.10

- name: Check the excluders for the node phase
  ocp_upgrade.checks.excluders:
    target: "3.10"
    phase: nodes

- name: Check ahead of the window, as if the new repository were already enabled
  ocp_upgrade.checks.excluders:
    target: "3.10"
    enable_repos: [rhel-7-server-ose-3.10-rpms]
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

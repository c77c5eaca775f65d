#!/usr/bin/python
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import absolute_import, division, print_function

__metaclass__ = type

DOCUMENTATION = r"""
module: topology
short_description: Check a host's place in the cluster
version_added: 1.0.0
description:
  - Checks that a master is also a node, that the node phase does it no harm, and that the control plane is done
    before the node phase.
author:
  - The ocp_upgrade.checks maintainers (!UNKNOWN)
extends_documentation_fragment:
  - ocp_upgrade.checks._ad_hoc
"""

EXAMPLES = r"""
# ansible masters -i hosts -b -m ocp_upgrade.checks.topology -a target=3.10

- name: Check that each master is also a node
  ocp_upgrade.checks.topology:
    target: "3.10"
    phase: control_plane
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

#!/usr/bin/python
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import absolute_import, division, print_function

__metaclass__ = type

DOCUMENTATION = r"""
module: private_probes
short_description: Private. Run the probes on one host
version_added: 1.0.0
description:
  - The collection's actions call this module. It is private, and may change in any release.
author:
  - The ocp_upgrade.checks maintainers (!UNKNOWN)
options:
  request:
    description: The probes to run, their time limit and the variables that they need, as packed JSON.
    type: str
    required: true
"""

EXAMPLES = r"""
- name: Use the public action instead
  ocp_upgrade.checks.check:
    target: "3.11"
"""

RETURN = r"""
answers:
  description: The probes' answers, as packed JSON.
  returned: always
  type: str
"""

import gc
import os

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.host._probe import or_error
from ..module_utils.runner._index import probe_module
from ..module_utils.runner._packing import KEY, from_halves, pack, unpack
from ..module_utils.runner._runner import run_probes


def main():
    # type: () -> None
    gc.disable()  # The probes live for a moment, and a collection in each would copy all the memory that they share.
    # no_log keeps the request out of the host's journal, and the empty invocation keeps it out of the answer.
    module = AnsibleModule({"request": {"type": "str", "required": True}}, supports_check_mode=True, no_log=True)
    request = unpack(module.params["request"])
    probes = dict((name, probe_module(name)) for name in request["probes"])
    variables = from_halves(request["variables"], os.environ.pop(KEY)) if request["variables"] else {}
    answers = or_error(run_probes, probes, request["probes"], request["seconds"], variables)
    module.exit_json(changed=False, answers=pack(answers), invocation={})


if __name__ == "__main__":
    main()

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How a printed command names one of this collection's playbooks, and passes a variable to it."""

import json
import re
from typing import List

from ._upgrade import Upgrade


def own_playbook(upgrade: Upgrade, name: str) -> str:
    folder = upgrade.snapshot["controller"].get("own_playbooks")
    return f"{folder}/{name}.yml" if folder else "ocp_upgrade.checks." + name


def extra_variable(name: str, value: str) -> List[str]:
    """Return the -e option for a variable.

    Ansible splits name=value at blanks and interprets quotes, so a value with either is passed as JSON.
    """
    return ["-e", json.dumps({name: value}) if re.search(r"""[\s"'\\]""", value) else f"{name}={value}"]

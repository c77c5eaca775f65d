# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Turns a fix into commands that can be pasted on the controller."""

import re
from shlex import quote
from typing import Any, Dict, List, Sequence

from .._finding import Fix
from ..model._upgrade import Upgrade


def remedy(upgrade: Upgrade, fix: Fix, hosts: Sequence[str]) -> Dict[str, Any]:
    inventory = " ".join("-i " + quote(source) for source in upgrade.snapshot["controller"]["inventory_sources"])
    commands: List[str] = [command.replace("{inventory}", inventory) for command in fix.on_controller]
    for names, script in ((hosts, fix.on_host), ([upgrade.first_master.name], fix.on_master)):
        if script and names:
            commands.append(_ad_hoc(inventory, names, " && ".join(script)))
    return {"text": fix.text, "commands": commands, "inventory": list(fix.inventory), "disrupts": fix.disrupts or None}


def _ad_hoc(inventory: str, hosts: Sequence[str], script: str) -> str:
    # Ansible templates its arguments. Braces only occur inside quoted values, where '' parts them for Jinja alone.
    inert = re.sub(r"\{(?=[{%#])", "{''", script)
    return " ".join(filter(None, ["ansible", quote(",".join(hosts)), inventory, "-b -m shell -a", quote(inert)]))

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The add-ons that this cluster has, and that its upgrade leaves behind."""

import re
from typing import Dict, List

from ...module_utils.api.reads._add_ons import AddOn
from ..releases._add_ons import ADD_ONS
from ..releases._versions import release_of
from ..snapshot._answers import if_known
from ._api import api_read
from ._upgrade import Upgrade

NAMESPACE_VARIABLES = [add_on.namespace_variable for add_on in ADD_ONS.values()]


def namespaces_of(upgrade: Upgrade, name: str) -> List[str]:
    own = if_known(upgrade.variables.text, ADD_ONS[name].namespace_variable) or ""
    return sorted({*ADD_ONS[name].namespaces, *([own] if re.fullmatch(r"[a-z0-9-]+", own) else [])})


ADD_ON_PODS = api_read(
    "add_ons",
    lambda upgrade: {
        name: {"selector": add_on.selector, "namespaces": namespaces_of(upgrade, name)}
        for name, add_on in ADD_ONS.items()
    },
)


def left_behind(upgrade: Upgrade) -> Dict[str, AddOn]:
    """Return the add-ons whose images are not all the target's."""
    found = sorted(upgrade.api("add_ons").items())
    return {name: each for name, each in found if any(release_of(tag) != upgrade.target for tag in each["tags"])}

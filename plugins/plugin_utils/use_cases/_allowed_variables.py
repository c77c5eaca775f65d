# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which inventory variables may enter a snapshot, and in what form. Everything else stays in the inventory."""

import functools
import re
from typing import Any, Callable, Dict, Iterable, Mapping, Optional

from ...module_utils.host._logins import without_logins, without_named_secrets
from ..inventory_files._origins import listing_in, origins_of
from ..judge._catalogue import READS
from ..judge._waivers import DISABLE_CHECK
from ..model._upgrade import NEW_GROUPS
from ..rules.custom._view import SITE_PREFIX
from ..snapshot._settings import VERSION_VARIABLES
from ._installer import installer_sets

_READ_BY_THE_MODEL = VERSION_VARIABLES + ("(openshift_)?deployment_type", "containerized", "openshift_version")
_READ_BY_THE_JUDGE = (DISABLE_CHECK, SITE_PREFIX + r"\w+")
_DIGESTS = {pattern: digest for reads in READS for pattern, digest in reads.digests.items()}


def _any_of(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(patterns)})$"


_READ_BY_RULES = tuple(pattern for reads in READS for pattern in reads.values) + tuple(_DIGESTS)
_READ = _any_of(_READ_BY_RULES + _READ_BY_THE_MODEL + _READ_BY_THE_JUDGE)
_NOTED = _any_of(pattern for reads in READS for pattern in reads.presence)


def wanted_variables() -> Dict[str, str]:
    """The names whose values the rules need, and those of which they only ask whether they are defined."""
    return {"read": _READ, "noted": _NOTED}


def admit_inventory(inventory: Mapping[str, Any], installer_dir: Optional[str]) -> Dict[str, Any]:
    hosts = {name: dict(entry, variables=admit(entry["variables"])) for name, entry in inventory["hosts"].items()}
    for entry in hosts.values():
        for obstacle in entry.get("obstacles", {}).values():
            if obstacle["kind"] == "undefined" and obstacle["what"] and installer_sets(installer_dir, obstacle["what"]):
                obstacle["kind"] = "later"
    admitted = dict(inventory, hosts=hosts)
    context = admitted.pop("context", None)
    if context and context["sources"]:
        names = {
            name for entry in hosts.values() for part in ("variables", "obstacles") for name in entry.get(part, ())
        }
        admitted["origins"] = origins_of(context, hosts, names.union(map(listing_in, NEW_GROUPS)))
    stripped: Dict[str, Any] = without_logins(admitted)
    return stripped


def admit(variables: Mapping[str, Any]) -> Dict[str, Any]:
    forms = ((name, _form_of(name)) for name in sorted(variables))
    return {name: form(variables[name]) for name, form in forms if form}


@functools.lru_cache(maxsize=None)
def _form_of(name: str) -> Optional[Callable[[Any], Any]]:
    digest = next((digest for pattern, digest in _DIGESTS.items() if re.fullmatch(pattern, name)), None)
    if digest or re.match(_READ, name):
        return digest or functools.partial(without_named_secrets, name)
    return (lambda value: True) if re.match(_NOTED, name) else None

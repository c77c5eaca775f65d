# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Handles waivers and custom checks that the inventory gives to some hosts only. They apply to those hosts."""

import json
from typing import Any, Dict, List, Mapping, Sequence, Set

from ..basics._errors import BadInput
from ..basics._words import hosts_in_brief
from ..judge import _catalogue as catalogue
from ..judge._waivers import checks_named
from ..model._upgrade import Upgrade, upgrade_of
from ..model.inventory._patterns import hosts_named
from ..snapshot._settings import structured, words

OPTIONS_BY_HOST = ("custom_checks", "waivers")  # In this order, as a waiver may name a custom check.


def with_host_settings(snapshot: Mapping[str, Any], by_host: Mapping[str, Sequence[Mapping[str, Any]]]) -> Any:
    """Return the whole run's settings. ``by_host`` has each option's values, with the hosts that have them."""
    settings = {name: value for name, value in snapshot["settings"].items() if name not in by_host}
    for option in [option for option in OPTIONS_BY_HOST if option in by_host]:
        upgrade = upgrade_of(dict(snapshot, settings=settings))
        owners: Dict[str, Set[str]] = {}
        for each in by_host[option]:
            value = structured(each["value"])
            for entry in value if isinstance(value, list) else [value]:
                owners.setdefault(json.dumps(entry, sort_keys=True), set()).update(each["hosts"])
        settings[option] = [_narrowed(upgrade, option, json.loads(entry), hosts) for entry, hosts in owners.items()]
    return settings


def _narrowed(upgrade: Upgrade, option: str, entry: Any, owners: Set[str]) -> Any:
    if not isinstance(entry, dict) or owners >= set(upgrade.snapshot["inventory"]["hosts"]):
        return entry
    owner = f"preflight_{option} of {hosts_in_brief(owners)}"
    # The first master's variables apply to the cluster, as they do in the upgrade.
    speaks_for_all = upgrade.first_master.name in owners
    if "hosts" in entry:
        return entry if speaks_for_all else dict(entry, hosts=_among(upgrade, entry["hosts"], owners, owner))
    if option == "custom_checks" or not entry.get("check"):
        return entry
    known = catalogue.all_checks(upgrade.settings)
    checks = checks_named(owner, words("waivers: check", entry["check"]), known)
    if any(check.concerns for check in checks):
        return dict(entry, hosts=sorted(owners))
    if not speaks_for_all:
        raise BadInput(f"{owner} waives {checks[0].id}, which concerns the whole cluster. Set it for all hosts.")
    return entry


def _among(upgrade: Upgrade, patterns: Any, owners: Set[str], owner: str) -> List[str]:
    hosts = hosts_named(upgrade, patterns, owner) & owners
    if not hosts:
        raise BadInput(f"{owner} has an entry for other hosts. Set it for those, or for all hosts.")
    return sorted(hosts)

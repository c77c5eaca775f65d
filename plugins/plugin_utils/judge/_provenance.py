# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Collects what identifies a report: the cluster's name, who ran the checks, and the site's own values."""

import contextlib
from fnmatch import fnmatchcase
from typing import Any, Dict

from ..basics._finding import Undecided
from ..basics._version import VERSION
from ..model._names import common_hostname
from ..model._upgrade import Upgrade
from ..rules.custom._view import SITE_PREFIX
from ..snapshot._settings import words

# No verdict depends on a name, and the rules report any fault in the data that it comes from.
_UNREADABLE = (Undecided, LookupError, TypeError, AttributeError)


def provenance(upgrade: Upgrade) -> Dict[str, Any]:
    controller = upgrade.snapshot["controller"]
    run = {
        "user": controller.get("user"),
        "controller": controller.get("hostname"),
        "inventory": controller["inventory_sources"],
        "ansible_version": controller.get("ansible_version"),
        "probed_with": controller.get("checks_version"),
        "judged_with": VERSION,
    }
    return {"cluster": cluster_name(upgrade), "run": run, "site": _site_values(upgrade)}


def cluster_name(upgrade: Upgrade) -> str:
    """Return preflight_cluster_name, or else the API's host name. With a single master, that is the master's name."""
    given = " ".join(str(upgrade.settings.given.get("cluster_name", "")).split())
    master = upgrade.first_master
    sources = (
        lambda: given,
        lambda: master.variables.text("openshift_master_cluster_hostname"),
        lambda: master.answer("fact_file")["cached"]["master.cluster_hostname"],
        lambda: common_hostname(master).text,
    )
    for source in sources:
        with contextlib.suppress(*_UNREADABLE):
            if source():
                return str(source())
    return master.name


def _site_values(upgrade: Upgrade) -> Dict[str, Any]:
    """Return the first master's preflight_site_* values. One that differs between hosts is shown only on request."""
    given = upgrade.settings.given
    patterns = [word.replace(SITE_PREFIX, "", 1) for word in words("show_site", given.get("show_site"))]
    hosts = upgrade.snapshot["inventory"]["hosts"].values()
    values = {}
    for variable, value in upgrade.first_master.inventory.get("variables", {}).items():
        name = variable.replace(SITE_PREFIX, "", 1)
        if name == variable:
            continue
        if "show_site" in given:
            is_shown = any(fnmatchcase(name, pattern) for pattern in patterns)
        else:
            is_shown = all(host["variables"].get(variable) == value for host in hosts)
        if is_shown:
            values[name] = value
    return values

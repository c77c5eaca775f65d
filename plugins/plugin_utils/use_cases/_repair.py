# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The files of a run's repair: repair.yml, undo.yml and inventory.patch."""

from typing import Any, Dict, Mapping

from ...module_utils.repair._step import IN_INVENTORY
from ..basics._finding import BLOCKING, WARN
from ..basics._steps import from_data
from ..inventory_files import _patch
from ..inventory_files._sources import Sources
from ..judge._repair import edits_for
from ..model._upgrade import Upgrade, upgrade_of
from ..reports._repair_lines import PATCH
from ..reports.repair._playbook import playbook_files


def repair_files(snapshot: Mapping[str, Any], report: Mapping[str, Any]) -> Dict[str, Any]:
    """Return each file's text by its name. A playbook is data instead, which the glue writes as YAML."""
    if not any(fix["steps"] or fix["proposed"] for fix in report["fixes"]):
        return {}
    upgrade = upgrade_of(snapshot)
    files = _patch_file(upgrade, report) if report["repair"] and report["repair"]["patch_dir"] else {}
    return {**files, **playbook_files(report, upgrade)}


def _patch_file(upgrade: Upgrade, report: Mapping[str, Any]) -> Dict[str, str]:
    """A replay has one only where the inventory's files are at hand, and are as they were."""
    origins = upgrade.snapshot["inventory"]["origins"]
    paths, hosts = upgrade.snapshot["controller"]["inventory_sources"], upgrade.snapshot["inventory"]["hosts"]
    sources = Sources(paths, origins["playbook_dir"], origins["groups"], hosts)
    if sources.stamp != origins["stamp"]:
        return {}
    wanted = [
        (row["host"], from_data(step))
        for row in report["results"]
        if row["status"] in BLOCKING + (WARN,)
        for step in row["remedy"]["steps"]
        if step["where"] == IN_INVENTORY
    ]
    edits = [edit for outcome in edits_for(upgrade, wanted) if not isinstance(outcome, str) for edit in outcome]
    return {PATCH: _patch.render(sources, origins["root"], edits)}

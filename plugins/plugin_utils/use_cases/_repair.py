# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The files of a run's repair: repair.yml and undo.yml."""

from typing import Any, Dict, Mapping

from ..model._upgrade import upgrade_of
from ..reports.repair._playbook import playbook_files


def repair_files(snapshot: Mapping[str, Any], report: Mapping[str, Any]) -> Dict[str, Any]:
    """Return each playbook by its file's name, as data that the glue writes as YAML."""
    if not any(fix["steps"] or fix["proposed"] for fix in report["fixes"]):
        return {}
    return playbook_files(report, upgrade_of(snapshot))

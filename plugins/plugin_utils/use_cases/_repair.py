# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The files of a run's repair: repair.yml, undo.yml and their module."""

from typing import Any, Dict, Mapping

from ..judge._inventory_question import AskInventory
from ..model._upgrade import upgrade_of
from ..reports.repair._module_file import MODULE_FILE, module_source
from ..reports.repair._playbook import playbooks


def repair_files(snapshot: Mapping[str, Any], report: Mapping[str, Any], ask_glue: AskInventory) -> Dict[str, str]:
    """Return each file's text by its name. The glue turns the playbooks into YAML."""
    if not any(fix["steps"] or fix["proposed"] for fix in report["fixes"]):
        return {}
    files = {
        name: ask_glue({"playbook": each})["text"] for name, each in playbooks(report, upgrade_of(snapshot)).items()
    }
    return dict(files, **{MODULE_FILE: module_source()}) if files else {}

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Diagnoses a failed run from its log, and adds the checks' findings to the diagnosis."""

from typing import Any, Dict, Mapping, Optional

from ..basics._errors import BadInput
from ..diagnosis._confirming import checks_to_run, with_findings
from ..diagnosis._diagnosis import diagnose as diagnosis_of
from ..diagnosis._reading import read_log
from ..logs._file import LogFile
from ..reports import _diagnosis as terminal
from ..reports._terminal import printable
from . import _storage as storage

_FILE = "diagnosis.json"


def diagnose(
    settings: Mapping[str, Any], has_cluster: bool, loaded_yaml: Optional[Mapping[str, Any]] = None
) -> Dict[str, Any]:
    """Return the lines to show, and under `checks` the settings of the run of the checks that should follow, if any.

    If the yaml callback wrote the log, the answer is only `yaml_to_load`. Ask again, with those texts in `loaded_yaml`.
    """
    if not isinstance(settings.get("log"), (str, int)):
        raise BadInput("Name one log to read, with -e preflight_log=~/openshift-ansible.log.")
    path = storage.path_of(settings["log"])
    file = LogFile(path)
    log = read_log(file.blocks())
    if not log.runs:
        raise BadInput(f"{path} holds no run of openshift-ansible, and no error message.")
    documents = dict(loaded_yaml or {})
    diagnosis = diagnosis_of(log, documents.setdefault)
    if documents and loaded_yaml is None:
        return {"yaml_to_load": list(documents)}
    lines = terminal.render(diagnosis)
    lines += ["The compressed file is cut short, so this is not the log's end."] * file.cut_short
    try:
        folder = storage.make_folder(settings.get("report_dir"))
        storage.write_private(folder / _FILE, storage.as_json(diagnosis))
    except OSError as error:
        cause = f"{_FILE} cannot be written to {settings.get('report_dir') or storage.RUNS}: {error.strerror}."
        return {"lines": lines, "refusal": printable(cause)}
    checks = checks_to_run(diagnosis, settings)
    if checks and has_cluster:
        return {"lines": lines + ["Running the checks."], "checks": dict(checks, report_dir=storage.as_text(folder))}
    lines += ["Add the inventory, with -i, to run these checks."] * bool(checks)
    return {"lines": lines + [printable("Diagnosis: " + storage.for_display(folder / _FILE))]}


def confirm(report_dir: str) -> Dict[str, Any]:
    folder = storage.path_of(report_dir)
    diagnosis = with_findings(storage.read_json(folder / _FILE), storage.read_json(folder / "report.json"))
    storage.write_private(folder / _FILE, storage.as_json(diagnosis))
    return {
        "lines": terminal.confirmation(diagnosis) + [printable("Diagnosis: " + storage.for_display(folder / _FILE))]
    }

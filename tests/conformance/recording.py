"""Boots a case, runs the installer on it, and says what happened."""

import re
import sys
from pathlib import Path

import yaml

from tests.conformance.agreement import ABORTED, DID_HARM, STOPPED_BY_GATE, WENT_ON
from tests.conformance.equipment import equipped
from tests.conformance.installer import run_installer
from tests.lab.live import running
from tests.lab.paths import CHECKOUT

LOGS = CHECKOUT / "tests/output/conformance"


def record(case, tree, stock=False):
    """Return the outcome, and the installer's own words, which are not kept."""
    log = LOGS / f"{case.id}.log"
    log.parent.mkdir(parents=True, exist_ok=True)
    thrifty = case.ansible in ("2.6", "2.9") and not stock
    with running(equipped(case.cluster())) as live:
        playbook, arguments = _gated(live, tree, case) if case.gated else (tree.playbook(case.phase), [])
        result, run = run_installer(live, tree, playbook, case.ansible, arguments, thrifty)
        log.write_text(result.output)
        if result.status:
            return _stop(tree, run, result.output)
        harm = case.harm and case.harm(live)
    outcome = {"result": DID_HARM, "harm": harm} if harm else {"result": WENT_ON}
    return outcome | {"tasks": run["tasks"]}, ""


def _gated(live, tree, case):
    """As the manual wires it for the Ansible that these builds run on."""
    live.on_controller([sys.executable, CHECKOUT / "packaging/build_classic.py", live.folder]).checked()
    live.on_controller("tar -xzf ocp_upgrade-checks-classic-*.tar.gz", cwd=live.folder).checked()
    (gate,) = live.folder.glob(f"ocp_upgrade-checks-classic-*/before_{case.phase}.yml")
    site = live.inventory.parent / "site.yml"
    site.write_text(yaml.safe_dump([{"import_playbook": str(path)} for path in (gate, tree.playbook(case.phase))]))
    return site, ["-e", f"preflight_installer_dir={tree.folder}"]


def _stop(tree, run, output):
    # A host's earlier failures were rescued, and the first host to fail for good is the cause.
    for_good = {failure["host"]: failure for failure in run["failures"]}.values()
    failure = next((each for each in run["failures"] if each in for_good), None)
    stop = failure or dict(run["last"] or {"task": None, "file": None}, host=None, message=output[-600:])
    if "PRE-FLIGHT BLOCKED" in output:
        return {"result": STOPPED_BY_GATE, "tasks": run["tasks"]}, re.search(
            r"\n(FAIL|UNKNOWN) .*", output
        ).group().strip()
    path = stop["file"] and Path(stop["file"]).resolve()
    file = str(path.relative_to(tree.folder)) if path and path.is_relative_to(tree.folder) else None
    outcome = {"result": ABORTED, "task": stop["task"], "host": stop["host"], "file": file, "tasks": run["tasks"]}
    return outcome, stop["message"]

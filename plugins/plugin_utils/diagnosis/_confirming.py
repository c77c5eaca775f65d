# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which run of the checks can turn a diagnosis into findings, and what that run then showed."""

import re
from typing import Any, Dict, List, Mapping, Optional

from ..basics._finding import FAIL, PASS, SKIPPED, WAIVED, WARN
from ..judge._catalogue import CHECKS

_PHASE_OF_PLAYBOOK = {
    "upgrade.yml": "upgrade",
    "upgrade_nodes.yml": "nodes",
    "upgrade_control_plane.yml": "control_plane",
}


def checks_to_run(diagnosis: Mapping[str, Any], settings: Mapping[str, Any]) -> Optional[Dict[str, Any]]:
    """The settings of that run. What the operator has named goes before what the log says."""
    wanted = diagnosis["checks"] or [check for suspect in diagnosis["suspects"] for check in suspect["checks"]]
    folder, _slash, playbook = (diagnosis["run"]["playbook"] or "").rpartition("/")

    def running_in(phase: str) -> List[str]:
        return [check.id for check in CHECKS if check.id in wanted and phase in check.phases]

    widest = max(_PHASE_OF_PLAYBOOK.values(), key=lambda phase: len(running_in(phase)))
    phase = settings.get("phase") or _PHASE_OF_PLAYBOOK.get(playbook, widest)
    release = re.search(r"/upgrades/v3_(\d+)$", folder)
    target = settings.get("target") or (f"v3.{release.group(1)}" if release else "")
    checks = running_in(phase) or wanted  # In a phase that does not exist, the run refuses the phase.
    return {"checks": checks, "phase": phase, "target": target} if checks else None


def with_findings(diagnosis: Mapping[str, Any], report: Mapping[str, Any]) -> Dict[str, Any]:
    """A finding on any host counts: a task often fails on another host than the one that has the fault."""
    wanted = set(diagnosis["checks"]).union(*(suspect["checks"] for suspect in diagnosis["suspects"]))
    findings = [row for row in report["results"] if row["status"] not in (PASS, SKIPPED)]
    confirmed = [row["check"] for row in findings if row["check"] in wanted and row["status"] in (FAIL, WARN, WAIVED)]
    return dict(diagnosis, confirmed=list(dict.fromkeys(confirmed)), results=findings)

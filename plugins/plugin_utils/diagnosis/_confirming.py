# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Chooses the checks that can confirm a diagnosis, and compares their findings with it."""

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
    """Return the settings for a run of the checks, or None. The operator's phase and target outrank the log's."""
    wanted = diagnosis["checks"] or [check for suspect in diagnosis["suspects"] for check in suspect["checks"]]
    folder, _slash, playbook = (diagnosis["run"]["playbook"] or "").rpartition("/")

    def running_in(phase: str) -> List[str]:
        return [check.id for check in CHECKS if check.id in wanted and phase in check.phases]

    widest = max(_PHASE_OF_PLAYBOOK.values(), key=lambda phase: len(running_in(phase)))
    phase = settings.get("phase") or _PHASE_OF_PLAYBOOK.get(playbook, widest)
    release = re.search(r"/upgrades/v3_(\d+)$", folder)
    target = settings.get("target") or (f"v3.{release.group(1)}" if release else "")
    checks = running_in(phase) or wanted  # For a misspelt phase, let the run itself say so.
    return {"checks": checks, "phase": phase, "target": target} if checks else None


def with_findings(diagnosis: Mapping[str, Any], report: Mapping[str, Any]) -> Dict[str, Any]:
    """Return the diagnosis with the report's findings, and with the checks that confirm it."""
    findings = [row for row in report["results"] if row["status"] not in (PASS, SKIPPED)]
    whole = dict(diagnosis, results=findings)
    confirming = [row["check"] for row in faults(whole) if is_where_it_failed(diagnosis, row)]
    return dict(whole, confirmed=list(dict.fromkeys(confirming)))


def faults(diagnosis: Mapping[str, Any]) -> List[Mapping[str, Any]]:
    """Return the results in which a check that the diagnosis names has found a fault, on any host."""
    wanted = set(diagnosis["checks"]).union(*(suspect["checks"] for suspect in diagnosis["suspects"]))
    return [row for row in diagnosis["results"] if row["check"] in wanted and row["status"] in (FAIL, WARN, WAIVED)]


def is_where_it_failed(diagnosis: Mapping[str, Any], result: Mapping[str, Any]) -> bool:
    """A result for the whole cluster concerns every host. If the log names no host of the cluster, any host counts."""
    failed = set(diagnosis["hosts"]) - {"localhost"}
    return not failed or result["host"] is None or result["host"] in failed

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Copies what is needed of an earlier run into the snapshot, so that a replay needs no other file."""

from pathlib import Path
from typing import Any, Dict, Mapping

from ..basics._errors import BadInput
from ..basics._finding import BLOCKING
from ..basics._phases import AFTER
from ..judge._approval import record
from ..judge._diff import findings_of
from ..judge._facts import facts_of
from ..judge._report import judge
from ..judge._waivers import GROWN
from ..model._baseline import state_of
from ..model._upgrade import Upgrade, upgrade_of
from ..snapshot import _document as snapshots
from . import _storage as storage
from ._report_folder import earlier_runs


def named_baseline(location: Any, upgrade: Upgrade) -> Dict[str, Any]:
    """Read the baseline from a run's folder, from any file in that folder, or from a lone snapshot."""
    folder = _run_at(storage.path_of(location))
    snapshot = storage.read_snapshot(str(folder))
    with snapshots.refusing_damage(str(folder)):
        stored = folder / "report.json"
        report = _with_items(storage.read_json(stored), snapshot) if stored.exists() else judge(snapshot)
        baseline = digest(snapshot, report, upgrade.phase)
    refuse_other_cluster(baseline, upgrade.snapshot)
    return baseline


def _with_items(report: Mapping[str, Any], snapshot: Mapping[str, Any]) -> Mapping[str, Any]:
    """Add the findings' items to an earlier release's report, by working them out from its snapshot."""
    if not findings_of(report["results"]) or any("items" in row for row in report["results"]):
        return report
    items = {(row["check"], row["host"]): row["items"] for row in judge(snapshot)["results"] if "items" in row}
    keyed = (((row["check"], row["host"]), row) for row in report["results"])
    return dict(report, results=[dict(row, items=items[key]) if key in items else row for key, row in keyed])


def _run_at(path: Path) -> Path:
    """Find the run that a path means. In a folder that is being used again, the last whole run is under earlier/.

    A run that went beyond its approval is passed over there, or the same command would pass on its second try.
    """
    lone_snapshot = path.is_file() and path.name not in storage.REPORTS
    folder = path.parent if path.name in (*storage.REPORTS, "snapshot.json") else path
    if lone_snapshot or (folder / "snapshot.json").exists():
        return path if lone_snapshot else folder
    if not earlier_runs(folder) and not path.exists():
        raise BadInput(f"preflight_baseline {path} does not exist. Name the folder of an earlier run.")
    runs = earlier_runs(folder)
    accepted = next((run for run in reversed(runs) if not _went_beyond_approval(run / "report.json")), None)
    if runs and not accepted:
        raise BadInput(f"preflight_baseline {path} holds only runs that differed from their own baseline. Name one.")
    return accepted or folder


def _went_beyond_approval(report: Path) -> bool:
    with snapshots.refusing_damage(str(report)):
        rows = storage.read_json(report)["results"] if report.exists() else []
        blocking = [row for row in rows if row["status"] in BLOCKING]
        return any(row["check"] == "topology.as_approved" or GROWN in (row["evidence"] or {}) for row in blocking)


def refuse_other_cluster(baseline: Mapping[str, Any], snapshot: Mapping[str, Any]) -> None:
    if not snapshots.same_cluster(baseline["masters"], snapshots.masters_of(snapshot)):
        raise BadInput("preflight_baseline is a run against another cluster: its masters are not these.")


def digest(snapshot: Mapping[str, Any], report: Mapping[str, Any], phase: str) -> Dict[str, Any]:
    upgrade = upgrade_of(snapshot)
    # An earlier run after the same phase saw the upgraded cluster. The state before the phase is in its own baseline.
    repeated = phase in AFTER and report["phase"] == phase
    return dict(
        {field: report[field] for field in ("taken_at", "phase", "verdict", "complete")},
        masters=snapshots.masters_of(snapshot),
        findings=findings_of(report["results"]),
        approval=record(snapshot, report),
        state=(snapshot.get("baseline") or {}).get("state") if repeated else state_of(upgrade),
        **({} if upgrade.ad_hoc else {"facts": facts_of(upgrade)}),
    )

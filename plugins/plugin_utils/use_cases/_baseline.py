# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Finds an earlier run, and keeps in the snapshot what is needed of it, so that a replay needs nothing else."""

import os
import re
from pathlib import Path
from typing import Any, Dict, Iterator, Mapping, Optional

from ..basics._errors import BadInput
from ..basics._phases import AFTER
from ..judge._diff import findings_of
from ..judge._report import judge
from ..model._baseline import state_of
from ..model._upgrade import Upgrade, upgrade_of
from ..releases._versions import dotted
from ..snapshot import _document as snapshots
from . import _storage as storage
from ._report_folder import earlier_runs

_PRECEDED_BY = {"after_control_plane": ("control_plane", "upgrade"), "after_nodes": ("nodes", "upgrade")}
_HEADING_BYTES = 1024


def named_baseline(location: Any, upgrade: Upgrade) -> Dict[str, Any]:
    """From the folder of a run, from any file in it, or from a snapshot alone."""
    folder = _run_at(storage.path_of(location))
    snapshot = storage.read_snapshot(str(folder))
    with snapshots.refusing_damage(str(folder)):
        stored = folder / "report.json"
        baseline = digest(snapshot, storage.read_json(stored) if stored.exists() else judge(snapshot), upgrade.phase)
    refuse_other_cluster(baseline, upgrade.snapshot)
    return baseline


def _run_at(path: Path) -> Path:
    """A folder that is used again has set its last whole run aside, if only a moment ago for this run."""
    lone_snapshot = path.is_file() and path.name not in storage.REPORTS
    folder = path.parent if path.name in (*storage.REPORTS, "snapshot.json") else path
    if lone_snapshot or (folder / "snapshot.json").exists():
        return path if lone_snapshot else folder
    if not earlier_runs(folder) and not path.exists():
        raise BadInput(f"preflight_baseline {path} does not exist. Name the folder of an earlier run.")
    return (earlier_runs(folder) or [folder])[-1]


def refuse_other_cluster(baseline: Mapping[str, Any], snapshot: Mapping[str, Any]) -> None:
    if not snapshots.same_cluster(baseline["masters"], snapshots.masters_of(snapshot)):
        raise BadInput("preflight_baseline is a run against another cluster: its masters are not these.")


def default_baseline(upgrade: Upgrade, report_dir: Optional[str]) -> Optional[Dict[str, Any]]:
    """After a phase, this cluster's last complete, passing run before it."""
    if upgrade.phase not in AFTER:
        return None
    own_folder = _absolute(report_dir) if report_dir else None
    headings = {folder: _heading(folder) for folder in _earlier_runs(own_folder)}
    runs = [folder for folder, heading in headings.items() if heading.get("target") == dotted(upgrade.target)]
    masters = snapshots.masters_of(upgrade.snapshot)
    for folder in sorted(runs, key=lambda folder: headings[folder].get("taken_at", ""), reverse=True):
        try:
            baseline = _offered_by(folder, headings[folder], upgrade.phase, reused=folder == own_folder)
        except BadInput:
            continue  # Nobody named this run, so its damage is no reason to stop.
        if baseline and snapshots.same_cluster(baseline["masters"], masters):
            return baseline
    return None


def _offered_by(folder: Path, heading: Mapping[str, str], phase: str, reused: bool) -> Optional[Dict[str, Any]]:
    with snapshots.refusing_damage(str(folder)):
        if _is_fit(heading.get("phase"), heading.get("verdict"), heading.get("complete") == "true", phase):
            return digest(storage.read_snapshot(str(folder)), storage.read_json(folder / "report.json"), phase)
        # Where one folder is used for every run, the first run after the phase has replaced the one before it.
        if reused and heading.get("phase") == phase:
            kept = storage.read_snapshot(str(folder)).get("baseline")
            return kept if kept and _is_fit(kept["phase"], kept["verdict"], kept["complete"], phase) else None
    return None


def _is_fit(phase: Optional[str], verdict: Optional[str], complete: bool, after: str) -> bool:
    return phase in _PRECEDED_BY[after] and verdict == "pass" and complete


def _absolute(location: Any) -> Path:
    return Path(os.path.abspath(str(storage.path_of(location))))


def _earlier_runs(own_folder: Optional[Path]) -> Iterator[Path]:
    """The default folders, and those beside preflight_report_dir."""
    for parent in [_absolute(storage.RUNS)] + ([own_folder.parent] if own_folder else []):
        try:
            for folder in sorted(parent.iterdir()):
                yield from [folder, *earlier_runs(folder)]
        except OSError:
            continue


def _heading(folder: Path) -> Dict[str, str]:
    """The first fields of a run's report. Parsing each of a year's nightly reports would take minutes."""
    path = folder / "report.json"
    try:
        # Another user's folder may stand beside ours, in /tmp.
        if not path.is_file() or path.stat().st_uid != os.getuid():
            return {}
        with path.open("rb") as stream:
            return dict(re.findall(r'(?m)^ "(\w+)": "?([^",]*)', stream.read(_HEADING_BYTES).decode("latin-1")))
    except OSError:
        return {}


def digest(snapshot: Mapping[str, Any], report: Mapping[str, Any], phase: str) -> Dict[str, Any]:
    # An earlier run after the same phase saw the upgraded cluster. The state before the phase is in its own baseline.
    repeated = phase in AFTER and report["phase"] == phase
    return dict(
        {field: report[field] for field in ("taken_at", "phase", "verdict", "complete")},
        masters=snapshots.masters_of(snapshot),
        findings=findings_of(report["results"]),
        state=(snapshot.get("baseline") or {}).get("state") if repeated else state_of(upgrade_of(snapshot)),
    )

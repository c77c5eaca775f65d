# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""From a whole snapshot to the files and the lines that end a run."""

from pathlib import Path
from typing import Any, Dict, Mapping, Optional, Tuple

from ..judge._report import judge
from ..reports import _html, _junit
from ..reports import _terminal as terminal
from ..snapshot._document import compact
from . import _storage as storage


def judge_and_store(snapshot: Mapping[str, Any], report_dir: Optional[str]) -> Tuple[Dict[str, Any], Optional[Path]]:
    report = judge(snapshot)
    try:
        folder = storage.make_folder(report_dir)
        storage.write_private(folder / "snapshot.json", storage.as_json(compact(snapshot)))
        storage.write_private(folder / "report.json", storage.as_json(report))
        storage.write_private(folder / "junit.xml", _junit.render(report))
        storage.write_private(folder / "report.html", _html.render(report))
    except OSError as error:
        cause = f"{report_dir or storage.RUNS}: {error.strerror}"
        return judge(dict(snapshot, controller=dict(snapshot["controller"], report_error=cause))), None
    return report, folder


def outcome(report: Mapping[str, Any], folder: Optional[Path]) -> Dict[str, Any]:
    """What the glue shows, and what it hands to later tasks."""
    summary = {key: report[key] for key in ("verdict", "cluster", "complete", "phase", "target", "counts")}
    return {
        "lines": terminal.render(report, storage.for_display(folder / "report.html") if folder else None),
        "summary": dict(summary, headline=terminal.headline(report), report_dir=str(folder) if folder else None),
    }

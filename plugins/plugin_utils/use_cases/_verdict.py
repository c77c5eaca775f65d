# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Judges a complete snapshot, writes the run's files, and makes the lines that end the run."""

from pathlib import Path
from typing import Any, Dict, Mapping, NamedTuple, Optional

from ..judge._inventory_question import AskInventory
from ..reports import _html, _junit
from ..reports import _terminal as terminal
from ..reports._repair_lines import PATCH
from ..snapshot._document import compact
from . import _report_folder as report_folder
from . import _storage as storage
from ._patch import Judged, judge_with_patch
from ._repair import repair_files


class Stored(NamedTuple):
    report: Dict[str, Any]
    folder: Optional[Path] = None
    playbooks: Mapping[str, Any] = {}  # The glue writes these into the folder.


def judge_and_store(
    snapshot: Mapping[str, Any],
    report_dir: Optional[str],
    ask_glue: Optional[AskInventory] = None,
    is_replay: bool = False,
) -> Stored:
    def judged(ask: Optional[AskInventory], **controller: str) -> Judged:
        return judge_with_patch(dict(snapshot, controller=dict(snapshot["controller"], **controller)), ask, is_replay)

    try:
        folder = storage.make_folder(report_dir)
        with_places, report, patch = judged(ask_glue, report_dir=storage.as_text(folder))
        repair = dict(repair_files(snapshot, report), **({PATCH: patch} if patch else {}))
        texts = {name: text for name, text in repair.items() if isinstance(text, str)}
        report_folder.store(folder, {**_files_of(dict(snapshot, inventory=with_places["inventory"]), report), **texts})
        return Stored(report, folder, {name: repair[name] for name in repair if name not in texts})
    except OSError as error:
        cause = f"{report_dir or storage.RUNS}: {error.strerror}"
        report_folder.mark_stopped(report_dir, f"The report cannot be written to {cause}.")
        return Stored(judged(None, report_error=cause).report)


def _files_of(snapshot: Mapping[str, Any], report: Mapping[str, Any]) -> Dict[str, str]:
    return {
        "snapshot.json": storage.as_json(compact(snapshot)),
        "report.json": storage.as_json(report),
        "junit.xml": _junit.render(report),
        "report.html": _html.render(report),
    }


def outcome(stored: Stored) -> Dict[str, Any]:
    """Return the lines that the glue shows, and the summary that it passes to later tasks."""
    report, folder, playbooks = stored
    summary = {key: report[key] for key in ("verdict", "cluster", "complete", "phase", "target", "counts")}
    summary.update(headline=terminal.headline(report), report_dir=storage.as_text(folder) if folder else None)
    page = storage.for_display(folder / "report.html") if folder else None
    message = terminal.why_stopped(report, page)
    return {"lines": terminal.render(report, page), "summary": summary, "message": message, "playbooks": playbooks}

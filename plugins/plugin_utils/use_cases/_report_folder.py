# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A run's folder. It shows the last run alone, however that ended, and keeps the others under earlier/."""

import contextlib
import os
import tempfile
import time
from pathlib import Path
from typing import List, Mapping, Optional

from ..reports import _stopped
from ..snapshot._document import TIME_FORMAT
from . import _storage as storage

EARLIER = "earlier"
PLAN_FILES = ("plan.json", "plan.md", "images.txt")
_RUN_FILES = (*storage.REPORTS, "snapshot.json", "repair.yml", "undo.yml", "inventory.patch", *PLAN_FILES)
# CI servers collect **/junit.xml and **/*.xml.
_KEPT_AS = {"junit.xml": "junit.xml.txt"}
_UNFINISHED = "The run has not finished: it is still going on, or was interrupted."


def store(wanted: Optional[str], files: Mapping[str, str]) -> Path:
    """A run's files, by name."""
    folder = storage.make_folder(wanted)
    _set_aside(folder)
    try:
        for name, text in files.items():
            storage.write_private(folder / name, text)
    except OSError:
        for name in files:  # The run is now blocked, whatever these say.
            with contextlib.suppress(FileNotFoundError):
                (folder / name).unlink()
        raise
    return folder


def mark_stopped(report_dir: Optional[str], reason: str = _UNFINISHED) -> None:
    """Where this fails, so will the report, and topology.report_folder says why."""
    if report_dir:
        with contextlib.suppress(OSError):
            store(report_dir, _stopped.render(reason, time.strftime(TIME_FORMAT, time.gmtime())))


def earlier_runs(folder: Path) -> List[Path]:
    """The runs that were set aside in this folder, oldest first."""
    snapshots = sorted((folder / EARLIER).glob("*/snapshot.json"), key=lambda path: path.stat().st_mtime_ns)
    return [path.parent for path in snapshots]


def _set_aside(folder: Path) -> None:
    if not (folder / "snapshot.json").exists() and _is_stopped(folder / "report.json"):
        return
    files = [folder / name for name in _RUN_FILES if (folder / name).is_file()]
    if not files:
        return
    stamp = time.strftime("%Y%m%d-%H%M%S", time.localtime(files[0].stat().st_mtime))
    try:
        (folder / EARLIER).mkdir(mode=0o700, exist_ok=True)
        kept = Path(tempfile.mkdtemp(prefix=stamp + "-", dir=str(folder / EARLIER)))
        places = [kept / _KEPT_AS.get(path.name, path.name) for path in files]
    except OSError:  # A full disk has no room for a folder, but still renames.
        places = [path.with_name(f"{path.name}.{stamp}") for path in files]
    for path, place in zip(files, places):
        os.rename(str(path), str(place))


def _is_stopped(report: Path) -> bool:
    if not report.is_file():
        return False
    with report.open("rb") as stream:
        return b'\n "stopped": ' in stream.read(100)

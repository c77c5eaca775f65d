# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Manages a run's folder. The folder shows only the last run, however it ended, and keeps the others in earlier/."""

import contextlib
import os
import tempfile
import time
from pathlib import Path
from typing import List, Mapping, Optional, Union

from ..reports import _plan_mirror, _stopped
from ..reports.repair._module_file import MODULE_FILE
from ..snapshot._document import TIME_FORMAT
from . import _storage as storage

EARLIER = "earlier"
_PLAN_FILES = ("plan.json", "plan.md", "plan.html", *_plan_mirror.FILES)
_REPAIR_FILES = ("repair.yml", "undo.yml", MODULE_FILE, "inventory.patch")
_RUN_FILES = (*storage.REPORTS, "snapshot.json", *_REPAIR_FILES, *_PLAN_FILES)
# CI servers collect **/junit.xml and **/*.xml.
_KEPT_AS = {"junit.xml": "junit.xml.txt"}
_UNFINISHED = "The run has not finished: it is still going on, or was interrupted."


def store(wanted: Union[Path, str, None], files: Mapping[str, str]) -> Path:
    """Write a run's files, which are given by name."""
    folder = storage.make_folder(wanted)
    _set_aside(folder)
    try:
        for name, text in files.items():
            (folder / name).parent.mkdir(mode=0o700, exist_ok=True)
            storage.write_private(folder / name, text)
    except OSError:
        for name in files:  # The run is now blocked, whatever these files say.
            with contextlib.suppress(FileNotFoundError):
                (folder / name).unlink()
        raise
    return folder


def mark_stopped(report_dir: Optional[str], reason: str = _UNFINISHED) -> None:
    """Write a report that says the run has not finished. If that fails, topology.report_folder reports why later."""
    if report_dir:
        with contextlib.suppress(OSError):
            store(report_dir, _stopped.render(reason, time.strftime(TIME_FORMAT, time.gmtime())))


def earlier_runs(folder: Path) -> List[Path]:
    """List the runs that were moved to this folder's earlier/, oldest first."""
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
        places = [kept / _KEPT_AS.get(path.name, str(path.relative_to(folder))) for path in files]
        for place in places:
            place.parent.mkdir(mode=0o700, exist_ok=True)
    except OSError:  # On a full disk a folder cannot be made, but files can still be renamed.
        places = [path.with_name(f"{path.name}.{stamp}") for path in files]
    for path, place in zip(files, places):
        os.rename(str(path), str(place))
    if folder / MODULE_FILE in files:
        with contextlib.suppress(OSError):  # The folder may also hold modules of the site's own.
            (folder / MODULE_FILE).parent.rmdir()


def _is_stopped(report: Path) -> bool:
    if not report.is_file():
        return False
    with report.open("rb") as stream:
        return b'\n "stopped": ' in stream.read(100)

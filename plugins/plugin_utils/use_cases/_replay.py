# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Judges stored snapshots again, with the same or with other settings."""

import glob
import os
from typing import Any, Dict, List, Mapping, Optional, Sequence

from ...module_utils.host._logins import without_logins
from ..basics._errors import BadInput
from ..judge import _catalogue as catalogue
from ..judge._inventory_question import AskInventory
from ..judge._waivers import refuse_blank_expiry
from ..model._upgrade import Upgrade, upgrade_of
from ..releases._builds import BUILDS
from ..snapshot import _document as snapshots
from ..snapshot._earlier_runs import CONVERTED_FROM, WHAT_IF
from ..snapshot._setting_names import unknown_settings
from ..snapshot._settings import refuse_unknown_options, structured
from . import _plan as planning
from ._baseline import named_baseline
from ._installer import find_installer
from ._live import LOCATIONS
from ._slices import merged
from ._storage import path_of, read_snapshot
from ._verdict import judge_and_store, outcome


def replay(
    settings: Mapping[str, Any],
    names: Sequence[str] = (),
    ask_glue: Optional[AskInventory] = None,
    installation: Optional[Mapping[str, Any]] = None,
) -> Dict[str, Any]:
    unknown_settings(names)
    given = structured(settings.get("snapshot"))
    if not given:
        raise BadInput("Name the snapshot to replay, with -e preflight_snapshot=<folder>/snapshot.json.")
    if "installer_dir" in settings and "installer_version" not in settings:
        settings = dict(settings, installer_version=find_installer(settings["installer_dir"])["version"])
    paths = [path for item in (given if isinstance(given, list) else [given]) for path in _paths(str(item))]
    with snapshots.refusing_damage(paths[0] if len(paths) == 1 else "One of the snapshots"):
        # A glob that matches one slice has lost the others, whereas a file that is named alone is the whole run.
        is_whole_run = paths == [str(path_of(given))]
        if is_whole_run:
            snapshot = read_snapshot(paths[0])
        else:
            snapshot = merged((path, read_snapshot(path)) for path in dict.fromkeys(paths))
        if settings.get("phase") == planning.PLAN:
            changes = {name: value for name, value in settings.items() if name not in LOCATIONS}
            return planning.from_snapshot(
                snapshot, without_logins(changes, keep_queries=True), settings.get("report_dir"), installation or {}
            )
        as_taken, snapshot = snapshot["settings"], with_settings(snapshot, settings)
        # If the findings differ, they need the repair.yml that this replay writes. Otherwise they keep the original
        # commands.
        if not is_whole_run or snapshot["settings"] != as_taken or "baseline" in settings:
            snapshot["controller"] = {key: each for key, each in snapshot["controller"].items() if key != "report_dir"}
        if "baseline" in settings:
            snapshot["baseline"] = named_baseline(settings["baseline"], upgrade_of(snapshot))
        return outcome(*judge_and_store(snapshot, settings.get("report_dir"), ask_glue, is_replay=True))


def _paths(text: str) -> List[str]:
    """Expand a path, a glob or a list of them. A path that exists is taken as it is, even with commas or brackets."""
    path = str(path_of(text))
    matches = [path] if os.path.exists(path) else sorted(glob.glob(path))
    if matches:
        return matches
    parts = [part.strip() for part in text.split(",") if part.strip()]
    if len(parts) > 1 and glob.glob(str(path_of(parts[0]))):
        return [path for part in parts for path in _paths(part)]
    raise BadInput(f"preflight_snapshot names {text}, and there is no such file.")


def with_settings(snapshot: Mapping[str, Any], settings: Mapping[str, Any]) -> Dict[str, Any]:
    """Copy the snapshot with other settings, and without the answers that those settings make invalid."""
    refuse_unknown_options(settings)
    refuse_blank_expiry(settings)
    changes = {name: value for name, value in settings.items() if name not in LOCATIONS}
    changed = dict(snapshot, settings=without_logins(dict(snapshot["settings"], **changes), keep_queries=True))
    if "ansible_version" in changes and "play" in snapshot["controller"]:  # A replay starts no upgrade.
        play = dict(snapshot["controller"]["play"], starts_installer=False)
        changed["controller"] = dict(snapshot["controller"], play=play)
    before, after = upgrade_of(snapshot), upgrade_of(changed)
    hosts = {
        name: {probe: answer for probe, answer in answers.items() if probe != "packages"}
        if _asks_other_repositories(before, after, answers)
        else answers
        for name, answers in snapshot["hosts"].items()
    }
    if CONVERTED_FROM in snapshot and _asks_more(before, after):
        changed[WHAT_IF] = True
    return dict(changed, hosts=hosts)


def _asks_more(before: Upgrade, after: Upgrade) -> bool:
    old, new = ({check.id for check in catalogue.selected(each.settings)} for each in (before, after))
    upgrades = {(each.phase, each.target, each.settings.build) for each in (before, after)}
    return bool(new - old) or len(upgrades) > 1


def _asks_other_repositories(before: Upgrade, after: Upgrade, answers: Mapping[str, Any]) -> bool:
    old, new = before.settings, after.settings
    if set(old.enable_repos) != set(new.enable_repos) or set(old.disable_repos) != set(new.disable_repos):
        return True
    defaults = {upgrade.does(BUILDS.ADDED_REPOSITORIES_START_DISABLED) for upgrade in (before, after)}
    return len(defaults) > 1 and any(repo["added"] for repo in answers.get("packages", {}).get("repos", ()))

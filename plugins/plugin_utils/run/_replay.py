# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Judging a stored snapshot again, as it was or with other settings."""

from typing import Any, Dict, Mapping

from .._errors import BadInput
from .._settings import refuse_unknown_options, words
from ._installer import find_installer
from ._live import LOCATIONS
from ._storage import read_snapshot
from ._verdict import judge_and_store, outcome


def replay(settings: Mapping[str, Any]) -> Dict[str, Any]:
    locations = words("snapshot", settings.get("snapshot"))
    if not locations:
        raise BadInput("Name the snapshot to replay, with -e preflight_snapshot=<folder>/snapshot.json.")
    snapshot = read_snapshot(locations[0])
    if "installer_dir" in settings and "installer_version" not in settings:
        settings = dict(settings, installer_version=find_installer(settings["installer_dir"])["version"])
    return outcome(*judge_and_store(with_settings(snapshot, settings), settings.get("report_dir")))


def with_settings(snapshot: Mapping[str, Any], settings: Mapping[str, Any]) -> Dict[str, Any]:
    """The same observations under other settings."""
    refuse_unknown_options(settings)
    before = snapshot["settings"]
    after = dict(before, **{name: value for name, value in settings.items() if name not in LOCATIONS})
    hosts = snapshot["hosts"]
    if any(
        set(words(name, before.get(name))) != set(words(name, after.get(name)))
        for name in ("enable_repos", "disable_repos")
    ):
        # The repositories were asked with other switches, so their answers no longer hold.
        hosts = {
            name: {probe: answer for probe, answer in survey.items() if probe != "packages"}
            for name, survey in hosts.items()
        }
    return dict(snapshot, settings=after, hosts=hosts)

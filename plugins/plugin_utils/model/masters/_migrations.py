# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The upgrade's two storage migrations: one on the release that runs now, and one on the target."""

from typing import List, NamedTuple, Optional

from ...basics._finding import WARN, Finding
from ...releases._api_servers import migration_fails_on, releases_before
from ...releases._builds import BUILDS
from ...releases._versions import Version, release_of
from ...snapshot._answers import if_known
from ...upstream._causes import task_of
from .._own_checks import waived_by_switch
from .._upgrade import Upgrade

SWITCHES = "openshift_upgrade_(pre|post)_storage_migration_(enabled|fatal)"


class _Migration(NamedTuple):
    when: str
    is_fatal: bool  # This holds unless the inventory changes it.
    task: str


_BEFORE = _Migration("pre", True, f"{task_of('storage_migration_fails')}.")
_AFTER = _Migration("post", False, f"{task_of('storage_migration_fails', 'migrate_storage')}, if it persists.")


def served_release(upgrade: Upgrade) -> Version:
    """Return the release that the masters run now. That is the target if an interrupted upgrade is run again."""
    return release_of(if_known(lambda: upgrade.control_plane_version)) or upgrade.source or upgrade.target


def stops_a_migration(upgrade: Upgrade, fault: str) -> bool:
    return bool(_failing(upgrade, fault))


def in_migration(upgrade: Upgrade, fault: str, finding: Finding) -> Finding:
    """Set the finding's status by which migrations fail on the fault, and whether the inventory makes them fatal."""
    failing = _failing(upgrade, fault)
    fatal = [each for each in failing if not _lenient_switch(upgrade, each)]
    if fatal and (_BEFORE in fatal or _BEFORE not in failing):
        return finding._replace(breaks=fatal[0].task)
    if fatal:
        return finding._replace(status=WARN, breaks=_AFTER.task)
    if _BEFORE in failing:
        return waived_by_switch(finding._replace(breaks=_BEFORE.task), _lenient_switch(upgrade, _BEFORE) or "")
    return finding._replace(status=WARN, breaks=f"{_AFTER.task} The upgrade goes on, with the migration unfinished.")


def _failing(upgrade: Upgrade, fault: str) -> List[_Migration]:
    releases = [(_BEFORE, each) for each in releases_before(served_release(upgrade), upgrade.target)]
    made = [*releases, (_AFTER, upgrade.target)] if upgrade.does(BUILDS.MIGRATES_STORAGE) else []
    return [migration for migration, release in made if migration_fails_on(fault, release)]


def _lenient_switch(upgrade: Upgrade, migration: _Migration) -> Optional[str]:
    for part, default in (("enabled", True), ("fatal", migration.is_fatal)):
        name = f"openshift_upgrade_{migration.when}_storage_migration_{part}"
        if not upgrade.variables.flag(name, default=default):
            return name
    return None

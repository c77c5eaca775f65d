# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The site's own backups, where it has said where it keeps them."""

import re
from typing import Any, Dict, Optional

from ...module_utils.probes._file_ages import File, FileAge
from ..basics._errors import BadInput
from ..basics._words import count
from ..snapshot._answers import known, not_in_snapshot
from ._requests import HostProbe
from ._upgrade import Host, Upgrade

ETCD_PATH, CONFIG_PATH, MAX_AGE = "etcd_backup_path", "config_backup_path", "backup_max_age_hours"

_DEFAULT_HOURS = 24


def file_age(host: Host, path: str) -> FileAge:
    ages = host.answer("file_ages")
    if path not in ages:
        raise not_in_snapshot("the age of " + path)
    return known(ages[path])


def path_of(upgrade: Upgrade, option: str) -> str:
    """Empty where the site has not said."""
    path = upgrade.settings.given.get(option, "")
    if path and not (isinstance(path, str) and path.strip().startswith("/")):
        raise BadInput(f"preflight_{option} is {path}. Give one absolute path on the hosts, which may be a glob.")
    return str(path).strip()


def max_age_hours(upgrade: Upgrade) -> float:
    value = upgrade.settings.given.get(MAX_AGE, _DEFAULT_HOURS)
    if not re.fullmatch(r"\d{1,6}(\.\d+)?", str(value).strip()) or not float(value):
        raise BadInput(f"preflight_{MAX_AGE} is {value}. Give a number of hours, such as 24.")
    return float(value)


def probe_for(option: str) -> HostProbe:
    return HostProbe("file_ages", lambda host: _request(host.upgrade, option))


def _request(upgrade: Upgrade, option: str) -> Optional[Dict[str, Any]]:
    path = path_of(upgrade, option)
    max_age_hours(upgrade)  # Refuses a mistake before any host is probed.
    return {"paths": [path]} if path else None


def newest(host: Host, option: str) -> Optional[File]:
    """An empty file is what a failed backup leaves."""
    return file_age(host, path_of(host.upgrade, option))["newest_with_content"]


def is_recent(upgrade: Upgrade, backup: Optional[File]) -> bool:
    return backup is not None and backup["age_seconds"] <= max_age_hours(upgrade) * 3600


def in_words(backup: File) -> str:
    hours = max(0, backup["age_seconds"]) // 3600
    return f"{backup['path']}, {count(hours, 'hour') if hours < 72 else count(hours // 24, 'day')} old"

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Finds every check, and selects those of a run."""

import importlib
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path
from typing import List, Sequence

from ..basics._errors import BadInput
from ..basics._phases import HEALTH
from ..rules._check import Check
from ..rules.custom._checks import custom_checks
from ..snapshot._settings import Settings, nearest
from ._health import for_health, with_health

# These are the folders of rules/. Of several findings with one cause and status, the first in this order is reported.
GROUPS = (
    "inventory",
    "cluster",
    "topology",
    "excluders",
    "packages",
    "fact_cache",
    "node_name",
    "host",
    "etcd",
    "certificates",
    "images",
)
_FILES = [
    importlib.import_module(f"..rules.{group}.{path.stem}", __package__)
    for group in GROUPS
    for path in sorted((Path(__file__).parents[1] / "rules" / group).glob("_[a-z]*.py"))
]
CHECKS: List[Check] = [with_health(each) for file in _FILES for each in vars(file).values() if isinstance(each, Check)]

REACHABLE = "topology.reachable"
# Every run has these. Otherwise a host that is down, or a report that cannot be written, would go unreported.
_ALWAYS = (REACHABLE, "topology.report_folder")


@lru_cache(maxsize=4096)
def covers(pattern: str, check_id: str) -> bool:
    """Whether an id, a group or a glob names this check."""
    pattern = pattern.lower()
    return fnmatchcase(check_id, pattern) or fnmatchcase(check_id.partition(".")[0], pattern)


def refuse_unknown(option: str, patterns: Sequence[str], checks: Sequence[Check]) -> None:
    ids = [check.id for check in checks]
    for pattern in patterns:
        if not any(covers(pattern, each) for each in ids):
            hint = nearest(pattern, ids + [each.partition(".")[0] for each in ids])
            raise BadInput(f"{option} names {pattern}, which is no check or group.{hint}")


def all_checks(settings: Settings) -> List[Check]:
    return CHECKS + custom_checks(settings)


def for_phase(settings: Settings) -> List[Check]:
    checks = [check for check in all_checks(settings) if settings.phase in check.phases]
    return list(map(for_health, checks)) if settings.phase == HEALTH else checks


def selected(settings: Settings) -> List[Check]:
    refuse_unknown("preflight_checks", settings.checks, all_checks(settings))
    return _named_by((settings.checks or ("*",)) + _ALWAYS, settings)


def asked_for(settings: Settings) -> List[Check]:
    """Return the checks that preflight_checks names, without those that every run adds."""
    return _named_by(settings.checks or ("*",), settings)


def _named_by(patterns: Sequence[str], settings: Settings) -> List[Check]:
    return [check for check in for_phase(settings) if any(covers(pattern, check.id) for pattern in patterns)]

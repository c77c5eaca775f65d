# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Every check, and the choice among them."""

from fnmatch import fnmatchcase
from typing import List, Sequence

from ._check import Check
from ._errors import BadInput
from ._settings import Settings, nearest
from .custom._checks import custom_checks
from .rules import (
    _afterwards,  # noqa: F401 (It adds checks to the groups of other files.)
    _certificates,
    _cluster,
    _etcd,
    _excluders,
    _fact_cache,
    _host,
    _host_system,  # noqa: F401
    _images,
    _inventory,
    _inventory_late,  # noqa: F401
    _node_name,
    _packages,
    _topology,
)

# Of several findings with one cause and status, the earliest in this order is the one reported.
GROUPS = [
    _inventory.GROUP,
    _cluster.GROUP,
    _topology.GROUP,
    _excluders.GROUP,
    _packages.GROUP,
    _fact_cache.GROUP,
    _node_name.GROUP,
    _host.GROUP,
    _etcd.GROUP,
    _certificates.GROUP,
    _images.GROUP,
]
CHECKS = [check for group in GROUPS for check in group.checks]

REACHABLE = "topology.reachable"
# Without these, a host that is down would leave only skipped results, and a lost report no trace.
_ALWAYS = (REACHABLE, "topology.report_folder")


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
    return [check for check in all_checks(settings) if settings.phase in check.phases]


def selected(settings: Settings) -> List[Check]:
    refuse_unknown("preflight_checks", settings.checks, all_checks(settings))
    patterns = (settings.checks or ("*",)) + _ALWAYS
    return [check for check in for_phase(settings) if any(covers(pattern, check.id) for pattern in patterns)]

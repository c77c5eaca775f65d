# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Approved exceptions: preflight_waivers, and the inventory's own openshift_disable_check."""

import re
from datetime import datetime, timedelta
from typing import Any, Dict, FrozenSet, List, Mapping, NamedTuple, Optional, Sequence, Tuple

from ..basics._errors import BadInput
from ..basics._finding import BLOCKING, FAIL, PASS, WAIVED, WARN, Undecided
from ..model._upgrade import Upgrade
from ..model.inventory._patterns import hosts_named
from ..snapshot._document import time_of
from ..snapshot._settings import entries, words
from . import _catalogue as catalogue
from ._results import Result, with_evidence

DISABLE_CHECK = "openshift_disable_check"
USED, EXPIRED, UNNEEDED, NOT_CHECKED = "used", "expired", "unneeded", "not_checked"

_EXPIRY = re.compile(r"(\d{4})-(\d\d?)-(\d\d?)(?:[T ](\d\d):(\d\d)(?::(\d\d))? ?(?:Z|UTC|([+-]\d\d):?(\d\d))?)?")


class Waiver(NamedTuple):
    check: str  # As the operator wrote it.
    check_ids: FrozenSet[str]
    hosts: Optional[FrozenSet[str]]  # None: every host, and the cluster.
    reason: str
    expires: Optional[str]
    expired: bool


def read_waivers(upgrade: Upgrade) -> List[Waiver]:
    given = entries(upgrade.settings.given, "waivers", required=("check", "reason"), optional=("hosts", "expires"))
    return [_waiver(upgrade, owner, entry) for owner, entry in given]


def _waiver(upgrade: Upgrade, owner: str, entry: Mapping[str, Any]) -> Waiver:
    patterns, known = words("waivers: check", entry["check"]), catalogue.all_checks(upgrade.settings)
    catalogue.refuse_unknown(owner, patterns, known)
    checks = [check for check in known if any(catalogue.covers(pattern, check.id) for pattern in patterns)]
    if not checks:
        raise BadInput(f"{owner} names no check.")
    hosts = hosts_named(upgrade, entry["hosts"], owner) if "hosts" in entry else None
    if hosts is not None and not any(check.concerns for check in checks):
        raise BadInput(f"{owner}: {checks[0].id} concerns the whole cluster. Leave hosts out.")
    expires = str(entry["expires"]).strip() if entry.get("expires") not in (None, "") else None
    return Waiver(
        check=", ".join(patterns),
        check_ids=frozenset(check.id for check in checks),
        hosts=hosts,
        reason=" ".join(str(entry["reason"]).split()),
        expires=expires,
        expired=expires is not None and _end(expires, owner) <= time_of(upgrade.snapshot),
    )


def _end(expires: str, owner: str) -> datetime:
    """The first moment, in UTC, that is no longer covered. A date covers the whole of that day."""
    match = _EXPIRY.fullmatch(expires)
    try:
        if not match:
            raise ValueError(expires)
        year, month, day, hour, minute, second, zone_hours, zone_minutes = (int(part or 0) for part in match.groups())
        zone = timedelta(hours=abs(zone_hours), minutes=zone_minutes) * (-1 if "-" in (match.group(7) or "") else 1)
        moment = datetime(year, month, day, hour, minute, second) - zone
        # Not days=1, which would overflow on 9999-12-31.
        return moment if match.group(4) else moment + timedelta(hours=23, minutes=59, seconds=59, microseconds=1)
    except (ValueError, OverflowError):
        raise BadInput(f"{owner} expires {expires}, which is not a date such as 2027-01-31.") from None


def waive(upgrade: Upgrade, results: Sequence[Result]) -> Tuple[List[Result], List[Dict[str, Any]]]:
    """The results with the waivers applied, and what became of each waiver."""
    waivers = read_waivers(upgrade)
    index: Dict[Tuple[str, Optional[str]], List[int]] = {}
    for number, waiver in enumerate(waivers):
        for check_id in waiver.check_ids:
            for host in [None] if waiver.hosts is None else waiver.hosts:
                index.setdefault((check_id, host), []).append(number)
    matched: List[List[Result]] = [[] for _each in waivers]
    waived = []
    for result in results:
        numbers = index.get((result.check.id, result.host), []) if result.host else []
        numbers = numbers + index.get((result.check.id, None), [])
        for number in numbers:
            matched[number].append(result)
        waived.append(_waived(upgrade, result, [waivers[number] for number in numbers]))
    return waived, [_as_data(waiver, _state(upgrade, waiver, found)) for waiver, found in zip(waivers, matched)]


def _waived(upgrade: Upgrade, result: Result, waivers: Sequence[Waiver]) -> Result:
    finding = result.finding
    if finding.status == WAIVED:
        return _covered(result, "The inventory switches off the upgrade's own test of this.", None, FAIL)
    if finding.status not in BLOCKING + (WARN,):
        return result
    # A waiver is for what blocks. A check that the site has switched off upstream should not even warn.
    waivers = waivers if finding.status in BLOCKING else []
    for waiver in waivers:
        if not waiver.expired:
            return _covered(result, waiver.reason, waiver.expires, finding.status)
    disabled = _disabled_by(upgrade, result)
    if disabled:
        return _covered(result, f"{DISABLE_CHECK} lists {disabled}.", None, finding.status)
    if waivers:
        return with_evidence(result, expired_waiver="{0.reason} (expired {0.expires})".format(waivers[0]))
    return result


def _covered(result: Result, reason: str, expires: Optional[str], status: str) -> Result:
    return result._replace(
        finding=result.finding._replace(status=WAIVED), waiver={"reason": reason, "expires": expires, "status": status}
    )


def _disabled_by(upgrade: Upgrade, result: Result) -> Optional[str]:
    """The name under which the inventory switches off upstream's equivalent on this host."""
    if not result.check.waived_by:
        return None
    variables = upgrade.host(result.host).variables if result.host else upgrade.variables
    try:
        names = words(DISABLE_CHECK, variables.get(DISABLE_CHECK))
    except (Undecided, BadInput):
        return None  # What cannot be read waives nothing.
    return next((name for name in names if name == "*" or name in result.check.waived_by), None)


def _state(upgrade: Upgrade, waiver: Waiver, matched: Sequence[Result]) -> str:
    statuses = {result.finding.status for result in matched}
    if waiver.expired:
        return EXPIRED
    if statuses.intersection(BLOCKING):
        return USED
    # A host or a check that this run left out may still need it.
    left_out = {check.id for check in catalogue.for_phase(upgrade.settings)} & waiver.check_ids
    left_out -= {result.check.id for result in matched}
    unseen = upgrade.ad_hoc or any(result.host and not upgrade.host(result.host).probed for result in matched)
    return UNNEEDED if statuses & {PASS, WARN} and not left_out and not unseen else NOT_CHECKED


def _as_data(waiver: Waiver, state: str) -> Dict[str, Any]:
    hosts = None if waiver.hosts is None else sorted(waiver.hosts)
    return {"check": waiver.check, "hosts": hosts, "reason": waiver.reason, "expires": waiver.expires, "state": state}

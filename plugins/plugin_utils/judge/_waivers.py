# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Approved exceptions: preflight_waivers, and the inventory's own openshift_disable_check."""

import collections
import functools
import json
import re
from datetime import datetime, timedelta
from typing import Any, Dict, FrozenSet, List, Mapping, NamedTuple, Optional, Sequence, Set, Tuple

from ..basics._errors import BadInput
from ..basics._finding import BLOCKING, FAIL, PASS, UNWAIVED, WAIVED, WARN, Undecided
from ..basics._words import host_ranges
from ..model._clock import latest_time
from ..model._upgrade import Upgrade
from ..model.inventory._patterns import hosts_named
from ..rules._check import Check
from ..snapshot._settings import entries, words
from . import _catalogue as catalogue
from ._results import Result, with_evidence

DISABLE_CHECK = "openshift_disable_check"
USED, EXPIRED, UNNEEDED, NOT_CHECKED = "used", "expired", "unneeded", "not_checked"
WAIVER_KEYS = (("check", "reason"), ("hosts", "expires", "approved_by"))

Names = FrozenSet[str]

_FINDINGS = (*BLOCKING, WARN)
_MOST_NAMES_TO_LIST = 100_000
_EXPIRY = re.compile(
    r"(\d{4})-(\d\d?)-(\d\d?)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:Z|UTC|([+-]\d\d)(?::?(\d\d))?)?)?",
    re.IGNORECASE,
)


class Waiver(NamedTuple):
    check: str  # As the operator wrote it.
    check_ids: Names
    hosts: Optional[Names]  # None: every host, and the cluster.
    terms: Dict[str, Any]  # Its reason and expiry, and who approved it.
    expired: bool


def read_waivers(upgrade: Upgrade) -> List[Waiver]:
    known = catalogue.all_checks(upgrade.settings)
    # Generated waivers come by the thousand, and mostly name the same checks or hosts.
    scopes: Dict[str, Any] = {}
    waivers = []
    for owner, entry in entries(upgrade.settings.given, "waivers", *WAIVER_KEYS):
        patterns, named = words("waivers: check", entry["check"]), "hosts " + json.dumps(entry.get("hosts"))
        check = ", ".join(patterns)
        if check not in scopes:
            checks = checks_named(owner, patterns, known)
            scopes[check] = frozenset(each.id for each in checks), any(each.concerns for each in checks)
        check_ids, concerns_hosts = scopes[check]
        if "hosts" in entry and named not in scopes:
            scopes[named] = hosts_named(upgrade, entry["hosts"], owner)
        if "hosts" in entry and not concerns_hosts:
            raise BadInput(f"{owner}: {min(check_ids)} concerns the whole cluster. Leave hosts out.")
        terms = _terms(entry)
        expired = terms["expires"] is not None and _end(terms["expires"], owner) <= latest_time(upgrade)
        waivers.append(Waiver(check, check_ids, scopes[named] if "hosts" in entry else None, terms, expired))
    return waivers


def checks_named(owner: str, patterns: Sequence[str], known: Sequence[Check]) -> List[Check]:
    catalogue.refuse_unknown(owner, patterns, known)
    if not patterns:
        raise BadInput(f"{owner} names no check.")
    return [check for check in known if any(catalogue.covers(pattern, check.id) for pattern in patterns)]


def _terms(entry: Mapping[str, Any]) -> Dict[str, Any]:
    expires = str(entry["expires"]).strip() if entry.get("expires") not in (None, "") else None
    terms = {"reason": " ".join(str(entry["reason"]).split()), "expires": expires}
    approvers = words("waivers: approved_by", entry.get("approved_by"))
    return dict(terms, approved_by=" ".join(", ".join(approvers).split())) if approvers else terms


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

    @functools.lru_cache(maxsize=None)
    def by_host(check_id: str) -> Dict[Optional[str], Waiver]:
        return _first_to_cover([waiver for waiver in waivers if check_id in waiver.check_ids])

    def waived(result: Result) -> Result:
        index = by_host(result.check.id)
        candidates = [index[host] for host in (result.host, None) if host in index]
        return _waived(upgrade, result, min(candidates, key=lambda waiver: waiver.expired, default=None))

    covered = [waived(each) if each.finding.status in (*_FINDINGS, WAIVED) else each for each in results]
    return covered, _outcomes(upgrade, waivers, results)


def _first_to_cover(waivers: Sequence[Waiver]) -> Dict[Optional[str], Waiver]:
    """By host, or under None for all. One that holds comes before one that has expired."""
    by_scope: Dict[Optional[Names], Waiver] = {}
    for waiver in sorted(waivers, key=lambda waiver: waiver.expired):
        by_scope.setdefault(waiver.hosts, waiver)
    index: Dict[Optional[str], Waiver] = {}
    for hosts, waiver in reversed(list(by_scope.items())):
        index.update({None: waiver} if hosts is None else dict.fromkeys(hosts, waiver))
    return index


def _waived(upgrade: Upgrade, result: Result, waiver: Optional[Waiver]) -> Result:
    finding = result.finding
    if finding.status == WAIVED:
        evidence = dict(finding.evidence or {})
        status = evidence.pop(UNWAIVED, FAIL)
        terms = {"reason": "The inventory switches off the upgrade's own test of this.", "expires": None}
        return _covered(result._replace(finding=finding._replace(status=status, evidence=evidence)), terms)
    if waiver and not waiver.expired:
        return _covered(result, waiver.terms)
    disabled = _disabled_by(upgrade, result)
    if disabled:
        return _covered(result, {"reason": f"{DISABLE_CHECK} lists {disabled}.", "expires": None})
    if waiver:
        return with_evidence(result, expired_waiver="{reason} (expired {expires})".format(**waiver.terms))
    return result


def _covered(result: Result, terms: Mapping[str, Any]) -> Result:
    finding = result.finding
    return result._replace(finding=finding._replace(status=WAIVED), waiver=dict(terms, status=finding.status))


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


def _outcomes(upgrade: Upgrade, waivers: Sequence[Waiver], results: Sequence[Result]) -> List[Dict[str, Any]]:
    of_the_phase = {check.id for check in catalogue.for_phase(upgrade.settings)} if waivers else set()
    selected = {check.id for check in catalogue.selected(upgrade.settings)} if waivers else set()
    statuses: Dict[str, Dict[str, Set[Optional[str]]]] = collections.defaultdict(lambda: collections.defaultdict(set))
    for result in results if waivers else ():
        unseen = upgrade.ad_hoc or (result.host and not upgrade.host(result.host).probed)
        statuses[result.check.id][result.finding.status].add(result.host)
        if unseen:
            statuses[result.check.id][NOT_CHECKED].add(result.host)

    @functools.lru_cache(maxsize=None)
    def hosts_with(check_ids: Names, wanted: Tuple[str, ...]) -> Set[Optional[str]]:
        return {host for check_id in check_ids for status in wanted for host in statuses[check_id][status]}

    @functools.lru_cache(maxsize=None)
    def state(check_ids: Names, hosts: Optional[Names]) -> str:
        def some(*wanted: str) -> bool:
            found = hosts_with(check_ids, wanted)
            return bool(found) if hosts is None else not found.isdisjoint(hosts)

        if some(*_FINDINGS):
            return USED
        # A host or a check that this run left out may still need it.
        left_out = (check_ids & of_the_phase) - selected
        return UNNEEDED if some(PASS) and not left_out and not some(NOT_CHECKED) else NOT_CHECKED

    in_full = sum(len(waiver.hosts or ()) for waiver in waivers) <= _MOST_NAMES_TO_LIST
    listing = {hosts: sorted(hosts) if in_full else host_ranges(hosts) for hosts in {w.hosts for w in waivers} if hosts}
    return [
        {
            "check": waiver.check,
            "hosts": None if waiver.hosts is None else listing.get(waiver.hosts, []),
            **waiver.terms,
            "state": EXPIRED if waiver.expired else state(waiver.check_ids, waiver.hosts),
        }
        for waiver in waivers
    ]

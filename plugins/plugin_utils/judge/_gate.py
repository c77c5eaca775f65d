# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Decides whether a run passes.

Every check that must run has to have its results, and none may block. What the gate itself objects to becomes a
result too, so that every report shows it. No selection leaves these out, and no waiver covers them.
"""

from typing import Any, List, Mapping, Optional, Sequence

from ..basics._finding import BLOCKING, FAIL, UNKNOWN, WARN, Finding, Fix, Status, worst
from ..basics._words import count, hosts_in_brief, listed
from ..model._upgrade import Upgrade
from ..rules._check import Check
from . import _catalogue as catalogue
from ._approval import Approval, approval_of
from ._changes import Comparison, in_words
from ._gaps import NARROWING, PHASE, SELECTION, Gap, gap_of
from ._results import Result, checks_to_run
from ._waivers import read_waivers

_DESCRIPTIONS = {
    "topology.answered": "Every check that must run has a result, and some host has answered for those asked for.",
    "topology.warnings_accepted": "With preflight_strict, a waiver accepts every warning.",
    "topology.as_approved": "With preflight_strict, nothing has changed since the baseline, and no less is checked.",
}
OWN_CHECKS = tuple(_DESCRIPTIONS)
_APPROVE = "have this run approved and name it in preflight_baseline."


def objections(
    upgrade: Upgrade, results: Sequence[Result], gaps: Sequence[Gap], comparison: Optional[Comparison]
) -> List[Result]:
    strict = upgrade.settings.strict
    findings = (
        None if blocks(results) else _missing(upgrade, results) or _nothing_answered(upgrade, results, gaps),
        _warnings(results) if strict else None,
        _unapproved(upgrade, results, gaps, comparison) if strict and comparison else None,
    )
    return [_result(check_id, finding) for check_id, finding in zip(OWN_CHECKS, findings) if finding]


def blocks(results: Sequence[Result]) -> bool:
    return any(result.finding.status in BLOCKING for result in results)


def _result(check_id: str, finding: Finding) -> Result:
    return Result(Check(check_id, lambda upgrade: finding, _DESCRIPTIONS[check_id]), None, finding)


def _finding(status: Status, summary: str, found: str, fix: str) -> Finding:
    if status == UNKNOWN:
        return Finding(status, summary, found, "Not known: the checks did not run.", Fix(fix))
    return Finding(status, summary, found, "The site's rule that only what was approved may run.", Fix(fix))


def _missing(upgrade: Upgrade, results: Sequence[Result]) -> Optional[Finding]:
    """Report the results that are missing. A host is excused only if the run recorded that the play left it out."""
    play: Optional[Mapping[str, Any]] = upgrade.snapshot["controller"].get("play")
    accounted = {None, *upgrade.snapshot["hosts"], *play["left_out"]} if play else None
    given = {(result.check.id, result.host) for result in results if not accounted or result.host in accounted}
    missing = [
        (check.id, name) for check, names in checks_to_run(upgrade) for name in names if (check.id, name) not in given
    ]
    if not missing:
        return None
    found = hosts_in_brief(name for _check, name in missing if name) or listed(check for check, _name in missing)
    summary = f"The run lacks {count(len(missing), 'result')} that it must have."
    return _finding(UNKNOWN, summary, found, "Run the checks against the cluster, with these settings.")


def _nothing_answered(upgrade: Upgrade, results: Sequence[Result], gaps: Sequence[Gap]) -> Optional[Finding]:
    found = "; ".join(gap.text for gap in gaps)
    asked = {check.id for check in catalogue.asked_for(upgrade.settings)}
    if upgrade.ad_hoc and asked:
        return None  # An ad-hoc run's host may be one that no check concerns.
    if not any(result.check.id in asked and not gap_of(result) for result in results):
        idle = any(gap.kind == PHASE for gap in gaps)
        fix = "Select checks that this phase runs." if idle else "Include the hosts that those checks concern."
        return _finding(UNKNOWN, "None of the checks that were asked for has run.", found, fix)
    if not any(upgrade.host(name).probed for name in upgrade.snapshot["hosts"]):
        fix = "Give --limit, or the play's hosts, at least one host of the cluster."
        return _finding(UNKNOWN, "No host of the cluster was probed.", found, fix)
    return None


def _warnings(results: Sequence[Result]) -> Optional[Finding]:
    checks = [result.check.id for result in results if result.finding.status == WARN]
    if not checks:
        return None
    summary = "preflight_strict blocks on the warnings that no waiver accepts."
    return _finding(FAIL, summary, listed(checks, most=12), "Fix the warnings, or accept each in preflight_waivers.")


def _unapproved(
    upgrade: Upgrade, results: Sequence[Result], gaps: Sequence[Gap], comparison: Comparison
) -> Optional[Finding]:
    approval = approval_of(upgrade)
    findings = [_changes(comparison)]
    if approval:
        findings += [_new_waivers(upgrade), _graver(approval, results), _narrower(approval, gaps)]
    elif any(result.waiver for result in results):
        summary = "The baseline in this snapshot does not say which waivers were approved."
        findings.append(_finding(UNKNOWN, summary, "", "Name the approved run's folder in preflight_baseline."))
    return worst(findings, "") if any(findings) else None


def _new_waivers(upgrade: Upgrade) -> Optional[Finding]:
    new = [waiver for waiver in read_waivers(upgrade) if waiver.is_new and not waiver.expired]
    if not new:
        return None
    summary = f"preflight_strict blocks on {count(len(new), 'waiver')} that the baseline did not have."
    found = listed(f"the waiver of {waiver.check} ({waiver.terms['reason']})" for waiver in new)
    return _finding(FAIL, summary, found, "Use the waivers that were approved, or " + _APPROVE)


def _graver(approval: Approval, results: Sequence[Result]) -> Optional[Finding]:
    """Report the waived findings that are more severe than in the baseline.

    Losses are left out, because their items have already been compared with the waivers and the baseline.
    """
    waived = [(each, each.waiver["status"]) for each in results if each.waiver and not each.finding.items]
    graver = [each for each, status in waived if approval.was_milder(each, status)]
    if not graver:
        return None
    summary = f"preflight_strict blocks on {count(len(graver), 'waived finding')} that the baseline did not have."
    found = listed(f"{each.check.id} on {each.host or 'the cluster'}" for each in graver)
    return _finding(FAIL, summary, found, "Fix what has arisen or got worse since then, or " + _APPROVE)


def _narrower(approval: Approval, gaps: Sequence[Gap]) -> Optional[Finding]:
    hosts = approval.hosts.intersection(host for gap in gaps if gap.kind in NARROWING for host in gap.hosts)
    checks = sorted(approval.checks.intersection(each for gap in gaps if gap.kind == SELECTION for each in gap.checks))
    if not (hosts or checks):
        return None
    found = "it leaves out " + listed(filter(None, [hosts_in_brief(hosts), *checks]))
    fix = "Run the checks with the --limit and the preflight_checks that the baseline had."
    return _finding(FAIL, "preflight_strict blocks a run that checks less than the baseline did.", found, fix)


def _changes(comparison: Comparison) -> Optional[Finding]:
    if comparison.changes:
        summary = f"preflight_strict blocks on {count(len(comparison.changes), 'change')} since the baseline."
        fix = "Take the changes back, or " + _APPROVE
        return _finding(FAIL, summary, listed(map(in_words, comparison.changes)), fix)
    if comparison.doubt:
        summary = "A change since the baseline might not show."
        return _finding(UNKNOWN, summary, comparison.doubt, "Take the baseline again, and have it approved.")
    return None

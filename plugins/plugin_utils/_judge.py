# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Applies the rules to a snapshot, and accounts for every host that each of them concerns."""

import functools
from typing import Any, Dict, List, Mapping, NamedTuple, Optional, Sequence, Set

from . import _catalogue as catalogue
from ._check import Check
from ._finding import (
    BLOCKING,
    FAIL,
    PASS,
    SKIPPED,
    UNKNOWN,
    WARN,
    WORST_FIRST,
    Finding,
    Fix,
    NotAsked,
    Undecided,
    skipped,
)
from ._settings import read_settings
from ._snapshot import SCHEMA, WHAT_IF
from ._trials import under_each
from ._versions import Version, dotted
from ._words import listed
from .model import _scope as scope
from .model._host import error_of
from .model._upgrade import Upgrade
from .releases._lookup import distinct_builds

SAME_CAUSE = "same_cause_as"
MISSING_SLICE = "missing_slice"
NOT_READ_THEN = "An earlier release took this snapshot, and did not read what the check needs."


class Result(NamedTuple):
    check: Check
    host: Optional[str]
    finding: Finding
    waiver: Optional[Mapping[str, Any]] = None


class Cause(NamedTuple):
    name: str
    host: Optional[str]
    reason: Optional[str]  # Of the waiver, if there is one.


def with_evidence(result: Result, **evidence: Any) -> Result:
    return result._replace(finding=result.finding._replace(evidence=dict(result.finding.evidence or {}, **evidence)))


def upgrade_of(snapshot: Mapping[str, Any]) -> Upgrade:
    return Upgrade(snapshot, read_settings(snapshot))


def apply_rules(upgrade: Upgrade) -> List[Result]:
    builds = [] if upgrade.settings.build else distinct_builds(upgrade.target)
    results = []
    for check in catalogue.selected(upgrade.settings):
        names = _subjects(check, upgrade)
        if check.by_build and builds:
            by_build = under_each(builds[:-1] + [upgrade.build], functools.partial(_trial, check, upgrade, names))
            findings = [_for_unknown_build(of_one_host, builds) for of_one_host in zip(*by_build)]
        else:
            findings = [_verdict(check, upgrade, name) for name in names]
        results += [Result(check, name, finding) for name, finding in zip(names, findings)]
    return results


def _trial(check: Check, upgrade: Upgrade, names: Sequence[Optional[str]], build: Version) -> List[Finding]:
    afresh = Upgrade(upgrade.snapshot, upgrade.settings, build)
    return [_verdict(check, afresh, name) for name in names]


def _subjects(check: Check, upgrade: Upgrade) -> Sequence[Optional[str]]:
    if check.concerns is None:
        return [None]
    names = [host.name for host in check.concerns(upgrade)]
    return [name for name in names if name in upgrade.snapshot["hosts"]] if upgrade.ad_hoc else names


def _verdict(check: Check, upgrade: Upgrade, name: Optional[str]) -> Finding:
    if check.compares_hosts and upgrade.ad_hoc:
        return skipped("It compares hosts, and an ad-hoc run judges each alone. Run a before_* playbook.")
    if upgrade.snapshot["schema"] < check.needs_format:
        return skipped(NOT_READ_THEN)
    try:
        return _weighed(check, upgrade, name, check.rule(upgrade if name is None else upgrade.host(name)))
    except Undecided as undecided:
        if isinstance(undecided, NotAsked) and upgrade.snapshot["schema"] < SCHEMA and WHAT_IF not in upgrade.snapshot:
            return skipped(NOT_READ_THEN)
        return _weighed(check, upgrade, name, undecided.finding)
    except Exception as error:  # A broken rule must block the upgrade, and must not take the other rules along.
        summary = f"The rule failed with {type(error).__name__}: {str(error)[:200]}."
        fix = Fix("Report this with snapshot.json. To go on meanwhile, check by hand and waive this check.")
        return Finding(UNKNOWN, summary, breaks="Not known: the check could not run.", fix=fix)


def _weighed(check: Check, upgrade: Upgrade, name: Optional[str], finding: Finding) -> Finding:
    """A host that the phase does not need cannot block it."""
    if finding.status not in BLOCKING or name is None or check.any_host or finding.cluster_wide:
        return finding
    try:
        needed = name in scope.needed(upgrade) or in_no_slice(upgrade, name)
    except Exception:  # A snapshot that is too damaged to tell must still block.
        needed = True
    return finding if needed else finding._replace(status=WARN, breaks="Not this phase, which does not need the host.")


def in_no_slice(upgrade: Upgrade, name: str) -> bool:
    return (error_of(upgrade.host(name).survey) or {}).get("kind") == MISSING_SLICE


def _for_unknown_build(findings: Sequence[Finding], builds: Sequence[Version]) -> Finding:
    """The last build's finding, or a warning where only earlier builds fail."""
    failing = [index for index, finding in enumerate(findings) if finding.status == FAIL]
    if not failing or findings[-1].status not in (PASS, SKIPPED):
        return findings[-1]
    starts = [index for index in failing if index - 1 not in failing]
    ends = [index for index in failing if index + 1 not in failing]
    stretches = [
        ("" if start == 0 else f"from {dotted(builds[start])} to ") + "before " + dotted(builds[end + 1])
        for start, end in zip(starts, ends)
    ]
    finding = findings[failing[-1]]
    return finding._replace(
        status=WARN,
        summary=f"With openshift-ansible {listed(stretches)}: {finding.summary}",
        fix=Fix(f"Use {dotted(builds[ends[-1] + 1])} or later. Name your build in preflight_installer_version."),
    )


def one_finding_a_cause(results: Sequence[Result]) -> List[Result]:
    """Keep the worst finding of each cause. The others point to it, so that they still account for their hosts.

    Waived findings are folded apart from the others, so that waiving one check never hides another.
    """
    keepers: Dict[Cause, Result] = {}
    checks: Dict[Cause, Set[str]] = {}
    for result in [result for result in results if result.finding.cause]:
        cause = _cause(result)
        checks.setdefault(cause, set()).add(result.check.id)
        if cause not in keepers or _rank(result) < _rank(keepers[cause]):
            keepers[cause] = result
    partly_waived = {cause._replace(reason=None) for cause in keepers if cause.reason}
    folded = []
    for result in results:
        if not result.finding.cause:
            folded += _reported(result)
            continue
        cause = _cause(result)
        if keepers[cause] is not result:
            folded.append(_pointing(result, keepers[cause]))
        elif cause in partly_waived and result.finding.status in BLOCKING:
            folded += _reported(with_evidence(result, not_waived=sorted(checks[cause])))
        else:
            folded += _reported(result)
    return folded


def _reported(result: Result) -> List[Result]:
    if result.finding.cluster_wide and result.host is not None:
        return [result._replace(host=None), _pointing(result, result)]
    return [result]


def _pointing(result: Result, keeper: Result) -> Result:
    finding = Finding(SKIPPED, f"Has the same cause as {keeper.check.id}.", evidence={SAME_CAUSE: keeper.check.id})
    return Result(result.check, result.host, finding)


def _cause(result: Result) -> Cause:
    finding = result.finding
    reason = result.waiver["reason"] if result.waiver else None
    return Cause(finding.cause, None if finding.cluster_wide else result.host, reason)


def _rank(result: Result) -> int:
    return WORST_FIRST.index(result.finding.status)

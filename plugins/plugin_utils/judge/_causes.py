# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Reports findings that share a cause only once."""

from typing import Dict, List, NamedTuple, Optional, Sequence, Set

from ..basics._finding import BLOCKING, SKIPPED, UNKNOWN, WORST_FIRST, Finding
from ._results import Result, with_evidence

SAME_CAUSE = "same_cause_as"


class Cause(NamedTuple):
    name: str
    host: Optional[str]
    reason: Optional[str]  # The waiver's reason, if there is a waiver.


def one_finding_a_cause(results: Sequence[Result]) -> List[Result]:
    """Keep the worst finding of each cause. The others point to it, so that they still account for their hosts.

    Waived findings are folded apart from the others, so that waiving one check never hides another.
    """
    keepers: Dict[Cause, Result] = {}
    checks: Dict[Cause, Set[str]] = {}
    with_cause = [result for result in results if result.finding.cause]
    on_a_host = {
        _cause(each)._replace(host=None): _cause(each)
        for each in reversed(with_cause)
        if each.finding.status == UNKNOWN and _cause(each).host
    }

    def cause_of(result: Result) -> Cause:
        """A check of the whole cluster may run into one host's unreadable file, which that host's finding reports."""
        own = _cause(result)
        return on_a_host.get(own, own) if result.finding.status == UNKNOWN and not result.finding.cluster_wide else own

    for result in sorted(with_cause, key=lambda each: each.host is None and not each.finding.cluster_wide):
        cause = cause_of(result)
        checks.setdefault(cause, set()).add(result.check.id)
        if cause not in keepers or _rank(result) < _rank(keepers[cause]):
            keepers[cause] = result
    partly_waived = {cause._replace(reason=None) for cause in keepers if cause.reason}
    folded = []
    for result in results:
        if not result.finding.cause:
            folded += _reported(result)
            continue
        cause = cause_of(result)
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

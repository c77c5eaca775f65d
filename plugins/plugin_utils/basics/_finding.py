# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a rule returns."""

from typing import TYPE_CHECKING, Any, Mapping, NamedTuple, Optional, Sequence

if TYPE_CHECKING:
    from typing import Literal

    Status = Literal["fail", "unknown", "warn", "waived", "pass", "skipped"]
else:
    Status = str  # Python 3.6 has no Literal.

FAIL: Status = "fail"
UNKNOWN: Status = "unknown"
WARN: Status = "warn"
WAIVED: Status = "waived"
PASS: Status = "pass"
SKIPPED: Status = "skipped"
WORST_FIRST = (FAIL, UNKNOWN, WARN, WAIVED, PASS, SKIPPED)
BLOCKING = (FAIL, UNKNOWN)
# The key of evidence that joins the report's assumptions, for a gap that must show and must not block.
ASSUMED = "assumed"


class Fix(NamedTuple):
    """How to mend a finding. Commands are shell text, in which every value has been through shlex.quote."""

    text: str
    on_host: Sequence[str] = ()
    on_master: Sequence[str] = ()
    on_controller: Sequence[str] = ()
    inventory: Sequence[str] = ()  # Lines to put in the inventory.
    disrupts: str = ""  # What the fix restarts or renames.


class Finding(NamedTuple):
    status: Status
    summary: str
    found: str = ""
    breaks: str = ""
    fix: Optional[Fix] = None
    evidence: Optional[Mapping[str, Any]] = None
    # Findings with one cause are reported once for each host, or once in all if the cause is the whole cluster's.
    cause: str = ""
    cluster_wide: bool = False


def passed(summary: str) -> Finding:
    return Finding(PASS, summary)


def skipped(reason: str) -> Finding:
    return Finding(SKIPPED, reason)


def worst(findings: Sequence[Optional[Finding]], otherwise: str) -> Finding:
    """Fold the problems that one rule saw into one finding, so that a single run reports them all."""
    problems = sorted((each for each in findings if each), key=lambda each: WORST_FIRST.index(each.status))
    if not problems:
        return passed(otherwise)
    first = problems[0]
    if len(problems) == 1:
        return first
    fixes = [each.fix for each in problems if each.fix]
    return first._replace(
        summary=_sentences([each.summary for each in problems]),
        found="; ".join(dict.fromkeys(each.found for each in problems if each.found)),
        breaks=_sentences([each.breaks for each in problems]),
        fix=_all_of(fixes) if fixes else None,
        cause=first.cause if all(each.cause == first.cause for each in problems if each.status == first.status) else "",
    )


def _sentences(texts: Sequence[str]) -> str:
    return " ".join(dict.fromkeys(text for text in texts if text))


def _all_of(fixes: Sequence[Fix]) -> Fix:
    def lines(field: str) -> Sequence[str]:
        return list(dict.fromkeys(line for fix in fixes for line in getattr(fix, field)))

    return Fix(
        _sentences([fix.text for fix in fixes]),
        lines("on_host"),
        lines("on_master"),
        lines("on_controller"),
        lines("inventory"),
        _sentences([fix.disrupts for fix in fixes]),
    )


class Undecided(Exception):
    """Raised by the model when a rule asks for something that the snapshot does not hold."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.summary)
        self.finding = finding


class NotAsked(Undecided):
    """The run that took the snapshot did not ask a probe this question."""


def cannot_tell(summary: str, fix: str, breaks: str = "", cause: str = "", cluster_wide: bool = False) -> Undecided:
    breaks = breaks or "Not known: the checks that depend on this could not run."
    finding = Finding(UNKNOWN, summary, breaks=breaks, fix=Fix(fix), cause=cause or summary, cluster_wide=cluster_wide)
    return Undecided(finding)


def not_applicable(reason: str) -> Undecided:
    return Undecided(skipped(reason))

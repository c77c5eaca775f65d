# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What can be said about a check without a cluster. `explain` and the reference of checks are both made from it."""

import importlib
from typing import List, Mapping, NamedTuple, Sequence

from ..basics._knowledge import sections
from ..basics._phases import BEFORE_UPGRADE
from ..rules._check import Check
from ..snapshot._declared import names_of
from ..upstream._causes import Cause
from ..upstream._map import causes_of


class Report(NamedTuple):
    """A public report of an upgrade that failed. Its pairing with a check is model-labelled."""

    url: str
    about: str


class Explanation(NamedTuple):
    check: Check
    notes: List[str]
    reads: List[str]
    variables: List[str]
    aborts: List[Cause]
    damage: List[Cause]
    reports: Sequence[Report]
    evidence: str  # What the real installer did in this check's conformance case, or why there is no case.


def explanation_of(check: Check, evidence: Mapping[str, str], seen_in: Mapping[str, str]) -> Explanation:
    """`evidence` is keyed by check. `seen_in` is keyed by cause, and names the counted builds that have its tasks."""
    # A cause that names the check first is the one that it was written for.
    causes = sorted(causes_of(check.id), key=lambda cause: (cause.checks.index(check.id), len(cause.checks)))
    facts = sections("check")[check.id].fields() if check.id in sections("check") else {}

    def with_builds(cause: Cause) -> Cause:
        return cause._replace(builds="seen in " + seen_in[cause.id]) if cause.id in seen_in else cause

    return Explanation(
        check,
        _notes(check),
        _reads(check),
        sorted({name for variable in check.variables for name in names_of(variable)}),
        [with_builds(cause) for cause in causes if cause.stops],
        [with_builds(cause) for cause in causes if not cause.stops],
        [Report(*line.split(" ", 1)) for line in facts.get("reports", ())],
        evidence.get(check.id) or " ".join(facts.get("no_case", ())),
    )


def _notes(check: Check) -> List[str]:
    extra = [phase for phase in check.phases if phase not in BEFORE_UPGRADE]
    everywhere = set(BEFORE_UPGRADE) <= set(check.phases)
    notes = [
        "only " + ", ".join(check.phases) if not everywhere else "also " + ", ".join(extra) if extra else "",
        "compares hosts" if check.compares_hosts else "",
        "waived by `{0}` in `openshift_disable_check`".format("`, `".join(check.waived_by)) if check.waived_by else "",
    ]
    return list(filter(None, notes))


def _reads(check: Check) -> List[str]:
    """Each probe says what it reads in its module's first sentence."""
    names = [probe.name for probe in check.probes]
    names += ["registry" if check.group == "images" else "api"] * bool(check.delegated)
    modules = (importlib.import_module(f"...module_utils.probes._{name}", __package__) for name in names)
    return list(
        dict.fromkeys((module.__doc__ or "").split("\n")[0].split(". ")[0].rstrip(".") + "." for module in modules)
    )

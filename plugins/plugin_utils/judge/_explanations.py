# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""All that is known of a check without a cluster. `explain` and the reference of checks are both made from it."""

import importlib
from typing import List, Mapping, NamedTuple, Sequence

from ..basics._phases import BEFORE_UPGRADE
from ..rules._check import Check
from ..upstream._entry import Entry
from ..upstream._map import DAMAGE, entries_of
from ..upstream._public_reports import REPORTS, Report
from ._named_variables import variables_named_by


class Explanation(NamedTuple):
    check: Check
    notes: List[str]
    reads: List[str]
    variables: List[str]
    aborts: List[Entry]
    damage: List[Entry]
    reports: Sequence[Report]
    evidence: str  # What the real installer has shown of it, or why it has not.


def explanation_of(check: Check, evidence: Mapping[str, str], seen_in: Mapping[str, str]) -> Explanation:
    """`evidence` is by check. `seen_in` names, by cause, the counted builds that have its tasks."""
    # A cause that names the check first is the one that it was written for.
    entries = sorted(entries_of(check.id), key=lambda entry: (entry.checks.index(check.id), len(entry.checks)))

    def with_builds(entry: Entry) -> Entry:
        return entry._replace(builds="seen in " + seen_in[entry.cause]) if entry.cause in seen_in else entry

    return Explanation(
        check,
        _notes(check),
        _reads(check),
        variables_named_by(check),
        [with_builds(entry) for entry in entries if entry not in DAMAGE.entries],
        [with_builds(entry) for entry in entries if entry in DAMAGE.entries],
        REPORTS.get(check.id, ()),
        evidence.get(check.id, ""),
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

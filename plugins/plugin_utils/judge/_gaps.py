# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a run was asked for, or must do, and has not done. The verdict's first line names each such gap."""

from typing import Dict, Iterator, List, Mapping, NamedTuple, Optional, Sequence

from ..basics._finding import PASS, SKIPPED, skipped
from ..basics._words import count, hosts_in_brief, listed
from ..model._baseline import NOT_IN_THE_BASELINE, nothing_to_compare
from ..model._upgrade import Upgrade
from . import _catalogue as catalogue
from ._changes import Comparison
from ._results import NOT_READ_THEN, Result, in_no_slice, with_evidence

GAP = "gap"  # This key of a skipped result's evidence says that the check applies, but has no answer.
LIMIT, SLICE, AD_HOC, SELECTION, PHASE = NARROWING = ("limit", "slice", "ad_hoc", "selection", "phase")
UNREACHABLE, BASELINE, FORMAT, INVENTORY, SETTING = "unreachable", "baseline", "format", "inventory", "setting"

_STRAY_NODES = "cluster.nodes_listed"


class Gap(NamedTuple):
    kind: str
    text: str
    hosts: Sequence[str] = ()
    checks: Sequence[str] = ()


def marked(upgrade: Upgrade, results: Sequence[Result]) -> List[Result]:
    """Mark the results that were skipped for lack of an answer, to tell them from checks that do not apply."""
    by_summary = {
        NOT_READ_THEN: FORMAT,
        nothing_to_compare(upgrade).finding.summary: BASELINE,
        NOT_IN_THE_BASELINE: BASELINE,
    }
    by_host = {name: _why_silent(upgrade, name) for name in {result.host for result in results} if name}

    def mark(result: Result) -> Result:
        kind = by_host.get(result.host or "") or by_summary.get(result.finding.summary)
        return with_evidence(result, **{GAP: kind}) if kind else result

    results = [mark(result) if result.finding.status == SKIPPED else result for result in results]
    return _without_partial_comparisons(upgrade, results, {name: kind for name, kind in by_host.items() if kind})


def _without_partial_comparisons(
    upgrade: Upgrade, results: Sequence[Result], silent: Mapping[str, str]
) -> List[Result]:
    """Skip a check that compares hosts if some did not answer. Its findings about the others still hold."""
    unseen: Dict[str, List[str]] = {}
    for result in [result for result in results if result.check.compares_hosts]:
        compared = [result.host] if result.host else [host.name for host in upgrade.hosts("masters", "nodes")]
        unseen.setdefault(result.check.id, []).extend(name for name in compared if name in silent)

    def in_part(result: Result) -> Result:
        names = unseen[result.check.id]
        finding = skipped(f"It compares hosts, and {count(len(names), 'host')} gave no answer.")
        return with_evidence(result._replace(finding=finding), **{GAP: silent[names[0]]})

    return [in_part(each) if each.finding.status == PASS and unseen.get(each.check.id) else each for each in results]


def gap_of(result: Result) -> Optional[str]:
    kind: Optional[str] = (result.finding.evidence or {}).get(GAP)
    return kind


def _why_silent(upgrade: Upgrade, name: str) -> Optional[str]:
    if name not in upgrade.snapshot["hosts"]:
        return LIMIT
    try:
        return SLICE if in_no_slice(upgrade, name) else None if upgrade.host(name).probed else UNREACHABLE
    except (LookupError, TypeError):  # The rules have already reported the damaged answer.
        return UNREACHABLE


def gaps(
    upgrade: Upgrade, hosts: Sequence[str], results: Sequence[Result], comparison: Optional[Comparison]
) -> List[Gap]:
    return [
        *_of_hosts(upgrade, hosts, results),
        *_of_selection(upgrade, results),
        *_of_earlier_runs(upgrade, results, comparison),
        *_of_inventory(upgrade, results),
    ]


def _of_hosts(upgrade: Upgrade, hosts: Sequence[str], results: Sequence[Result]) -> Iterator[Gap]:
    if upgrade.ad_hoc:
        yield Gap(AD_HOC, "this host alone")
        return
    silent = {name: _why_silent(upgrade, name) for name in hosts}
    for kind, words in ((LIMIT, "outside --limit"), (SLICE, "in no slice"), (UNREACHABLE, "not probed")):
        names = [name for name in hosts if silent[name] == kind]
        if names:
            comparing = {each.check.id for each in results if each.check.compares_hosts and gap_of(each) == kind}
            yield Gap(kind, f"{len(names)} of {count(len(hosts), 'host')} {words}", names, sorted(comparing))


def _of_selection(upgrade: Upgrade, results: Sequence[Result]) -> Iterator[Gap]:
    settings = upgrade.settings
    chosen, run = [check.id for check in catalogue.selected(settings)], {result.check.id for result in results}
    idle = [pattern for pattern in settings.checks if not any(catalogue.covers(pattern, each) for each in run)]
    others = [check.id for check in catalogue.for_phase(settings) if check.id not in chosen]
    if others and set(settings.checks) - set(idle):
        yield Gap(SELECTION, "only " + listed(each for each in settings.checks if each not in idle), checks=others)
    for pattern in idle:
        named = [check.id for check in catalogue.all_checks(settings) if catalogue.covers(pattern, check.id)]
        why = "concerns no host" if set(named).intersection(chosen) else "does not run in this phase"
        yield Gap(PHASE, f"{pattern} {why}", checks=named)


def _of_earlier_runs(upgrade: Upgrade, results: Sequence[Result], comparison: Optional[Comparison]) -> Iterator[Gap]:
    unread = sorted({result.check.id for result in results if gap_of(result) == FORMAT})
    if unread:
        yield Gap(FORMAT, f"the snapshot has no data for {count(len(unread), 'check')}", checks=unread)
    alone = [result for result in results if gap_of(result) == BASELINE]
    if alone:
        hosts = sorted({result.host for result in alone if result.host})
        checks = sorted({result.check.id for result in alone})
        unseen = {each.host for each in alone if each.finding.summary != NOT_IN_THE_BASELINE}
        whose = " for " + (count(len(unseen), "host") if unseen else count(len(checks), "comparison"))
        whose = whose if upgrade.snapshot.get("baseline") else " to compare with"
        yield Gap(BASELINE, "no baseline" + whose, hosts, checks)
    elif upgrade.settings.strict and not upgrade.snapshot.get("baseline"):
        yield Gap(BASELINE, "no baseline to compare with")
    if comparison and not comparison.every_variable:
        yield Gap(BASELINE, "not every variable could be compared with the baseline")
    baseline = upgrade.snapshot.get("baseline")
    if baseline and "approval" not in baseline and any(result.waiver for result in results):
        yield Gap(BASELINE, "the waivers could not be compared with the baseline")


def _of_inventory(upgrade: Upgrade, results: Sequence[Result]) -> Iterator[Gap]:
    for result in results:
        if result.check.id == _STRAY_NODES and (result.finding.evidence or {}).get("nodes"):
            yield Gap(INVENTORY, "some Nodes are not in the inventory")
    if upgrade.phase == "scaleup" and upgrade.members("new_etcd"):
        yield Gap(INVENTORY, "[new_etcd] is not covered", sorted(upgrade.members("new_etcd")))
    for name, hosts in sorted(upgrade.snapshot["controller"].get("ignored_settings", {}).items()):
        yield Gap(SETTING, f"{name} of {hosts_in_brief(hosts)} was not used", hosts)

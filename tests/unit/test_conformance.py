"""Our verdicts against what the real openshift-ansible was recorded to do. No installer is needed."""

from collections import Counter

import pytest

from plugins.plugin_utils.judge._catalogue import CHECKS
from plugins.plugin_utils.upstream._map import ABORTS, aborts_at
from tests.conformance import catalogue, evidence
from tests.conformance.agreement import ABORTED, STOPPED_BY_GATE, WENT_ON, disagreement
from tests.conformance.case import LAST_BUILDS
from tests.conformance.tree import NotReady, ready_tree

CASES = catalogue.cases()
RECORDED = [(case, catalogue.outcome_of(case)) for case in CASES if catalogue.outcome_of(case)]
BEFORE_ANY_TASK = [entry for topic in ABORTS for entry in topic.entries if not (entry.tasks or entry.earlier_tasks)]


def each_with(*results):
    rows = [(case, outcome) for case, outcome in RECORDED if not results or outcome["result"] in results]
    return pytest.mark.parametrize(("case", "outcome"), rows, ids=[case.id for case, _ in rows])


@each_with()
def test_our_verdict_agrees_with_the_installer(case, outcome):
    assert disagreement(case, outcome) is None


@each_with(ABORTED)
def test_the_upstream_map_leads_from_the_aborted_task_to_the_check(case, outcome):
    """This also catches an abort that comes from a gap in the lab, and agrees only by chance."""
    entries = aborts_at(outcome["file"], outcome["task"]) if outcome["task"] else BEFORE_ANY_TASK
    assert case.check in {check for entry in entries for check in entry.checks}


def test_cases_and_outcomes_are_one_to_one():
    stored = [
        f"{path.stem}/{name}" for path in catalogue.OUTCOMES.iterdir() for name in catalogue.outcomes_of(path.stem)
    ]
    assert sorted(stored) == sorted(case.id for case in CASES), "Record them: see docs/conformance.md"


def test_a_third_of_the_cases_are_healthy_and_each_last_build_goes_both_ways_in_both_phases():
    assert len(RECORDED) >= 100
    assert 3 * sum(outcome["result"] == WENT_ON for _, outcome in RECORDED) >= len(RECORDED)
    counts = Counter((case.build, case.phase, outcome["result"]) for case, outcome in RECORDED)
    for build in LAST_BUILDS:
        assert all(
            counts[build, phase, result] for phase in ("control_plane", "nodes") for result in (WENT_ON, ABORTED)
        )


@pytest.mark.parametrize("build", LAST_BUILDS)
def test_the_gate_lets_the_installer_run_or_stops_it_before_its_first_task(build):
    gated = {outcome["result"]: outcome["tasks"] for case, outcome in RECORDED if case.gated and case.build == build}
    assert gated.keys() == {WENT_ON, STOPPED_BY_GATE}
    assert gated[STOPPED_BY_GATE] == 0


def test_each_check_has_a_proof_or_a_reason_and_not_both():
    proven, excused = set(evidence.proofs()), set(evidence.UNSHOWN)
    assert proven & excused == set()
    assert proven | excused == {check.id for check in CHECKS}, "Add a case, or a reason in conformance/evidence.py"


@pytest.mark.parametrize("address", ["169.254.169.254", "metadata.google.internal"])
def test_a_tree_that_names_a_metadata_address_is_refused(tmp_path, address):
    (tmp_path / "openshift-ansible.spec").write_text("Version: 3.11.1159\n")
    (tmp_path / "roles").mkdir()
    assert ready_tree(tmp_path).build == "3.11.1159"
    (tmp_path / "roles/facts.py").write_text(f"URL = 'http://{address}/'\n")
    with pytest.raises(NotReady, match="roles/facts.py"):
        ready_tree(tmp_path)

"""Files of format 1, as the release that had that format wrote them. Never record them again."""

import json

import pytest

from plugins.plugin_utils.basics._errors import BadInput
from plugins.plugin_utils.judge._catalogue import CHECKS
from plugins.plugin_utils.judge._results import NOT_READ_THEN
from plugins.plugin_utils.snapshot._document import SCHEMA
from plugins.plugin_utils.use_cases._filters import report_diff
from tests.lab.healthy import healthy
from tests.lab.paths import CHECKOUT
from tests.simulation.stored import read, replayed, schema, store, validate
from tests.simulation.verdict import problems, result

RUNS = CHECKOUT / "tests/unit/snapshots/format_1"
WITH_REPORT = sorted(path.parent.name for path in RUNS.glob("*/report.json"))
LATER_CHECKS = {check.id for check in CHECKS if check.needs_format > 1}


def test_every_earlier_format_has_its_files():
    assert sorted(path.name for path in RUNS.parent.iterdir()) == [f"format_{each}" for each in range(1, SCHEMA)]


@pytest.mark.parametrize("name", sorted(path.name for path in RUNS.iterdir()))
def test_a_snapshot_replays_and_what_it_lacks_is_skipped_with_the_reason(tmp_path, name):
    schema("snapshot").validate(read(RUNS / name, "snapshot.json"))
    report = replayed(RUNS / name / "snapshot.json", tmp_path)
    validate(tmp_path)
    later = {(row["status"], row["summary"]) for row in report["results"] if row["check"] in LATER_CHECKS}
    assert later == {("skipped", NOT_READ_THEN)}
    assert {row["check"] for row in report["results"] if row["status"] == "unknown"} <= {"topology.reachable"}
    assert any(line.startswith("An earlier release took this snapshot") for line in report["assumptions"])


@pytest.mark.parametrize(
    ("name", "checks"),
    [
        ("short_hostname", {"node_name.agree"}),
        ("without_repository", {"excluders.available", "fact_cache.consistent"}),
    ],
)
def test_a_fault_is_still_found(tmp_path, name, checks):
    report = replayed(RUNS / name, tmp_path)
    assert {check for status, check, _ in problems(report) if status == "fail"} == checks


@pytest.mark.parametrize("name", WITH_REPORT)
def test_a_run_keeps_its_findings_and_serves_as_a_baseline(tmp_path, name):
    earlier = read(RUNS / name)
    schema("report").validate(earlier)
    report = replayed(RUNS / name, tmp_path, baseline=str(RUNS / name))
    # That release let no waiver accept a warning.
    accepted = [row for row in report["results"] if row.get("waiver", {}).get("status") == "warn"]
    as_then = [row | {"status": "warn"} if row in accepted else row for row in report["results"]]
    assert (report["verdict"], problems({"results": as_then})) == (earlier["verdict"], problems(earlier))
    assert len(report["diff"]["unchanged"] + report["diff"]["waived"]) == len(problems(earlier))
    assert report_diff(report, earlier) == report["diff"]


def test_a_run_before_the_phase_is_the_baseline_of_todays_run_after_it(tmp_path):
    cluster = healthy("3.9", "3.10", python="2.7", control_plane_done=True)
    cluster.host("node1").node.unschedulable = True
    after = store(cluster, tmp_path / "after", phase="after_control_plane", installer_version="3.10.183")
    report = replayed(after, tmp_path / "compared", baseline=str(RUNS / "passed_3_10"))
    assert problems(report) > problems(read(after))


def test_a_question_that_only_this_release_asks_is_skipped_unless_the_replay_asks_for_more(tmp_path):
    """That release did not look up the label in this phase of this build."""
    run = RUNS / "labelled_3_11"
    for settings in ({}, {"checks": "topology"}):
        assert result(replayed(run, tmp_path / "same", **settings), "topology.selection")["summary"] == NOT_READ_THEN
    other_build = replayed(run, tmp_path / "other", installer_version="3.11.171")
    again = replayed(tmp_path / "other", tmp_path / "again")
    validate(tmp_path / "again")
    assert [result(report, "topology.selection")["status"] for report in (other_build, again)] == ["unknown"] * 2


def test_slices_of_two_formats_are_refused(tmp_path):
    today = store(healthy("3.9", "3.10"), tmp_path / "today", phase="control_plane", installer_version="3.10.183")
    with pytest.raises(BadInput, match="different snapshot formats"):
        replayed(json.dumps([str(RUNS / "passed_3_10"), str(today)]), tmp_path / "whole")

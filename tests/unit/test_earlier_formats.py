"""Runs as the releases of the earlier snapshot formats wrote them. Never record them again."""

import copy
import json

import pytest

from plugins.plugin_utils.basics._errors import BadInput
from plugins.plugin_utils.judge._catalogue import CHECKS
from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.judge._results import NOT_READ_THEN
from plugins.plugin_utils.model._upgrade import upgrade_of
from plugins.plugin_utils.snapshot._document import SCHEMA
from plugins.plugin_utils.snapshot._earlier_runs import run_of
from plugins.plugin_utils.use_cases._filters import report_diff
from plugins.plugin_utils.use_cases._migration import loaded
from plugins.plugin_utils.use_cases._replay import replay
from tests.lab.healthy import healthy
from tests.lab.paths import CHECKOUT
from tests.simulation.plans import blockers
from tests.simulation.stored import read, replayed, schema, store, validate
from tests.simulation.verdict import problems, result

STORED = CHECKOUT / "tests/unit/snapshots"
MASTER, NODE = "master1.example.com", "node1.example.com"


def runs_with(name):
    return sorted(str(path.parent.relative_to(STORED)) for path in STORED.glob(f"*/*/{name}"))


def stored(run):
    return read(STORED / run, "snapshot.json")


def test_every_earlier_format_has_its_runs():
    assert sorted(path.name for path in STORED.iterdir()) == [f"format_{each}" for each in range(1, SCHEMA)]


def test_the_checks_of_earlier_releases_have_kept_their_ids():
    assert {name for name in run_of(SCHEMA - 1).checks if "." in name} <= {check.id for check in CHECKS}


@pytest.mark.parametrize("run", runs_with("snapshot.json"))
def test_a_snapshot_replays_and_what_it_lacks_is_skipped_with_the_reason(tmp_path, run):
    schema("snapshot").validate(stored(run))
    report = replayed(STORED / run / "snapshot.json", tmp_path)
    validate(tmp_path)
    later = {check.id for check in CHECKS} - run_of(stored(run)["schema"]).checks
    unread = {(row["status"], row["summary"]) for row in report["results"] if row["check"] in later}
    assert unread <= {("skipped", NOT_READ_THEN)}
    assert {row["check"] for row in report["results"] if row["status"] == "unknown"} <= {"topology.reachable"}
    if run.startswith("format_1"):
        assert any(line.startswith("An earlier release took this snapshot") for line in report["assumptions"])
        assert report["change_summary"] is None


@pytest.mark.parametrize("run", ["format_1/blocked_3_9", "format_1/labelled_3_11", "format_2/blocked_3_11"])
def test_a_snapshot_is_converted_once_and_the_callers_copy_is_left_alone(run):
    document = stored(run)
    converted = loaded(document, run)
    assert (converted["schema"], converted["converted_from"]) == (SCHEMA, document["schema"])
    assert document == stored(run)
    assert loaded(copy.deepcopy(converted), run) == converted


@pytest.mark.parametrize(
    ("name", "checks"),
    [
        ("short_hostname", {"node_name.agree"}),
        ("without_repository", {"excluders.available", "fact_cache.consistent"}),
    ],
)
def test_a_fault_is_still_found(tmp_path, name, checks):
    report = replayed(STORED / "format_1" / name, tmp_path)
    assert {check for status, check, _ in problems(report) if status == "fail"} == checks


def test_a_snapshot_of_format_2_still_says_where_its_variables_are_set():
    document = stored("format_2/without_repository")
    ((file, line, *_),) = document["inventory"]["origins"]["places"]["openshift_release"]
    set_in = loaded(document, "it")["inventory"]["origins"]["set_in"]
    assert set_in["openshift_release"] == {f"{file}:{line}": document["inventory"]["origins"]["groups"]["OSEv3"]}


@pytest.mark.parametrize("run", runs_with("report.json"))
def test_a_run_keeps_its_findings(tmp_path, run):
    earlier = read(STORED / run)
    schema("report").validate(earlier)
    report = replayed(STORED / run, tmp_path, baseline=str(STORED / run))
    # The release of format 1 let no waiver accept a warning.
    accepted = [row for row in report["results"] if row.get("waiver", {}).get("status") == "warn"]
    as_then = [row | {"status": "warn"} if row in accepted else row for row in report["results"]]
    assert (report["verdict"], problems({"results": as_then})) == (earlier["verdict"], problems(earlier))
    assert len(report["diff"]["unchanged"] + report["diff"]["waived"]) == len(problems(earlier))
    assert report_diff(report, earlier) == report["diff"]


@pytest.mark.parametrize("run", ["format_1/passed_3_10", "format_2/passed_3_10"])
def test_a_run_before_the_phase_is_the_baseline_of_todays_run_after_it(tmp_path, run):
    cluster = healthy("3.9", "3.10", python="2.7", control_plane_done=True)
    cluster.host("node1").node.unschedulable = True
    after = store(cluster, tmp_path / "after", phase="after_control_plane", installer_version="3.10.183")
    report = replayed(after, tmp_path / "compared", baseline=str(STORED / run))
    assert problems(report) > problems(read(after))


def test_a_plans_snapshot_gives_the_same_hops_and_blockers(tmp_path):
    earlier = read(STORED / "format_2/plan_3_10", "plan.json")
    schema("plan").validate(earlier)
    replay({"snapshot": str(STORED / "format_2/plan_3_10"), "report_dir": str(tmp_path), "phase": "plan"})
    then, now = (
        [(hop["to"], blockers(hop)) for hop in plan["hops"]] for plan in (earlier, read(tmp_path, "plan.json"))
    )
    assert now == then
    assert ("node_name.agree", "node1") in now[-1][1]


def test_a_question_that_only_this_release_asks_is_skipped_unless_the_replay_asks_for_more(tmp_path):
    """That release did not look up the label in this phase of this build."""
    run = STORED / "format_1/labelled_3_11"
    for settings in ({}, {"checks": "topology"}):
        assert result(replayed(run, tmp_path / "same", **settings), "topology.selection")["summary"] == NOT_READ_THEN
    other_build = replayed(run, tmp_path / "other", installer_version="3.11.171")
    again = replayed(tmp_path / "other", tmp_path / "again")
    validate(tmp_path / "again")
    assert [result(report, "topology.selection")["status"] for report in (other_build, again)] == ["unknown"] * 2


@pytest.mark.parametrize(
    ("run", "probe", "blocks"),
    [
        ("format_1/passed_3_10", "etcd_member", False),  # That release did not always ask it.
        ("format_2/passed_3_10", "etcd_member", True),
        ("format_1/passed_3_10", "resources", True),
    ],
)
def test_age_excuses_only_a_probe_that_the_release_did_not_run(run, probe, blocks):
    snapshot = loaded(stored(run), run)
    del snapshot["hosts"][MASTER][probe]
    assert ("unknown" in {row["status"] for row in judge(snapshot)["results"]}) == blocks


def of_format_1_with(**variables):
    document = stored("format_1/blocked_3_9")
    document["inventory"]["hosts"][MASTER]["variables"].update(variables)
    return loaded(document, "a file")


@pytest.mark.parametrize(
    ("mark", "text"),
    [("<fact:hostname>.example.org", "master1.example.org"), ("<fact:fqdn>", MASTER), ("<FACT:FQDN>", None)],
)
def test_a_mark_for_a_fact_is_filled_in_unless_a_filter_has_altered_it(mark, text):
    snapshot = of_format_1_with(openshift_hostname=mark)
    assert snapshot["inventory"]["hosts"][MASTER]["variables"].get("openshift_hostname") == text
    assert upgrade_of(snapshot).variables.can_read("openshift_hostname") == bool(text)
    assert "unknown" not in {row["status"] for row in judge(snapshot)["results"] if row["host"] == MASTER}


def test_what_format_1_did_not_record_of_a_variable_is_no_finding():
    providers = {"malformed": False, "usable": True, "file_keys": []}
    snapshot = of_format_1_with(openshift_hosted_metrics_deploy=True, openshift_master_identity_providers=providers)
    snapshot["settings"] |= {"phase": "control_plane", "installer_version": "3.9.103"}
    rows = [result(judge(snapshot), check, "master1") for check in ("inventory.control_plane", "packages.tools")]
    assert rows[0]["status"] == "pass"
    assert "KeyError" not in rows[1]["summary"]


@pytest.mark.parametrize(("outcome", "status"), [("missing", "fail"), ("found", "pass"), (None, "skipped")])
def test_the_registries_answers_of_format_1_still_count(outcome, status):
    document = stored("format_1/labelled_3_11")
    (registry,) = [answers["registry"] for answers in document["cluster"].values() if "registry" in answers]
    registry["outcomes"] = dict.fromkeys(registry["outcomes"] if outcome else (), outcome)
    assert result(judge(loaded(document, "a file")), "images.available", "master1")["status"] == status


def test_a_repository_that_format_1_switched_on_in_memory_is_marked():
    document = stored("format_1/passed_3_10")
    name = document["hosts"][MASTER]["packages"]["repos"][0]["id"]
    document["settings"]["enable_repos"] = name
    repos = loaded(document, "a file")["hosts"][MASTER]["packages"]["repos"]
    assert [repo["id"] for repo in repos if repo.get("switched")] == [name]


def test_slices_of_two_formats_are_refused(tmp_path):
    today = store(healthy("3.9", "3.10"), tmp_path / "today", phase="control_plane", installer_version="3.10.183")
    with pytest.raises(BadInput, match="different snapshot formats"):
        replayed(json.dumps([str(STORED / "format_2/passed_3_10"), str(today)]), tmp_path / "whole")

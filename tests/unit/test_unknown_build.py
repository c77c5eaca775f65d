"""Skipping the builds that a rule cannot tell apart changes no finding."""

from functools import cache

import pytest

from plugins.plugin_utils.basics._memo import once_each
from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.judge._unknown_build import WatchedBuild, under_each
from plugins.plugin_utils.model._upgrade import upgrade_of
from plugins.plugin_utils.releases._lookup import distinct_builds
from plugins.plugin_utils.releases._versions import Builds, dotted
from tests.lab.cases import CASES
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import problems

BUILDS = [(3, 5, number) for number in range(6)]


@pytest.mark.parametrize(
    ("rule", "times"),
    [
        (lambda build: True, 1),
        (lambda build: build in Builds(((3, 5, 2), (3, 5, 3))), 3),
        (lambda build: build != (3, 5, 1) and build <= (3, 5, 3), 3),
        (cache(lambda build: build > (3, 5, 3)), 6),
    ],
)
def test_a_rule_is_applied_once_for_each_difference_that_it_sees(rule, times):
    expected, tried = [rule(build) for build in BUILDS], []
    assert under_each(BUILDS, lambda build: tried.append(build) or rule(WatchedBuild(build))) == expected
    assert len(tried) == times


@pytest.mark.parametrize("case", ["node_phase_selects_master", "nodes_without_repository", "short_hostname"])
def test_the_report_is_that_of_trying_every_build(monkeypatch, case):
    attempt = CASES[case].broken()
    snapshot = simulate(attempt.cluster, phase=attempt.phase)
    report = judge(snapshot)
    monkeypatch.setattr("plugins.plugin_utils.judge._results.under_each", lambda builds, rule: list(map(rule, builds)))
    assert report["fixes"]
    assert report == judge(snapshot)


@pytest.mark.parametrize("case", CASES)
def test_whatever_fails_under_some_build_is_reported(case):
    scenario = CASES[case].broken()
    snapshot = simulate(scenario.cluster, phase=scenario.phase)
    rows = judge(snapshot)["results"]
    reported = {row["check"] for row in rows if row["status"] in ("fail", "warn") or "same_cause_as" in row["evidence"]}
    for build in distinct_builds(upgrade_of(snapshot).target):
        snapshot["settings"]["installer_version"] = dotted(build)
        assert {check for status, check, _ in problems(judge(snapshot)) if status == "fail"} <= reported


def test_a_remembered_value_keeps_its_dependency_on_the_build():
    class Model:
        def __init__(self, build):
            self.build = WatchedBuild(build)

    late = once_each(lambda model: model.build > (3, 5, 3))
    models = {build: Model(build) for build in BUILDS}
    first, second = (under_each(BUILDS, lambda build: late(models[build])) for _ in range(2))
    assert first == second == [False] * 4 + [True] * 2

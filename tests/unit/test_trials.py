"""Skipping the builds that a rule cannot tell apart changes no finding."""

from functools import cache

import pytest

from plugins.plugin_utils._trials import under_each
from plugins.plugin_utils._versions import Builds
from plugins.plugin_utils.reports._report import judge
from tests.lab.cases import CASES
from tests.simulation.snapshot import simulate

BUILDS = [(3, 5, number) for number in range(6)]


@pytest.mark.parametrize(
    ("rule", "trials"),
    [
        (lambda build: True, 1),
        (lambda build: build in Builds("3.5.2-3.5.3"), 3),
        (lambda build: build != (3, 5, 1) and build <= (3, 5, 3), 3),
        (cache(lambda build: build > (3, 5, 3)), 6),
    ],
)
def test_a_rule_is_tried_once_for_each_difference_that_it_minds(rule, trials):
    expected, tried = [rule(build) for build in BUILDS], []
    assert under_each(BUILDS, lambda build: tried.append(build) or rule(build)) == expected
    assert len(tried) == trials


@pytest.mark.parametrize("case", ["node_phase_selects_master", "nodes_without_repository", "short_hostname"])
def test_the_report_is_that_of_trying_every_build(monkeypatch, case):
    attempt = CASES[case].broken()
    snapshot = simulate(attempt.cluster, phase=attempt.phase)
    report = judge(snapshot)
    monkeypatch.setattr("plugins.plugin_utils._judge.under_each", lambda builds, trial: list(map(trial, builds)))
    assert report["fixes"]
    assert report == judge(snapshot)

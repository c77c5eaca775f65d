"""A pass is earned: what had to be checked and was not blocks the run, or is named in its first line."""

import json
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plugins.plugin_utils.basics._errors import BadInput
from plugins.plugin_utils.judge import _catalogue as catalogue
from plugins.plugin_utils.judge import _report
from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.reports._terminal import headline, why_stopped
from plugins.plugin_utils.snapshot._setting_names import unknown_settings
from plugins.plugin_utils.use_cases._host_settings import with_host_settings
from tests.lab.cases import CASES
from tests.lab.healthy import add_host, healthy
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result

BUILD = {"installer_version": "3.10.183"}
UNANSWERED = {("unknown", "topology.answered", None)}
MASTER, NODE1, NODE2 = (f"{name}.example.com" for name in ("master1", "node1", "node2"))


@pytest.mark.parametrize(
    ("narrowing", "words"),
    [
        ({"limit": []}, "2 of 2 hosts outside --limit"),
        ({"checks": "node_name.as_before"}, "node_name.as_before does not run in this phase"),
        ({"checks": "etcd.health", "limit": ["node1"]}, "1 of 2 hosts outside --limit; only etcd.health"),
    ],
)
def test_a_run_that_checked_nothing_blocks(narrowing, words):
    report = judged(healthy(), **BUILD, **narrowing)
    assert (report["verdict"], problems(report)) == ("blocked", UNANSWERED)
    assert words in result(report, "topology.answered")["evidence"]["found"]


def test_a_check_that_concerns_no_host_is_no_pass():
    report = judged(healthy("3.4", "3.5", etcd="embedded"), checks="etcd.health")
    assert (problems(report), report["left_out"]) == (UNANSWERED, ["etcd.health concerns no host"])


def test_the_first_line_names_what_a_pass_left_undone():
    cluster = healthy("3.7", "3.9", nodes=3)
    cluster.host("node2").down = True
    limit, checks = ["master1", "node1", "node2"], "fact_cache,node_name.as_before"
    report = judged(cluster, phase="control_plane", installer_version="3.9.103", limit=limit, checks=checks)
    assert report["verdict"] == "pass"
    assert headline(report).endswith(
        "(1 of 4 hosts outside --limit; 1 of 4 hosts not probed; only fact_cache; "
        "node_name.as_before does not run in this phase)"
    )
    assert [gap["hosts"] for gap in report["gaps"][:2]] == [["node3.example.com"], [NODE2]]
    assert "host.memory" in report["gaps"][2]["checks"]
    rows = [result(report, "fact_cache.well_formed", name) for name in ("node1", "node2", "node3")]
    assert [row["evidence"].get("gap") for row in rows] == [None, "unreachable", "limit"]


def test_a_host_of_the_play_that_left_no_answer_blocks():
    snapshot = simulate(healthy(), checks="fact_cache", **BUILD)
    del snapshot["hosts"][NODE1]
    report = judge(snapshot)
    assert (problems(report), result(report, "topology.answered")["evidence"]["found"]) == (UNANSWERED, NODE1)


def test_a_result_that_gets_lost_blocks(monkeypatch):
    monkeypatch.setattr(_report, "one_finding_a_cause", lambda results: results[:-1])
    assert problems(judged(healthy(), checks="fact_cache", **BUILD)) == UNANSWERED


def test_new_etcd_hosts_are_said_not_to_be_covered():
    cluster = healthy()
    add_host(cluster, "etcd9", ["new_etcd"])
    report = judged(cluster, phase="scaleup", target="3.9", checks="topology")
    assert "[new_etcd] is not covered" in headline(report)
    assert "do not cover" in result(report, "topology.new_hosts")["summary"]


@pytest.mark.parametrize(("phase", "words"), [("nodes", "blocked this run"), ("after_nodes", "The upgrade has run")])
def test_ansibles_own_line_names_the_checks_and_the_report(phase, words):
    cluster = healthy(control_plane_done=True)
    cluster.api_down = True
    line = why_stopped(judged(cluster, phase=phase, checks="cluster.api", **BUILD), "runs/report.html")
    assert words in line
    assert ": cluster.api. The findings are above, and in runs/report.html." in line


class TestSettingsOfSomeHosts:
    RULE = {"id": "never", "hosts": "all", "assert": "`false`", "message": "It never holds."}
    WAIVER = {"check": "custom.never", "reason": "CHG-1"}

    def problems(self, **by_host):
        snapshot = simulate(healthy(nodes=2), checks="topology.reachable", custom_checks=[self.RULE], **BUILD)
        by_host = {option: [{"hosts": hosts, "value": [entry]}] for option, (hosts, entry) in by_host.items()}
        found = problems(judge(snapshot | {"settings": with_host_settings(snapshot, by_host) | {"checks": "custom"}}))
        return {host: status for status, _check, host in found}

    def test_a_custom_check_runs_on_the_hosts_that_have_it(self):
        assert self.problems(custom_checks=([NODE2], self.RULE)) == {"node2": "fail"}

    @pytest.mark.parametrize("host", ["master1", "node2"])
    def test_a_waiver_covers_the_host_that_has_it(self, host):
        found = self.problems(waivers=([f"{host}.example.com"], self.WAIVER))
        assert found == {"master1": "fail", "node1": "fail", "node2": "fail"} | {host: "waived"}

    def test_only_the_first_master_may_name_other_hosts(self):
        waiver = self.WAIVER | {"hosts": NODE1}
        assert self.problems(waivers=([MASTER], waiver))["node1"] == "waived"
        with pytest.raises(BadInput, match="preflight_waivers of node2.example.com has an entry for other hosts"):
            self.problems(waivers=([NODE2], waiver))

    def test_a_node_cannot_waive_for_the_cluster(self):
        with pytest.raises(BadInput, match="concerns the whole cluster"):
            self.problems(waivers=([NODE2], self.WAIVER | {"check": "cluster.api"}))


@cache
def _blocked(case):
    attempt = CASES[case].broken()
    return json.dumps(simulate(attempt.cluster, phase=attempt.phase, installer_version=attempt.installer_version))


def _slip(word, draw):
    """One letter lost, doubled, or swapped with the next."""
    at = draw(st.integers(0, len(word) - 2))
    before, one, other, after = word[:at], word[at], word[at + 1], word[at + 2 :]
    return before + draw(st.sampled_from([other, one + one + other, other + one])) + after


def _some(items, draw):
    return draw(st.lists(st.sampled_from(sorted(items)), min_size=1, unique=True)) if items else []


def _misspell_a_group(snapshot, draw):
    groups = snapshot["inventory"]["groups"]
    for group in _some(groups, draw)[:1]:
        del groups[group]


def _lose_host_lines(snapshot, draw):
    """Ansible reads an inventory up to its first mistake."""
    inventory = snapshot["inventory"]
    lost = _some(inventory["hosts"], draw)
    inventory["groups"] = {group: [n for n in names if n not in lost] for group, names in inventory["groups"].items()}
    for name in lost:
        del inventory["hosts"][name]
        snapshot["hosts"].pop(name, None)


def _misspell_a_setting(snapshot, draw):
    for option in _some(snapshot["settings"], draw)[:1]:
        typed = _slip(option, draw)
        unknown_settings(["preflight_" + typed])
        assert typed == option, f"preflight_{typed} went unnoticed."


def _misspell_a_value(snapshot, draw):
    snapshot["settings"]["phase"] = _slip(snapshot["settings"]["phase"], draw)


def _select(snapshot, draw):
    patterns = _some([*catalogue.GROUPS, *(check.id for check in catalogue.CHECKS), "*.a*", ""], draw)[:3]
    snapshot["settings"]["checks"] = [_slip(each, draw) if each and draw(st.booleans()) else each for each in patterns]


def _limit(snapshot, draw):
    for name in _some(snapshot["hosts"], draw):
        del snapshot["hosts"][name]
        snapshot["controller"]["play"]["left_out"].append(name)


def _lose_answers(snapshot, draw):
    holder = draw(st.sampled_from([snapshot["hosts"], snapshot["cluster"], *snapshot["hosts"].values()]))
    for key in _some(holder, draw):
        del holder[key]


def _lose_hosts(snapshot, draw):
    for name in _some(snapshot["hosts"], draw):
        snapshot["hosts"][name] = {"error": {"kind": "unreachable", "message": "No route to host"}}


DAMAGE = [
    *(_misspell_a_group, _lose_host_lines, _misspell_a_setting, _misspell_a_value),
    *(_select, _limit, _lose_answers, _lose_hosts),
]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(sorted(CASES)), st.lists(st.sampled_from(DAMAGE), min_size=1, max_size=3), st.data())
def test_no_damage_turns_a_blocked_cluster_into_a_pass(case, damage, data):
    snapshot = json.loads(_blocked(case))
    try:
        for each in damage:
            each(snapshot, data.draw)
        report = judge(snapshot)
    except BadInput:
        return
    if report["verdict"] == "pass":
        assert report["gaps"], "A whole pass."
        assert all(gap["text"] in headline(report) for gap in report["gaps"])
        assert {_select, _limit, _lose_host_lines, _misspell_a_group, _lose_hosts}.intersection(damage)
        assert snapshot["hosts"]

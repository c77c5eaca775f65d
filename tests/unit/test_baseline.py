"""Finding an earlier run, and what has changed since."""

import json
import shutil

import pytest

from plugins.plugin_utils.basics._errors import BadInput
from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.model._upgrade import upgrade_of
from plugins.plugin_utils.reports._terminal import render
from plugins.plugin_utils.use_cases._default_baseline import default_baseline
from plugins.plugin_utils.use_cases._filters import report_diff
from plugins.plugin_utils.use_cases._verdict import judge_and_store
from tests.lab.healthy import healthy, upgrade
from tests.simulation.snapshot import simulate
from tests.simulation.stored import read, replayed, store, validate
from tests.simulation.verdict import judged, problems, result

SETTINGS = {"installer_version": "3.10.183", "checks": "node_name"}
LABEL = "openshift_upgrade_nodes_label"
AGREE = "node_name.agree"


def misnamed(*names):
    cluster = healthy(nodes=4)
    for name in names:
        cluster.host(name).hostname = name
    return cluster


def another_cluster():
    cluster = healthy(control_plane_done=True)
    cluster.host("master1").machine_id = "f" * 32
    return cluster


def hosts_by_kind(diff):
    kinds = ("new", "fixed", "waived", "unchanged", "not_checked")
    return {kind: [row["host"] and row["host"].split(".")[0] for row in diff[kind]] for kind in kinds if diff[kind]}


@pytest.mark.parametrize("name", ["", "report.json", "report.html", "snapshot.json"])
def test_new_fixed_unchanged_and_not_checked(tmp_path, name):
    before = store(misnamed("node1", "node2", "node4"), tmp_path / "before", **SETTINGS)
    cluster = misnamed("node2", "node3")
    now = store(cluster, tmp_path / "now", limit=["master1", "node1", "node2", "node3"], **SETTINGS)
    report = replayed(now, tmp_path / "compared", baseline=str(before / name))
    expected = {"new": ["node3"], "fixed": ["node1"], "unchanged": ["node2"], "not_checked": ["node4"]}
    assert hosts_by_kind(report["diff"]) == expected
    assert report_diff(report, read(before)) == report["diff"]
    assert f"  Fixed      {AGREE}  node1.example.com" in render(report)
    assert any(line.endswith(": 1 new, 1 fixed, 1 unchanged, 1 not checked this time.") for line in render(report))

    shutil.rmtree(before)
    assert replayed(tmp_path / "compared", tmp_path / "again") == report


def test_a_waiver_fixes_nothing_and_its_expiry_is_news(tmp_path):
    failing = store(misnamed("node1"), tmp_path / "failing", **SETTINGS)
    waived = replayed(failing, tmp_path / "waived", waivers=[{"check": AGREE, "reason": "x"}], baseline=str(failing))
    validate(tmp_path / "waived")
    assert hosts_by_kind(waived["diff"]) == {"waived": ["node1"]}
    assert waived["diff"]["waived"][0]["earlier_status"] == "fail"
    assert hosts_by_kind(report_diff(waived, waived)) == {"unchanged": ["node1"]}
    assert hosts_by_kind(report_diff(read(failing), waived)) == {"new": ["node1"]}


def test_a_finding_of_the_whole_cluster_is_fixed_when_its_hosts_pass(tmp_path):
    cluster = healthy()
    cluster.api_down = True
    down, up = (read(store(each, tmp_path, **SETTINGS)) for each in (cluster, healthy()))
    assert hosts_by_kind(report_diff(up, down)) == {"fixed": [None]}
    assert hosts_by_kind(report_diff(down, down)) == {"unchanged": [None]}


def test_waiving_a_check_does_not_make_another_with_its_cause_new():
    cluster = healthy()
    cluster.host("node1").repositories.remove(cluster.target.repository_id)
    settings = {"installer_version": "3.10.183", "checks": "excluders,packages"}
    waived = judged(cluster, waivers=[{"check": "excluders.available", "reason": "x"}], **settings)
    assert ("fail", "packages.openshift", "node1") in problems(waived)
    diff = report_diff(waived, judged(cluster, **settings))
    assert hosts_by_kind(diff) == {"waived": ["node1"], "unchanged": ["node1"]}


def test_a_baseline_that_cannot_serve_is_refused(tmp_path):
    now, other = store(healthy(), tmp_path / "now", **SETTINGS), store(another_cluster(), tmp_path / "other")
    with pytest.raises(BadInput, match="another cluster"):
        replayed(now, tmp_path / "out", baseline=str(other))
    with pytest.raises(BadInput, match="does not exist"):
        replayed(now, tmp_path / "out", baseline=str(tmp_path / "typo"))
    (other / "report.json").write_text("[]")
    with pytest.raises(BadInput, match="other is damaged"):
        replayed(now, tmp_path / "out", baseline=str(other))
    with pytest.raises(BadInput, match="argument is not a report"):
        report_diff(read(now), read(now, "snapshot.json"))


class TestTheDefault:
    @pytest.fixture(autouse=True)
    def runs(self, tmp_path, monkeypatch):
        monkeypatch.setenv("HOME", str(tmp_path))
        return tmp_path / ".ansible/preflight"

    @staticmethod
    def before(folder, day, cluster=None, **settings):
        cluster = cluster or healthy(control_plane_done=True)
        store(cluster, folder, f"2020-01-{day:02}T00:00:00Z", **{"phase": "nodes"} | settings)

    @staticmethod
    def found(report_dir=None, phase="after_nodes"):
        snapshot = simulate(healthy(), phase=phase)
        baseline = default_baseline(upgrade_of(snapshot), report_dir)
        judge_and_store(snapshot | ({"baseline": baseline} if baseline else {}), report_dir)
        return baseline and int(baseline["taken_at"][8:10])

    def test_is_the_last_passing_run_of_this_cluster_phase_and_target(self, runs):
        self.before(runs / "z", 1)
        self.before(runs / "the one", 2)
        self.before(runs / "blocked", 3, healthy())
        self.before(runs / "other phase", 5, phase="control_plane")
        self.before(runs / "other target", 6, healthy("3.10", "3.11", control_plane_done=True))
        self.before(runs / "other cluster", 7, another_cluster())
        self.before(runs / "damaged", 8)
        (runs / "damaged/snapshot.json").write_text("{")
        assert self.found() == 2
        assert self.found(phase="nodes") is None

    def test_may_be_a_run_before_both_phases(self, runs):
        assert self.found() is None
        self.before(runs / "both", 1, healthy(), phase="upgrade")
        assert self.found() == self.found(phase="after_control_plane") == 1

    def test_may_stand_beside_the_report_folder(self, tmp_path):
        self.before(tmp_path / "site/before", 1)
        assert self.found(str(tmp_path / "site/after")) == 1

    def test_outlives_a_report_folder_that_every_run_reuses(self, tmp_path):
        self.before(tmp_path / "site/latest", 1)
        assert [self.found(str(tmp_path / "site/latest")) for _ in range(2)] == [1, 1]

    @pytest.mark.parametrize("layout", [{"indent": 4}, {"sort_keys": True}, {"indent": 1, "sort_keys": True}])
    def test_is_found_however_its_report_is_laid_out(self, runs, layout):
        self.before(runs / "pretty", 1)
        (runs / "pretty/report.json").write_text(json.dumps(read(runs / "pretty"), **layout))
        assert self.found() == 1

    @staticmethod
    def after(cluster, report_dir=None, day=9):
        snapshot = simulate(cluster, phase="after_nodes") | {"taken_at": f"2020-01-{day:02}T00:00:00Z"}
        snapshot["baseline"] = default_baseline(upgrade_of(snapshot), None)
        return judge_and_store(snapshot, report_dir)[0] if report_dir else judge(snapshot)

    def test_each_host_has_the_last_run_that_covered_it(self, runs):
        cluster = healthy(nodes=3, control_plane_done=True)
        self.before(runs / "first", 1, cluster, limit=["master1", "node1"])
        cluster.host("node1").node.unschedulable = True
        self.before(runs / "second", 2, cluster, limit=["node2"])
        for name in ("node1", "node2", "node3"):
            upgrade(cluster, cluster.host(name))
            cluster.host(name).node.unschedulable = True
        report = self.after(cluster)
        statuses = [result(report, "cluster.as_schedulable", f"node{each}")["status"] for each in (1, 2, 3)]
        assert statuses == ["fail", "fail", "skipped"]
        assert render(report)[0].endswith("(no baseline for 1 host)")

    @pytest.mark.parametrize("gates", [2, 3])
    def test_the_state_is_that_before_the_first_attempt(self, runs, gates):
        cluster = healthy(nodes=2, control_plane_done=True)
        node = cluster.host("node2").node
        self.before(runs / "first", 1, cluster)
        node.unschedulable = True  # The attempt stopped after the drain.
        for day in range(2, gates + 1):
            self.before(runs / f"again {day}", day, cluster)
        for name in ("node1", "node2"):
            upgrade(cluster, cluster.host(name))
        cluster.host("node2").node.unschedulable = True
        assert problems(self.after(cluster)) == {("fail", "cluster.as_schedulable", "node2")}
        cluster.host("node2").node.unschedulable = False
        assert problems(self.after(cluster)) == set()

    @pytest.mark.parametrize("sign", ["the inventory says so", "only the later run started the upgrade"])
    def test_a_cordon_of_the_sites_own_is_no_trace_of_an_attempt(self, runs, sign):
        cluster = healthy(nodes=2, control_plane_done=True)
        self.before(runs / "days ahead", 1, cluster)
        cluster.host("node2").node.unschedulable = True
        if sign == "the inventory says so":
            cluster.host("node2").vars["openshift_schedulable"] = False
        snapshot = simulate(cluster, phase="nodes") | {"taken_at": "2020-01-02T00:00:00Z"}
        snapshot["controller"]["play"]["starts_installer"] = sign != "the inventory says so"
        judge_and_store(snapshot, str(runs / "window"))
        for name in ("node1", "node2"):
            upgrade(cluster, cluster.host(name))
        cluster.host("node2").node.unschedulable = True
        assert problems(self.after(cluster)) == set()

    def test_one_run_serves_every_batch_after_it(self, runs):
        cluster = healthy(nodes=3, control_plane_done=True)
        cluster.vars[LABEL] = "kubernetes.io/hostname=node1.example.com"
        self.before(runs / "before", 1, cluster)
        for day, name in enumerate(["node1", "node2", "node3"], 2):
            cluster.vars[LABEL] = f"kubernetes.io/hostname={name}.example.com"
            upgrade(cluster, cluster.host(name))
            report = self.after(cluster, str(runs / name), day)
            assert (problems(report), report["gaps"], report["changes"]) == (set(), [], [])

"""preflight_waivers and openshift_disable_check."""

import pytest
import yaml

from plugins.plugin_utils.basics._errors import BadInput
from plugins.plugin_utils.basics._finding import Finding
from plugins.plugin_utils.judge import _catalogue as catalogue
from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.model._own_checks import waived_by_switch
from plugins.plugin_utils.reports._terminal import render
from plugins.plugin_utils.rules._check import Check, in_groups
from tests.lab.healthy import healthy
from tests.simulation.manual import examples
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result

NOON = "2027-01-31T12:00:00Z"
AGREE = "node_name.agree"
BUILD = "3.10.183"


def misnamed():
    cluster = healthy(nodes=3)
    for name in ("node1", "node2"):
        cluster.host(name).hostname = name
    return cluster


def waived(cluster=None, limit=None, checks="node_name,excluders", **waiver):
    waivers = [{"check": AGREE, "reason": "CHG-1"} | waiver]
    snapshot = simulate(cluster or misnamed(), limit, installer_version=BUILD, checks=checks, waivers=waivers)
    return judge(snapshot | {"taken_at": NOON})


def shown(report):
    return "\n".join(render(report))


@pytest.mark.parametrize("check", [AGREE, "node_name", "*.agree", " Node_Name.Agree ", ["excluders", AGREE]])
def test_a_waived_finding_is_shown_with_its_reason_and_does_not_block(check):
    report = waived(check=check, expires="2027-02-01")
    assert report["verdict"] == "pass"
    assert problems(report) == {("waived", AGREE, "node1"), ("waived", AGREE, "node2")}
    assert result(report, AGREE, "node1")["waiver"] == {"reason": "CHG-1", "expires": "2027-02-01", "status": "fail"}
    assert report["fixes"] == []
    assert "Reason  CHG-1 (until 2027-02-01)" in shown(report)


@pytest.mark.parametrize(
    ("hosts", "covered"),
    [
        ("node1.example.com", {"node1"}),
        (["node2.example.com"], {"node2"}),
        ("node1.example.com, node2.example.com,", {"node1", "node2"}),
        ("node[2:3].example.com", {"node2"}),
        ("node1*", {"node1"}),
        ("nodes", {"node1", "node2"}),
        ("masters", set()),
    ],
)
def test_a_waiver_covers_only_its_hosts(hosts, covered):
    expected = {("waived" if host in covered else "fail", AGREE, host) for host in ("node1", "node2")}
    assert problems(waived(hosts=hosts)) == expected


@pytest.mark.parametrize(
    ("expires", "covers"),
    [
        ("2027-01-31", True),
        ("2027-01-30", False),
        ("9999-12-31", True),
        ("2027-01-31 12:00:01", True),
        ("2027-01-31T12:00:00Z", False),
        ("2027-01-31T12:30+01:00", False),
        ("2027-01-31 11:45:00-00:30", True),
        ("2099-01-31T06:00:00.000Z", True),
        ("2027-01-31 12:59:59.999999+01", False),
    ],
)
def test_expiry_is_judged_by_the_time_of_the_snapshot(expires, covers):
    report = waived(expires=expires)
    assert report["verdict"] == ("pass" if covers else "blocked")
    assert (f"The waiver of {AGREE} expired on {expires}: CHG-1" in shown(report)) != covers
    assert (f"Waiver  CHG-1 (expired {expires})" in shown(report)) != covers


def test_a_renewed_waiver_covers_what_an_expired_one_did():
    waivers = [{"check": AGREE, "reason": "old", "expires": "2001-01-01"}, {"check": AGREE, "reason": "new"}]
    report = judged(misnamed(), installer_version=BUILD, checks="node_name", waivers=waivers)
    assert result(report, AGREE, "node1")["waiver"]["reason"] == "new"
    assert [waiver["state"] for waiver in report["waivers"]] == ["expired", "used"]


def test_a_waiver_that_is_no_longer_needed_is_pointed_out():
    text = shown(waived(hosts="node3.example.com"))
    assert f"The waiver of {AGREE} on node3.example.com is no longer needed in this phase: CHG-1" in text


@pytest.mark.parametrize("narrowing", [{"limit": ["master1", "node3"]}, {"checks": "excluders"}])
def test_a_run_that_did_not_look_does_not_call_a_waiver_unneeded(narrowing):
    assert waived(**narrowing)["waivers"][0]["state"] == "not_checked"


@pytest.mark.parametrize(
    ("waiver", "message"),
    [
        ({"check": "node_name.agre"}, "no check or group. Did you mean node_name.agree?"),
        ({"check": ","}, "names no check"),
        ({"hosts": "node1"}, "no host or group of the cluster. Did you mean node1.example.com?"),
        ({"hosts": []}, "hosts is empty"),
        ({"hosts": None}, "hosts must be a list"),
        ({"host": "node1.example.com"}, "unknown key host. Did you mean hosts?"),
        ({"items": []}, "has empty items"),
        ({"items": None}, "has empty items"),
        ({"items": {"shop": "db"}}, "items must be a list"),
        ({"reason": " "}, "entry 1 has no reason"),
        ({"expires": "31/01/2027"}, "not a date"),
        ({"expires": "2027-02-30"}, "not a date"),
        ({"check": "topology.target", "hosts": "nodes"}, "concerns the whole cluster"),
    ],
)
def test_a_mistake_is_named(waiver, message):
    with pytest.raises(BadInput) as refusal:
        waived(**waiver)
    assert message in str(refusal.value)


@pytest.mark.parametrize("waivers", ['[{"check": "node_name", "reason": "x"}]', {"check": "node_name", "reason": "x"}])
def test_json_text_and_a_lone_waiver_are_understood(waivers):
    assert judged(misnamed(), installer_version=BUILD, checks="node_name", waivers=waivers)["verdict"] == "pass"


def test_waiving_one_check_does_not_hide_another_with_the_same_cause():
    cluster = healthy()
    cluster.target_repository.fault = 403
    (first,) = {check for _, check, _ in problems(waived(cluster, checks="excluders"))}
    report = waived(cluster, checks="excluders", check=first)
    blocking = [row for row in report["results"] if row["status"] == "unknown"]
    assert report["verdict"] == "blocked"
    assert result(report, first, "node1")["status"] == "waived"
    assert "This cause is waived for other checks, but not for excluders." in shown(report)
    rest = blocking[0]["evidence"]["not_waived"]
    assert waived(cluster, checks="excluders", check=[first, *rest])["verdict"] == "pass"


def test_waiving_a_host_that_is_down_covers_that_host():
    cluster = healthy(nodes=2)
    cluster.host("node2").down = True
    report = waived(cluster, checks=None, check="topology.reachable", hosts="node2.example.com")
    assert problems(report) == {("waived", "topology.reachable", "node2")}


def test_a_waiver_names_who_approved_it_and_any_group_of_the_inventory():
    cluster = misnamed()
    cluster.host("node2").groups.append("rack_b")
    report = waived(cluster, hosts="rack_b", approved_by="The change board", expires="2027-02-01")
    assert problems(report) == {("fail", AGREE, "node1"), ("waived", AGREE, "node2")}
    assert result(report, AGREE, "node2")["waiver"]["approved_by"] == report["waivers"][0]["approved_by"]
    assert "Reason  CHG-1 (approved by The change board, until 2027-02-01)" in shown(report)
    with pytest.raises(BadInput, match="Did you mean rack_b"):
        waived(cluster, hosts="rack-b")


def test_a_waiver_accepts_a_warning():
    cluster = healthy()
    cluster.host("node1").excludes = []
    report = waived(cluster, check="excluders.state")
    assert (result(report, "excluders.state", "node1")["waiver"]["status"], report["fixes"]) == ("warn", [])
    assert report["waivers"][0]["state"] == "used"


def test_a_controller_whose_clock_is_behind_prolongs_no_waiver():
    snapshot = simulate(misnamed(), checks=AGREE, waivers=[{"check": AGREE, "reason": "x", "expires": "2027-02-01"}])
    for answers in snapshot["hosts"].values():
        answers["platform"]["clock"] += 365 * 86400
    assert judge(snapshot | {"taken_at": NOON})["waivers"][0]["state"] == "expired"


def test_thousands_of_waivers_of_everything_keep_the_report_small():
    waivers = [{"check": "*", "hosts": "*", "reason": f"CHG-{number}"} for number in range(30_000)]
    report = judged(misnamed(), installer_version=BUILD, checks=AGREE, waivers=waivers)
    assert result(report, AGREE, "node1")["waiver"]["reason"] == "CHG-0"
    assert report["waivers"][-1]["hosts"] == ["master1.example.com", "node[1:3].example.com"]


def test_the_example_in_the_manual():
    cluster = healthy(nodes=2)
    cluster.host("node1").repositories.remove(cluster.target.repository_id)
    cluster.host("node1").remove_excluders()
    waiver, _ = yaml.load(examples("waivers.md", "yaml")[0], yaml.BaseLoader)["preflight_waivers"]
    assert result(waived(cluster, **waiver), "excluders.available", "node1")["status"] == "waived"


@pytest.fixture
def status_of_node1(monkeypatch):
    """Judges one check that finds this status, and that repeats upstream's disk_availability."""

    def status_of(disabled, found="fail", waived_by=("disk_availability",), host="node1"):
        check = Check("host.x", lambda host: Finding(found, "Full."), "", in_groups("nodes"), waived_by=waived_by)
        monkeypatch.setattr(catalogue, "CHECKS", [check])
        cluster = healthy()
        cluster.host(host).vars["openshift_disable_check"] = disabled
        row = result(judged(cluster), "host.x", "node1")
        return row["waiver"]["reason"] if row["status"] == "waived" else row["status"]

    return status_of


@pytest.mark.parametrize("disabled", ["disk_availability", "nonsense, disk_availability ", ["a", "disk_availability"]])
def test_openshift_disable_check_waives_the_equivalent(status_of_node1, disabled):
    assert status_of_node1(disabled) == "openshift_disable_check lists disk_availability."


def test_openshift_disable_check_covers_a_warning_too(status_of_node1):
    assert status_of_node1("*", found="warn") == "openshift_disable_check lists *."


def test_what_openshift_disable_check_does_not_waive(status_of_node1):
    assert status_of_node1("*") == "openshift_disable_check lists *."
    assert status_of_node1("*", waived_by=()) == "fail"
    assert status_of_node1("*", host="master1") == "fail"
    assert status_of_node1("disk") == status_of_node1({"disk_availability": True}) == "fail"


def test_a_rule_may_return_a_waived_finding(status_of_node1):
    assert "switches off" in status_of_node1("", found="waived")


@pytest.mark.parametrize("status", ["fail", "warn"])
def test_a_switch_of_the_inventory_keeps_the_status_that_it_waives(monkeypatch, status):
    check = Check("host.x", lambda upgrade: waived_by_switch(Finding(status, "Full."), "a_switch"), "")
    monkeypatch.setattr(catalogue, "CHECKS", [check])
    row = result(judged(healthy()), "host.x")
    assert (row["status"], row["waiver"]["status"], row["evidence"]) == ("waived", status, {})

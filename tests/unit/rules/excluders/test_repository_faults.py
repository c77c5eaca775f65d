"""Repositories that the checks cannot ask as yum would."""

import pytest

from plugins.plugin_utils.judge._report import judge
from tests.conformance.case import LAST_3_9, LAST_3_11, case
from tests.lab.cluster import Repository
from tests.lab.healthy import healthy
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import problems, result


def probed(offers_target=True, **notes):
    """A snapshot in which node1 has one more repository, named rhui."""
    cluster = healthy("3.9", "3.10", python="2.7")
    if not offers_target:
        cluster.host("node1").repositories.remove(cluster.target.repository_id)
    snapshot = simulate(cluster, checks="excluders,packages", installer_version="3.10.183")
    state = "failed" if notes.get("error") else "ok"
    repo = {"id": "rhui", "state": state, "added": False, "skip_if_unavailable": False, "error": None} | notes
    snapshot["hosts"]["node1.example.com"]["packages"]["repos"].append(repo)
    return snapshot


def only_problem(snapshot):
    report = judge(snapshot)
    ((_, check, host),) = problems(report)
    return result(report, check, host)


@pytest.mark.parametrize(
    ("kind", "notes", "words"),
    [
        ("slow", {}, "takes too long to download"),
        ("not_cached", {"plugin": "amazon-id", "stale": True}, "only through the amazon-id plugin"),
        ("forbidden", {"plugin": "site-login", "stale": True}, "without the site-login plugin"),
    ],
)
def test_a_repository_that_may_be_sound_is_to_be_cached_and_not_repaired(kind, notes, words):
    finding = only_problem(probed(error={"kind": kind, "message": "why"}, **notes))
    assert (finding["status"], finding["breaks"][:9]) == ("unknown", "Not known")
    assert words in finding["summary"]
    assert "yum makecache fast --enablerepo=rhui" in finding["remedy"]["commands"][0]
    assert "disable" not in finding["remedy"]["text"]


def test_the_stand_in_for_unlisted_channels_is_not_named_to_yum():
    snapshot = probed(id="rhnplugin", plugin="rhnplugin", stale=True, error={"kind": "not_cached", "message": "why"})
    assert "enablerepo" not in only_problem(snapshot)["remedy"]["commands"][0]


def test_an_old_cache_that_has_the_packages_passes_and_is_an_assumption():
    snapshot = probed(plugin="amazon-id", stale=True)
    report = judge(snapshot)
    assert problems(report) == set()
    assumed = "The host's cache stands in for rhui, because the checks do not load the amazon-id plugin."
    assert assumed in report["assumptions"]
    assert assumed in result(report, "excluders.repositories", "node1")["summary"]


@pytest.mark.parametrize(("stale", "status"), [(False, "fail"), (True, "unknown")])
def test_only_a_fresh_cache_proves_that_a_package_is_missing(stale, status):
    finding = only_problem(probed(offers_target=False, plugin="amazon-id", stale=stale))
    assert finding["status"] == status
    assert ("amazon-id" in finding["summary"]) == ("makecache" in finding["remedy"]["text"]) == stale
    assert "rhel-7-server-ose-3.10-rpms" in finding["remedy"]["text"]


@pytest.mark.parametrize(
    ("kind", "notes", "words"),
    [("forbidden", {}, "refuses this host"), ("bad_metadata", {"plugin": "site-login"}, "cannot be read.")],
)
def test_a_fault_that_no_plugin_explains_is_the_repositorys(kind, notes, words):
    finding = only_problem(probed(error={"kind": kind, "message": "why"}, **notes))
    assert words in finding["summary"]
    assert (finding["breaks"][:18], finding["remedy"]["commands"]) == ("The first yum task", [])


def test_a_slow_repository_behind_a_plugin_is_still_slow():
    assert "too long" in only_problem(probed(plugin="site-login", error={"kind": "slow", "message": "why"}))["summary"]


def test_a_repository_that_only_the_inventory_defines_is_not_named_to_yum():
    finding = only_problem(probed(added=True, error={"kind": "slow", "message": "why"}))
    assert "enablerepo" not in finding["remedy"]["commands"][0]


def test_of_many_cached_repositories_two_are_named():
    snapshot = probed(plugin="amazon-id", stale=False)
    repos = snapshot["hosts"]["node1.example.com"]["packages"]["repos"]
    repos += [repos[-1] | {"id": f"rhui-{number}"} for number in range(3)]
    assert "rhui, rhui-0 and 2 more" in result(judge(snapshot), "excluders.repositories", "node1")["summary"]


@case(nodes=[LAST_3_9], check="excluders.repositories")
def repository_forbidden(cluster):
    cluster.repositories["rhel-7-server-extras-rpms"].fault = 403


@case(nodes=[LAST_3_11], check="excluders.repositories")
def dead_repository_that_yum_skips(cluster):
    cluster.repositories["site"] = Repository([], {"skip_if_unavailable": 1}, fault=404)
    cluster.host("node1").repositories.append("site")

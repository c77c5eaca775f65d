"""Several --limit runs, replayed as one."""

import json

import pytest

from plugins.plugin_utils.basics._errors import BadInput
from tests.lab.healthy import add_host, healthy
from tests.simulation.stored import anywhere, read, replayed, store, validate
from tests.simulation.verdict import problems

SLICES = {"1": ["master1", "node1"], "2": ["node2"], "3": ["lb1"]}
SETTINGS = {"installer_version": "3.10.183", "checks": "topology,node_name"}


@pytest.fixture
def cluster():
    """Two hosts in different slices will take one name."""
    cluster = healthy(nodes=2)
    add_host(cluster, "lb1", ["lb"])
    cluster.host("node2").hostname = cluster.host("node1").hostname
    return cluster


@pytest.fixture
def slices(cluster, tmp_path):
    return [store(cluster, tmp_path / "slices" / name, limit=limit, **SETTINGS) for name, limit in SLICES.items()]


@pytest.mark.parametrize(
    "naming",
    [
        lambda slices: slices[::-1],
        lambda slices: slices[0].parent / "*/snapshot.json",
        lambda slices: ", ".join(map(str, slices)),
        lambda slices: json.dumps([str(each) for each in slices]),
    ],
)
def test_slices_give_the_verdict_of_one_whole_run(cluster, slices, tmp_path, naming):
    whole = read(store(cluster, tmp_path / "whole", **SETTINGS))
    assert ("fail", "node_name.unique", "node1") in problems(whole) - problems(read(slices[0]))
    assert anywhere(replayed(naming(slices), tmp_path / "out")) == anywhere(whole)


def test_a_missing_slice_blocks_even_for_a_host_that_the_phase_does_not_need(slices, tmp_path):
    report = replayed(slices[:2], tmp_path / "out", checks="topology")
    assert problems(report) == {("unknown", "topology.reachable", "lb1")}
    assert (report["verdict"], report["left_out"][0]) == ("blocked", "1 of 4 hosts in no slice")
    assert replayed(tmp_path / "out", tmp_path / "again") == report
    validate(tmp_path / "out")


def test_a_glob_that_finds_one_slice_misses_the_others(slices, tmp_path):
    assert replayed(slices[0], tmp_path / "out", checks="topology")["verdict"] == "pass"
    assert replayed(f"{slices[0]}*", tmp_path / "out", checks="topology")["verdict"] == "blocked"


def test_the_later_answer_counts_but_a_failed_read_of_the_api_does_not(cluster, slices, tmp_path):
    cluster.host("node2").hostname, cluster.api_down = cluster.host("node2").fqdn, True
    again = store(cluster, tmp_path / "again", "2999-01-01T00:00:00Z", limit=["node2"], **SETTINGS)
    assert replayed([again, *slices], tmp_path / "out")["verdict"] == "pass"


@pytest.mark.parametrize(
    ("change", "settings", "message"),
    [
        (lambda cluster: setattr(cluster.host("master1"), "machine_id", "f" * 32), {}, "another cluster"),
        (lambda cluster: add_host(cluster, "node3", ["nodes"]), {}, "another inventory"),
        (lambda cluster: None, {"target": "3.11"}, "differ in their target"),
        (lambda cluster: None, {"phase": "nodes"}, "differ in their phase"),
        (lambda cluster: None, {"installer_version": "3.10.21"}, "differ in their openshift-ansible build"),
        (lambda cluster: None, {"disable_repos": "epel"}, "differ in their preflight_disable_repos"),
    ],
)
def test_a_slice_of_another_run_is_refused(cluster, slices, tmp_path, change, settings, message):
    change(cluster)
    stranger = store(cluster, tmp_path / "stranger", limit=["node2"], **SETTINGS | settings)
    with pytest.raises(BadInput, match=message):
        replayed([*slices, stranger], tmp_path / "out")

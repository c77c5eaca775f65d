"""Which hops a cluster needs, and what each is run with."""

import pytest

from plugins.plugin_utils.basics._errors import BadInput
from tests.lab.healthy import healthy, upgrade
from tests.lab.journey import at_rest
from tests.lab.releases import Build
from tests.simulation.plans import blockers, hop_to, planned

QUICK = {"checks": "topology,packages.upgrade_path"}


def test_a_cluster_goes_one_release_at_a_time_and_through_3_8():
    plan = planned(at_rest("3.6"), **QUICK)
    assert (plan["from"], plan["target"], plan["left_out"]) == (
        "3.6",
        "3.11",
        ["only topology and packages.upgrade_path"],
    )
    assert [(hop["from"], hop["by_way_of"], hop["to"], hop["installer"], hop["ansible"]) for hop in plan["hops"]] == [
        ("3.6", None, "3.7", "3.7.129", "2.3"),
        ("3.7", "3.8", "3.9", "3.9.103", "2.6"),
        ("3.9", None, "3.10", "3.10.183", "2.6"),
        ("3.10", None, "3.11", "3.11.1159", "2.6"),
    ]


def test_origin_keeps_its_own_numbers_in_the_inventory_and_upstreams_in_the_paths():
    first, second = planned(at_rest("3.4", "origin"), "3.6", **QUICK)["hops"]
    assert (first["name"], second["name"]) == ("1.4 -> 1.5", "1.5 -> 3.6")
    assert [edit["lines"] for edit in first["inventory"]] == [["[OSEv3:vars]", "openshift_release=v1.5"]]
    assert first["commands"][-3].endswith("/playbooks/byo/openshift-cluster/upgrades/v3_5/upgrade_nodes.yml")


def test_the_upgrade_starts_only_behind_its_gate():
    (hop,) = planned(at_rest("3.10"), **QUICK)["hops"]
    settings = (
        "-i hosts -e preflight_target=3.11 -e preflight_installer_dir=openshift-ansible-3.11.1159 "
        "-e preflight_ansible_version=2.6.20"
    )
    assert hop["commands"][-5:-3] == [
        f"ansible-playbook ocp_upgrade.checks.before_control_plane {settings} && "
        "ANSIBLE_CONFIG=openshift-ansible-3.11.1159/ansible.cfg ANSIBLE_LOG_PATH=~/openshift-ansible.log "
        "ansible-playbook -i hosts "
        "openshift-ansible-3.11.1159/playbooks/byo/openshift-cluster/upgrades/v3_11/upgrade_control_plane.yml",
        f"ansible-playbook ocp_upgrade.checks.after_control_plane {settings}",
    ]


def test_a_named_build_or_ansible_is_used_where_it_suits():
    plan = planned(at_rest("3.9"), installer_version="3.10.73", ansible_version="2.9.27", **QUICK)
    assert [(hop["installer"], hop["ansible"]) for hop in plan["hops"]] == [("3.10.73", "2.9"), ("3.11.1159", "2.9")]
    assert hop_to(planned(at_rest("3.9"), ansible_version="2.9.27", **QUICK), "3.10")["ansible"] == "2.6"


def test_with_the_control_plane_done_only_the_nodes_are_left():
    (hop,) = planned(healthy("3.9", "3.10", control_plane_done=True), "3.10")["hops"]
    assert (hop["from"], hop["to"], hop["phases"], blockers(hop)) == ("3.9", "3.10", ["nodes"], set())
    assert [step["kind"] for step in hop["steps"]] == ["tools", "upgrade", "reboot"]


@pytest.mark.parametrize("reached", ["3.8", "3.9"])
def test_a_control_plane_that_stopped_half_way_is_upgraded_again(reached):
    cluster = healthy("3.7", "3.9", masters=3)
    target, cluster.target = cluster.target, Build.named(cluster.target.deployment, reached)
    for master in cluster.group("masters")[: 3 if reached == "3.8" else 1]:
        upgrade(cluster, master)
    cluster.target = target
    (hop,) = planned(cluster, "3.9", **QUICK)["hops"]
    assert (hop["from"], hop["phases"], blockers(hop)) == ("3.7", ["control_plane", "nodes"], set())
    assert hop["repositories"]["switches"] == []


def test_a_node_that_missed_an_upgrade_blocks_the_first_hop():
    cluster = healthy("3.9", "3.10")
    cluster.host("node1").install(*Build.named(cluster.target.deployment, "3.6").node_rpms())
    first = planned(cluster, "3.10", **QUICK)["hops"][0]
    assert (first["to"], first["phases"], blockers(first)) == ("3.9", ["nodes"], {("packages.upgrade_path", "node1")})


@pytest.mark.parametrize(
    ("target", "refusal"),
    [
        ("3.7", "The target, 3.7, is older than the 3.9 on master1.example.com, node1.example.com, and no upgrade"),
        ("4.6", "no upgrade leads from OpenShift 3 to 4"),
        ("v4", "no upgrade leads from OpenShift 3 to 4"),
        ("3.8", "only passes through"),
    ],
)
def test_a_target_that_no_upgrade_reaches_is_refused(target, refusal):
    with pytest.raises(BadInput, match=refusal):
        planned(at_rest("3.9"), target, **QUICK)


def test_without_a_masters_release_there_is_no_plan():
    cluster = at_rest("3.9")
    with pytest.raises(BadInput, match="no master is among this run's hosts"):
        planned(cluster, limit=["node1"], **QUICK)
    cluster.host("master1").down = True
    with pytest.raises(BadInput, match="master1.example.com could not be probed: No route to host"):
        planned(cluster, **QUICK)
    del cluster.vars["openshift_deployment_type"]
    with pytest.raises(BadInput, match="The deployment type is not set"):
        planned(cluster, **QUICK)


def test_a_host_that_is_down_is_named_and_blocks():
    cluster = at_rest("3.9", nodes=2)
    cluster.host("node2").down = True
    plan = planned(cluster)
    assert plan["left_out"] == ["node2.example.com not read"]
    assert blockers(plan["hops"][0]) >= {("topology.reachable", "node2")}

"""The deployment type, the groups, the machines behind the names, and node groups."""

import copy

import pytest

from tests.lab.healthy import add_host, healthy
from tests.simulation.verdict import judged, problems, result

NEW, OLD, ENTERPRISE = "openshift_deployment_type", "deployment_type", "openshift-enterprise"
MASTER, INFRA = "node-role.kubernetes.io/master=true", "node-role.kubernetes.io/infra=true"
OURS = "inventory,excluders,packages"


@pytest.mark.parametrize(
    ("step", "variables", "words"),
    [
        (("3.4", "3.5"), {}, "is not set"),
        (("3.4", "3.5"), {NEW: ENTERPRISE}, "this release reads deployment_type"),
        (("3.4", "3.5"), {OLD: "online"}, None),
        (("3.6", "3.7"), {OLD: "online"}, "cannot upgrade"),
        (("3.6", "3.7"), {OLD: "enterprise"}, "cannot upgrade"),
        (("3.6", "3.7"), {OLD: "origin", NEW: ENTERPRISE}, "differ"),
        (("3.6", "3.7"), {OLD: ENTERPRISE}, None),
        (("3.9", "3.10"), {OLD: "origin", NEW: ENTERPRISE}, None),
        (("3.9", "3.10"), {NEW: "OpenShift-Enterprise"}, "cannot upgrade"),
    ],
)
def test_a_wrong_deployment_type_is_one_finding(step, variables, words):
    cluster = healthy(*step)
    cluster.vars = {name: value for name, value in cluster.vars.items() if name not in (NEW, OLD)} | variables
    report = judged(cluster, checks=OURS, installer_version=f"{step[1]}.999")
    assert problems(report) == ({("fail", "inventory.deployment_type", None)} if words else set())
    assert not words or words in result(report, "inventory.deployment_type")["summary"]


def test_the_type_must_be_that_of_what_is_installed():
    cluster = healthy()
    cluster.vars[NEW] = "origin"
    report = judged(cluster, checks="inventory,packages.upgrade_path")
    assert problems(report) == {("fail", "inventory.deployment_type", None)}
    assert "runs atomic-openshift" in result(report, "inventory.deployment_type")["summary"]


def test_a_group_outside_osev3_has_no_type():
    cluster = healthy(etcd="separate")
    kind = cluster.vars.pop(NEW)
    for host in cluster.group("nodes"):
        host.vars[NEW] = kind
    assert problems(judged(cluster, checks="inventory")) == {("fail", "inventory.deployment_type", "etcd1")}


@pytest.mark.parametrize(
    ("groups", "status"),
    [
        ({"node1": ["new_nodes"]}, "fail"),
        ({"node1": ["new_masters"]}, "fail"),
        ({"node1": ["new_etcd"]}, "warn"),
        ({"master1": ["new_masters"]}, "warn"),
        ({"master1": ["nfs"], "node1": ["nfs"]}, "fail"),
        ({"master1": ["nfs"]}, "pass"),
    ],
)
def test_groups_that_an_upgrade_trips_over(groups, status):
    cluster = healthy()
    for name, more in groups.items():
        cluster.host(name).groups += more
    assert result(judged(cluster, checks="inventory.groups"), "inventory.groups")["status"] == status


def second_name(cluster, host_id, groups):
    twin = copy.copy(cluster.host(host_id))
    twin.id, twin.name, twin.groups = "twin", "twin", groups
    cluster.hosts.append(twin)


def test_two_names_for_one_machine_are_one_finding_on_each():
    cluster = healthy()
    second_name(cluster, "node1", ["nodes"])
    expected = {("fail", "inventory.distinct_machines", name) for name in ("node1", "twin")}
    assert problems(judged(cluster, checks="inventory,node_name")) == expected


@pytest.mark.parametrize(("step", "status"), [(("3.6", "3.7"), "warn"), (("3.9", "3.10"), "fail")])
def test_a_masters_second_name_in_etcd_matters_once_etcd_is_a_pod(step, status):
    cluster = healthy(*step)
    cluster.host("master1").groups.remove("etcd")
    second_name(cluster, "master1", ["etcd"])
    assert result(judged(cluster, checks="inventory"), "inventory.distinct_machines", "twin")["status"] == status


def test_clones_are_not_one_machine():
    cluster = healthy(nodes=2)
    for host in cluster.hosts:
        host.machine_id, host.hostname = "0" * 32, "template"
    assert problems(judged(cluster, checks="inventory")) == set()


def group(name, *labels):
    return {"name": f"node-config-{name}", "labels": list(labels)}


SOUND = [group("master-infra", MASTER, INFRA), group("compute")]


def with_node_groups(definitions):
    cluster = healthy()
    cluster.vars["openshift_node_groups"] = definitions
    cluster.host("master1").vars["openshift_node_group_name"] = "node-config-master-infra"
    return judged(cluster, checks="inventory", installer_version="3.10.183")


@pytest.mark.parametrize(
    ("definitions", "words"),
    [
        ("[{'name': 'a', 'labels': [true]}]", "is not a list"),
        ([], "is not a list"),
        ([*SOUND, "node-config-infra"], "without a name"),
        ([*SOUND, group("compute")], "node-config-compute more than once"),
        ([*SOUND, {"name": "big", "labels": "size=big"}], "no list of labels for big"),
        ([group("master-infra", MASTER), group("compute")], INFRA),
    ],
)
def test_broken_node_groups_are_one_finding(definitions, words):
    report = with_node_groups(definitions)
    assert problems(report) == {("fail", "inventory.node_groups", None)}
    assert words in result(report, "inventory.node_groups")["summary"]


@pytest.mark.parametrize(
    ("definitions", "expected"),
    [
        (SOUND, set()),
        ([group("master-infra", f"{INFRA},{MASTER}"), group("compute"), group("spare", MASTER, INFRA)], set()),
        (SOUND[:1], {("fail", "inventory.node_group_name", "node1")}),
        ([group("master-infra"), group("compute", MASTER, INFRA)], {("warn", "inventory.node_group_name", "master1")}),
    ],
)
def test_each_node_names_a_suitable_group(definitions, expected):
    assert problems(with_node_groups(definitions)) == expected


@pytest.mark.parametrize(
    ("name", "build", "status"),
    [
        (None, "3.10.183", "fail"),
        ("node-config-compute-crio", "3.10.50", "pass"),
        ("node-config-compute-crio", "3.10.47", "fail"),
    ],
)
def test_even_the_control_plane_phase_wants_every_nodes_group(name, build, status):
    cluster = healthy()
    cluster.host("node1").vars = {"openshift_node_group_name": name} if name else {}
    report = judged(cluster, phase="control_plane", installer_version=build, checks="inventory")
    assert result(report, "inventory.node_group_name", "node1")["status"] == status


def test_a_scale_up_wants_the_new_nodes_group():
    cluster = healthy(control_plane_done=True)
    new = add_host(cluster, "node9", ["new_nodes"])
    assert problems(judged(cluster, phase="scaleup", checks=OURS)) == set()
    new.vars.clear()
    assert problems(judged(cluster, phase="scaleup", checks=OURS)) == {("fail", "inventory.node_group_name", "node9")}

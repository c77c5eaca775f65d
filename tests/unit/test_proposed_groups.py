"""The node groups that are proposed for a cluster that has none yet."""

import pytest

from plugins.plugin_utils.model._upgrade import upgrade_of
from plugins.plugin_utils.model.nodes._proposed_groups import (
    GROUP_NAME,
    GROUPS,
    NODE_LABELS,
    proposal,
    steps_for,
    what_is_left,
)
from tests.lab.healthy import add_host, healthy
from tests.lab.installation import NODE_CONFIG
from tests.simulation.snapshot import simulate

COMPUTE, ROLE = "node-config-compute", "node-role.kubernetes.io/{}=true"
MAX_PODS = {"max-pods": ["40"]}


def plain(nodes=1, named=True):
    """No node has anything that its stock group lacks."""
    cluster = healthy(nodes=nodes, domain="")
    for host in cluster.hosts:
        host.node.labels = {}
        arguments(host).pop("node-labels", None)
        if not named:
            del host.vars[GROUP_NAME]
    return cluster


def arguments(host):
    return host.files[NODE_CONFIG]["kubeletArguments"]


def snapshot_of(cluster, build="3.10.183", **settings):
    return simulate(cluster, checks="inventory.node_group_name", installer_version=build, **settings)


def proposed(cluster):
    return proposal(upgrade_of(snapshot_of(cluster)))


def group_of(cluster, name):
    found = proposed(cluster)
    return next(group for group in found.groups if group["name"] == found.names[name])


def variables_set(cluster, name):
    return [(step.name, step.host) for step in steps_for(upgrade_of(snapshot_of(cluster)).host(name))]


@pytest.mark.parametrize("reason", ["own groups", "3.11", "scale-up"])
def test_nothing_is_read_or_proposed_where_no_groups_are_to_be_made(reason):
    cluster, settings = plain(named=False), {}
    if reason == "own groups":
        cluster.vars[GROUPS] = [{"name": "ours", "labels": []}]
    elif reason == "3.11":
        cluster, settings = healthy("3.10", "3.11", domain=""), {"build": "3.11.1159"}
    else:
        add_host(cluster, "node9", ["new_nodes"])
        settings = {"phase": "scaleup"}
    snapshot = snapshot_of(cluster, **settings)
    assert not any("node_config" in answers for answers in snapshot["hosts"].values())
    assert "node_labels" not in snapshot["cluster"]["api"]["api"]
    assert proposal(upgrade_of(snapshot)) is None


def test_an_ad_hoc_run_proposes_nothing_and_says_why():
    host = upgrade_of(snapshot_of(plain(named=False)) | {"ad_hoc": True}).host("node1")
    assert steps_for(host) == []
    assert "every node and the API could be read" in what_is_left(host)


@pytest.mark.parametrize(
    ("host", "labels", "group"),
    [
        ("node1", {}, "compute"),
        ("node1", {"region": "infra"}, "infra"),
        ("node1", {"node-role.kubernetes.io/infra": "true"}, "infra"),
        ("master1", {}, "master"),
        ("master1", {"region": "infra"}, "master-infra"),
        ("master1", {"region": "infra", "node-role.kubernetes.io/compute": "true"}, "all-in-one"),
    ],
)
def test_a_nodes_roles_choose_its_stock_group(host, labels, group):
    cluster = plain(named=False)
    cluster.host(host).node.labels = labels
    assert proposed(cluster).names[host] == f"node-config-{group}"


def test_stock_groups_that_will_do_are_only_named():
    cluster = plain(named=False)
    assert variables_set(cluster, "master1") == [(GROUP_NAME, "master1")]
    assert what_is_left(upgrade_of(snapshot_of(cluster)).host("master1")) == ""


def test_a_stock_name_in_the_inventory_is_kept():
    cluster = plain()
    cluster.host("node1").vars[GROUP_NAME] = "node-config-infra"
    assert proposed(cluster).names["node1"] == "node-config-infra"


@pytest.mark.parametrize(("unnamed", "zone"), [([], "zone=then"), (["master1"], "zone=now")])
def test_todays_labels_are_taken_only_while_a_node_lacks_its_group(unnamed, zone):
    cluster = plain()
    for name in unnamed:
        del cluster.host(name).vars[GROUP_NAME]
    host = cluster.host("node1")
    host.node.labels, host.vars[NODE_LABELS] = {"zone": "now"}, {"disk": "ssd"}
    arguments(host)["node-labels"] = ["zone=then", "rack=1"]
    assert group_of(cluster, "node1")["labels"] == [ROLE.format("compute"), "disk=ssd", "rack=1", zone]


@pytest.mark.parametrize(("tuned", "stock_named"), [(["node1"], "node2"), (["node2", "node3"], "node2")])
def test_the_commonest_variant_keeps_the_stock_name(tuned, stock_named):
    cluster = plain(nodes=3)
    for name in tuned:
        arguments(cluster.host(name)).update(MAX_PODS)
    names = proposed(cluster).names
    assert (names[stock_named], names["node1"]) == (COMPUTE, COMPUTE + "-2")


def test_of_two_equally_common_variants_the_plainer_keeps_the_stock_name():
    cluster = plain(nodes=2)
    arguments(cluster.host("node1")).update(MAX_PODS)
    assert proposed(cluster).names["node2"] == COMPUTE


def test_the_first_host_concerned_brings_the_definitions_and_moves_the_others():
    cluster = plain(nodes=4)
    for name in ("node2", "node3"):
        arguments(cluster.host(name)).update(MAX_PODS)
    arguments(cluster.host("node4"))["max-pods"] = ["50"]
    assert variables_set(cluster, "node2") == [(GROUP_NAME, "node1"), (GROUP_NAME, "node4"), (GROUPS, None)]
    assert variables_set(cluster, "node4") == [(GROUP_NAME, "node4")]
    assert variables_set(cluster, "node3") == [(GROUPS, None)]


def test_a_host_without_a_group_is_concerned_too():
    cluster = plain(nodes=2)
    del cluster.host("node1").vars[GROUP_NAME]
    arguments(cluster.host("node2")).update(MAX_PODS)
    assert variables_set(cluster, "node1") == [(GROUP_NAME, "node1"), (GROUP_NAME, "node2"), (GROUPS, None)]


@pytest.mark.parametrize(
    ("variables", "edited"),
    [
        ({}, ["kubeletArguments.max-pods", "volumeConfig.localQuota.perFSGroup"]),
        ({"openshift_node_local_quota_per_fsgroup": "512Mi"}, ["kubeletArguments.max-pods"]),
    ],
)
def test_a_quota_needs_no_edit_where_the_inventory_has_one(variables, edited):
    cluster = plain()
    cluster.vars |= variables
    arguments(cluster.host("node1")).update(MAX_PODS)
    cluster.host("node1").files[NODE_CONFIG]["volumeConfig"] = {"localQuota": {"perFSGroup": "512Mi"}}
    assert [edit["key"] for edit in group_of(cluster, "node1")["edits"]] == edited


def test_a_setting_that_only_a_new_config_map_would_have_needs_its_edit():
    cluster = plain()
    cluster.vars["openshift_cloudprovider_kind"] = "aws"
    arguments(cluster.host("node1"))["cloud-provider"] = ["aws"]
    assert group_of(cluster, "node1")["edits"] == [{"key": "kubeletArguments.cloud-provider", "value": ["aws"]}]


def test_the_inventorys_own_groups_are_never_replaced_though_the_nodes_were_read():
    cluster = plain()
    cluster.vars[GROUPS] = [{"name": COMPUTE, "labels": []}]
    assert proposal(upgrade_of(simulate(cluster, checks="host.node_settings", installer_version="3.10.183"))) is None


def test_a_value_that_may_be_secret_is_left_to_a_person():
    cluster = plain()
    arguments(cluster.host("node1"))["token"] = ["s3cret"]
    assert "kubeletArguments.token, which may be secret" in what_is_left(upgrade_of(snapshot_of(cluster)).host("node1"))


@pytest.mark.parametrize(("path", "carried"), [("/etc/origin/cloudprovider/aws.conf", 2), ("/etc/unread;name", 0)])
def test_a_cloud_provider_is_carried_over_with_its_configuration_or_not_at_all(path, carried):
    cluster = plain(named=False)
    arguments(cluster.host("node1")).update({"cloud-provider": ["aws"], "cloud-config": [path], **MAX_PODS})
    keys = [edit["key"] for edit in group_of(cluster, "node1")["edits"]]
    assert sum("cloud" in key for key in keys) == carried
    assert len(proposed(cluster).uncarried["node1"]) == 2 - carried

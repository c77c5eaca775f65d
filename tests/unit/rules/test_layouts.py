import pytest

from tests.lab.openshift.layout import FACT_FILE
from tests.simulation.builds import cluster_for
from tests.simulation.verdict import judged, result

ALLOW = "openshift_master_unsupported_embedded_etcd"


def counted(cluster, build):
    return result(judged(cluster, checks="etcd.host_count", installer_version=build), "etcd.host_count")["status"]


@pytest.mark.parametrize(
    ("build", "members", "status"),
    [
        ("3.6.173.0.164", 2, "skipped"),
        ("3.7.0", 2, "fail"),
        ("3.7.23", 1, "pass"),
        ("3.7.23", 3, "pass"),
        ("3.7.23", 5, "fail"),
        ("3.7.24", 5, "pass"),
        ("3.7.29", 4, "fail"),
        ("3.7.31", 4, "skipped"),
    ],
)
def test_the_number_of_etcd_hosts(build, members, status):
    assert counted(cluster_for(build, masters=members, nodes=0), build) == status


def test_an_empty_group_is_left_to_another_check():
    assert counted(cluster_for("3.7", etcd="embedded"), "3.7.23") == "skipped"


@pytest.mark.parametrize(
    ("group", "variables", "status"),
    [
        ("all", {ALLOW: True}, "waived"),
        ("all", {"openshift_node_bootstrap": True}, "waived"),
        ("all", {ALLOW: False}, "fail"),
        ("OSEv3", {ALLOW: True}, "fail"),
    ],
)
def test_a_switch_counts_only_if_localhost_sees_it(group, variables, status):
    cluster = cluster_for("3.7", masters=2, nodes=0)
    cluster.inventory_files[f"group_vars/{group}.yml"] = variables
    assert counted(cluster, "3.7.23") == status


@pytest.mark.parametrize(
    ("build", "cached", "in_inventory", "status"),
    [
        ("3.2.65", "pacemaker", "native", "fail"),
        ("3.2.65", "native", "pacemaker", "pass"),
        ("3.3.29", "pacemaker", "pacemaker", "fail"),
        ("3.3.30", "pacemaker", "pacemaker", "skipped"),
    ],
)
def test_pacemaker(build, cached, in_inventory, status):
    cluster = cluster_for(build, masters=3, nodes=0)
    cluster.vars["openshift_master_cluster_method"] = in_inventory
    cluster.host("master1").files[FACT_FILE]["master"]["cluster_method"] = cached
    report = judged(cluster, checks="fact_cache.pacemaker", installer_version=build)
    assert result(report, "fact_cache.pacemaker", "master1")["status"] == status

"""A run asks only what its checks need, and stores only what the rules read."""

import pytest

from plugins.plugin_utils.use_cases._allowed_variables import admit_inventory
from tests.lab.healthy import add_host, healthy
from tests.lab.installation import ADMIN_KUBECONFIG
from tests.simulation.snapshot import simulate


@pytest.mark.parametrize(
    ("checks", "probes", "delegated"),
    [
        ("excluders", {"platform", "packages"}, set()),
        ("fact_cache.readable", {"platform", "fact_file"}, set()),
        ("node_name", {"platform", "fact_file", "node_identity", "services"}, {"api"}),
    ],
)
def test_a_selection_runs_only_its_probes(checks, probes, delegated):
    snapshot = simulate(healthy(), checks=checks)
    assert set(snapshot["hosts"]["node1.example.com"]) - {"seconds", "visit"} == probes
    assert set(snapshot["cluster"]) == delegated


def test_a_host_outside_the_cluster_is_not_contacted():
    cluster = healthy()
    add_host(cluster, "bastion", ["unrelated"])
    assert sorted(simulate(cluster)["hosts"]) == ["master1.example.com", "node1.example.com"]


def test_the_api_is_read_from_a_master_that_answers():
    cluster = healthy(masters=3)
    cluster.host("master1").down = True
    del cluster.host("master2").files[ADMIN_KUBECONFIG]
    assert simulate(cluster, checks="node_name")["cluster"]["api"]["host"] == "master3.example.com"


def test_variables_are_admitted_by_name_and_without_credentials():
    variables = {"site_password": "p", "rhsub_pass": "p", "openshift_hostname": "https://u:p@h/x?token=p"}
    admitted = admit_inventory({"hosts": {"host": {"variables": variables}}}, None)["hosts"]["host"]["variables"]
    assert admitted == {"openshift_hostname": "https://h/x", "rhsub_pass": True}

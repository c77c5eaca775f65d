import pytest

from plugins.plugin_utils.basics._knowledge import sections
from tests.lab.healthy import healthy
from tests.lab.installation import NODE_CONFIG
from tests.lab.openshift_apis import find
from tests.simulation.builds import cluster_for
from tests.simulation.verdict import judged, result

BUGS, FIXES = "inventory.installer_bugs", "inventory.installer_fixes"


def setting(**variables):
    return lambda cluster: cluster.vars.update(variables)


def etcd_on_a_node(cluster):
    cluster.host("node1").groups.append("etcd")


def mirrored_router(cluster):
    pod = find(cluster, "DeploymentConfig", "router")["spec"]["template"]["spec"]
    pod["containers"][0]["image"] = "satellite/acme-openshift3_ose-haproxy-router:v3.7"


def only_crio(cluster):
    cluster.vars["openshift_use_crio_only"] = True
    cluster.host("node1").files["/usr/lib/systemd/system/docker.service"] = None


def pinned_cpus(cluster):
    cluster.host("node1").files[NODE_CONFIG]["kubeletArguments"]["cpu-manager-policy"] = ["static"]


def master_without_node_config(cluster):
    cluster.host("master1").files[NODE_CONFIG] = None


def update_of_3_10_with_the_old_switch(cluster):
    cluster = healthy("3.10", "3.10")
    cluster.vars["openshift_use_etcd_system_container"] = True
    return cluster


ON_ANY_CLUSTER = ("network_restarts_everywhere", "monitoring_ports_stay_shut")
# The bug, what sets it off, a build that has it, and one that does not.
ROWS = [
    ("node_config_is_read", master_without_node_config, "3.10.83", "3.10.54"),
    ("etcd_node_is_skipped", etcd_on_a_node, "3.10.146", "3.10.147"),
    ("backup_runs_runc", update_of_3_10_with_the_old_switch, "3.10.83", None),
    ("network_restarts_everywhere", setting(), "3.11.69", "3.11.76"),
    ("monitoring_ports_stay_shut", setting(), "3.11.82", "3.11.84"),
    ("router_stays_behind", mirrored_router, "3.9.40", "3.9.41"),
    ("docker_is_started_without_docker", only_crio, "3.11.93", "3.11.94"),
    ("crio_is_not_upgraded", setting(openshift_use_crio=True), "3.9.40", "3.9.41"),
    ("pause_image_stays_behind", setting(openshift_use_crio=True), "3.10.41", "3.10.42"),
    ("cpu_managers_state_is_kept", pinned_cpus, "3.11.116", "3.11.117"),
    ("nsx_loses_open_vswitch", setting(openshift_use_nsx=True), "3.10.47", "3.10.48"),
    ("etcd_accepts_any_client", lambda cluster: cluster_for("3.9", etcd="containerized"), "3.9.22", "3.9.25"),
    ("ansible_broker_is_installed", setting(ansible_service_broker_install=False), "3.10.76", "3.10.77"),
    ("template_broker_is_installed", setting(template_service_broker_install=False), "3.10.76", "3.10.77"),
]


def met(cluster, build):
    return result(judged(cluster, checks=BUGS, installer_version=build), BUGS).get("items", [])


@pytest.mark.parametrize(("bug", "change", "affected", "free"), ROWS)
def test_a_bug_needs_both_its_build_and_its_trigger(bug, change, affected, free):
    stock, cluster = cluster_for(affected), cluster_for(affected)
    cluster = change(cluster) or cluster
    assert bug in met(cluster, affected)
    assert (bug in met(stock, affected)) == (bug in ON_ANY_CLUSTER)
    assert not free or bug not in met(cluster, free)


def test_every_bug_has_a_row():
    assert [row[0] for row in ROWS] == list(sections("bug"))


def test_a_node_that_the_build_passes_over_is_not_said_to_be_upgraded():
    cluster = cluster_for("3.11", control_plane_done=True)
    etcd_on_a_node(cluster)
    report = judged(cluster, checks=BUGS, installer_version="3.11.94", phase="nodes")
    assert result(report, BUGS)["remedy"]["text"] == "Use openshift-ansible 3.11.95 or later."
    assert not [each for each in report["change_summary"]["hosts"] if each["to"]]


@pytest.mark.parametrize(
    ("build", "status"), [("3.11.16", "warn"), ("3.11.170", "pass"), ("3.11.1159", "pass"), (None, "skipped")]
)
def test_only_a_build_that_lacks_many_fixes_is_told(build, status):
    row = result(judged(cluster_for("3.11"), checks=FIXES, installer_version=build), FIXES)
    assert row["status"] == status
    assert status != "warn" or "3.11.398 or later" in row["remedy"]["text"]

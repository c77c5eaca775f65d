import re

import pytest

from plugins.module_utils.api.reads import _glusterfs
from plugins.plugin_utils.judge._report import judge
from tests.conformance.case import LAST_3_11, case
from tests.lab import openshift_apis
from tests.lab.healthy import healthy
from tests.lab.openshift_apis import OC_OF_OPENSHIFT_3
from tests.lab.workloads import glusterfs_pod
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, result


def with_glusterfs(step=("3.10", "3.11"), hosts=("node1", "node2"), group="glusterfs", **pod):
    cluster = healthy(*step, masters=2, nodes=2)
    cluster.host("master1").files["/usr/bin/oc"] = OC_OF_OPENSHIFT_3
    for host in map(cluster.host, hosts):
        host.groups.append(group)
        cluster.api_objects.append(glusterfs_pod(host, **pod))
    return cluster


def health(cluster, **settings):
    return result(judged(cluster, checks="cluster.glusterfs", **settings), "cluster.glusterfs")


@pytest.mark.parametrize(
    ("state", "status"),
    [("healed", "pass"), ("healing", "warn"), ("stopped", "fail"), ("brick_down", "fail"), ("split_brain", "fail")],
)
def test_each_volume_is_asked(state, status):
    row = health(with_glusterfs(volumes={"vol_1": "healed", "vol_2": state}))
    assert row["status"] == status
    assert row["evidence"].get("found", "").startswith("vol_2: ") == (status != "pass")


@pytest.mark.parametrize(("build", "status"), [("3.9.41", "warn"), ("3.9.42", "fail")])
def test_a_build_that_does_not_test_the_volumes_only_risks_them(build, status):
    cluster = with_glusterfs(("3.7", "3.9"), volumes={"vol_1": "stopped"})
    assert health(cluster, installer_version=build)["status"] == status


def test_a_pod_without_its_daemon_lists_no_volumes():
    cluster = with_glusterfs()
    for pod in cluster.api_objects[-2:]:
        del pod["metadata"]["annotations"]
    row = health(cluster)
    assert (row["status"], row["summary"]) == ("fail", "The GlusterFS cluster storage does not list its volumes.")


def test_a_pod_that_is_down_blocks_unless_every_volume_is_known_to_do_without_it():
    cluster = with_glusterfs()
    cluster.api_objects[-2] = glusterfs_pod(cluster.host("node1"), ready=False)
    snapshot = simulate(cluster, checks="cluster.glusterfs")
    assert result(judge(snapshot), "cluster.glusterfs")["status"] == "warn"
    del snapshot["cluster"]["api"]["api"]["glusterfs_heals"]
    assert result(judge(snapshot), "cluster.glusterfs")["status"] == "fail"


def test_glusterfs_outside_pods_is_left_alone():
    cluster = with_glusterfs(volumes={"vol_1": "stopped"})
    cluster.vars["openshift_storage_glusterfs_is_native"] = False
    assert health(cluster)["status"] == "skipped"


@pytest.mark.parametrize(
    ("group", "name", "namespace", "variable"),
    [
        ("glusterfs", "storage", "app-storage", "openshift_storage_glusterfs_namespace"),
        ("glusterfs_registry", "registry", "glusterfs", "openshift_storage_glusterfs_registry_namespace"),
    ],
)
def test_the_pods_must_be_in_the_inventorys_namespace(group, name, namespace, variable):
    cluster = with_glusterfs(group=group, name=name, namespace=namespace)
    assert health(cluster)["status"] == "fail"
    cluster.vars[variable] = namespace
    assert health(cluster)["status"] == "pass"


@pytest.mark.parametrize(("phase", "status"), [("control_plane", "pass"), ("upgrade", "fail")])
def test_a_lone_pod_cannot_be_asked_once_its_own_node_is_upgraded(phase, status):
    assert health(with_glusterfs(hosts=["node1"]), phase=phase)["status"] == status


def test_volumes_that_there_was_no_time_for_are_an_assumption(monkeypatch):
    monkeypatch.setattr(_glusterfs, "_SECONDS_TO_ASK", -1)
    row = health(with_glusterfs(volumes={f"vol_{number}": "healed" for number in range(9)}))
    assert row["status"] == "pass"
    assert "not asked" in row["evidence"]["assumed"]


@pytest.mark.parametrize(
    ("build", "host", "phase", "status"),
    [
        ("3.9.41", "node1", "upgrade", "pass"),
        ("3.9.42", "node1", "upgrade", "fail"),
        ("3.9.47", "master2", "upgrade", "pass"),
        ("3.9.48", "node1", "upgrade", "pass"),
        ("3.10.26", "node1", "upgrade", "pass"),
        ("3.10.27", "master2", "control_plane", "fail"),
        ("3.10.43", "node1", "upgrade", "fail"),
        ("3.10.43", "node1", "control_plane", "pass"),
        ("3.10.43", "master1", "upgrade", "pass"),
        ("3.10.44", "node1", "upgrade", "pass"),
    ],
)
def test_the_builds_whose_test_runs_only_on_the_first_master(build, host, phase, status):
    cluster = with_glusterfs(("3.7", "3.9") if build.startswith("3.9") else ("3.9", "3.10"), [host])
    report = judged(cluster, checks="cluster.glusterfs_client", installer_version=build, phase=phase)
    assert result(report, "cluster.glusterfs_client")["status"] == status


def edited_health(cluster, edit, build="3.11.1159"):
    snapshot = simulate(cluster, checks="cluster.glusterfs", installer_version=build)
    edit(snapshot["cluster"]["api"]["api"])
    return result(judge(snapshot), "cluster.glusterfs")


def forget_heals(answer):
    del answer["glusterfs_heals"]


def test_the_inventory_may_rename_the_cluster():
    cluster = with_glusterfs(name="gold")
    cluster.vars["openshift_storage_glusterfs_name"] = "gold"
    row = health(cluster, installer_version="3.11.1159")
    assert (row["status"], row["evidence"]) == ("pass", {})


@pytest.mark.parametrize(
    ("ready", "build", "status", "assumes"),
    [(True, "3.10.183", "pass", True), (False, "3.10.26", "warn", True), (False, "3.10.183", "fail", False)],
)
def test_volumes_that_were_not_asked_are_an_assumption_unless_the_pods_block_anyway(ready, build, status, assumes):
    row = edited_health(with_glusterfs(("3.9", "3.10"), ready=ready), forget_heals, build)
    assert (row["status"], "assumed" in row["evidence"]) == (status, assumes)


def test_each_of_two_clusters_must_have_been_asked():
    cluster = with_glusterfs()
    for host in cluster.group("masters"):
        host.groups.append("glusterfs_registry")
        cluster.api_objects.append(glusterfs_pod(host, name="registry", namespace="default"))
    row = edited_health(cluster, lambda answer: answer["glusterfs_heals"]["registry"]["volumes"].update(asked=0))
    assert (row["status"], "assumed" in row["evidence"]) == ("pass", True)


@pytest.mark.parametrize("layout", [{"namespace": "elsewhere"}, {"hosts": ["node1"]}])
def test_a_build_that_asks_no_pod_minds_neither_where_they_are_nor_how_few(layout):
    assert health(with_glusterfs(("3.7", "3.9"), **layout), installer_version="3.9.41")["status"] == "pass"


def test_pods_that_are_all_down_are_not_blamed_on_the_namespace():
    cluster = with_glusterfs(ready=False)
    for pod in cluster.api_objects[-2:]:
        pod["status"]["phase"] = "Pending"
    row = health(cluster, installer_version="3.11.1159")
    assert (row["status"], row["summary"]) == ("fail", "The GlusterFS cluster storage has 0 ready pods for 2 hosts.")


def test_a_host_without_a_pod_is_a_shortfall():
    cluster = with_glusterfs()
    cluster.host("master2").groups.append("glusterfs")
    assert "2 ready pods for 3 hosts" in health(cluster, installer_version="3.11.1159")["summary"]


def test_a_pod_that_is_down_counts_even_on_a_host_outside_the_group():
    cluster = with_glusterfs()
    cluster.api_objects.append(glusterfs_pod(cluster.host("master2"), ready=False))
    assert health(cluster, installer_version="3.11.1159")["evidence"]["found"] == "not ready on master2.example.com"


def test_a_list_of_volumes_that_times_out_only_warns():
    timeout = {"error": {"kind": "timeout", "message": "no answer"}}
    row = edited_health(with_glusterfs(), lambda answer: answer["glusterfs_heals"]["storage"].update(volumes=timeout))
    assert row["status"] == "warn"


def test_a_lasting_fault_comes_before_heals_and_each_named_volume_has_its_command():
    volumes = {f"vol_{number}": "healing" for number in range(1, 6)} | {"vol_6": "split_brain"}
    row = health(with_glusterfs(volumes=volumes), installer_version="3.11.1159")
    assert row["status"] == "fail"
    named = re.findall(r"vol_\d", row["evidence"]["found"])
    assert named == ["vol_6", "vol_1", "vol_2", "vol_3"]
    assert re.findall(r"glusterfs-storage-node1 -- gluster volume heal (\w+)", str(row["remedy"]["look"])) == named


def test_a_lone_pod_on_the_first_master_can_never_be_asked():
    row = health(with_glusterfs(hosts=["master1"]), phase="control_plane", installer_version="3.11.1159")
    assert (row["status"], row["evidence"]["found"]) == ("fail", "master1.example.com")


@pytest.mark.parametrize(("atomic", "client"), [(False, "oc"), (True, "/usr/local/bin/oc"), (None, None)])
def test_the_missing_fact_is_set_to_the_first_masters_oc_if_that_is_known(atomic, client):
    cluster = with_glusterfs(("3.9", "3.10"))
    cluster.host("master1").down = atomic is None
    cluster.host("master1").files["/run/ostree-booted"] = "" if atomic else None
    report = judged(cluster, checks="cluster.glusterfs_client", installer_version="3.10.43")
    steps = result(report, "cluster.glusterfs_client")["remedy"]["steps"]
    assert [step["details"]["value"] for step in steps] == ([client] if client else [])


def _with_glusterfs(cluster, state):
    owner = {"apiVersion": "apps/v1", "kind": "DaemonSet", "name": "glusterfs", "uid": "0", "controller": True}
    cluster.api_objects.append(openshift_apis.daemon_set("glusterfs", "glusterfs", "gluster", len(cluster.hosts)))
    for host in cluster.hosts:
        host.groups.append("glusterfs")
        pod = glusterfs_pod(host, {"data": state})
        pod["metadata"]["ownerReferences"] = [owner]
        cluster.api_objects.append(pod)


@case(nodes=[LAST_3_11, "3.10.35"], check="cluster.glusterfs_client")
def glusterfs_healed(cluster):
    _with_glusterfs(cluster, "healed")


@case(nodes=[LAST_3_11], check="cluster.glusterfs")
def glusterfs_volume_stopped(cluster):
    _with_glusterfs(cluster, "stopped")

"""When the checks of etcd and of the cluster have steps, and when they leave a finding to a person."""

import pytest

from plugins.plugin_utils.judge._report import judge
from tests.lab import cluster_faults, recorded
from tests.lab.cluster_faults import log_in_as_a_developer, retire_the_registry
from tests.lab.healthy import healthy
from tests.lab.installation import ADMIN_KUBECONFIG, MASTER_CONFIG
from tests.lab.openshift_apis import deployment_config, find, manifest
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import result

MASTERS = [f"master{number}.example.com" for number in (1, 2, 3)]
STOPPED, FAILED = (lambda unit: recorded.systemctl(stopped=[unit])), recorded.systemctl


def remedy(cluster, check, host=None, build="3.11.1159", edit=lambda snapshot: None, **settings):
    snapshot = simulate(cluster, checks=check, installer_version=build, **settings)
    edit(snapshot)
    row = result(judge(snapshot), check, host)
    assert row["status"] == "fail"
    assert row["remedy"]["steps"] or row["remedy"]["by_hand"]
    return row["remedy"]


def stepped(remedy, field):
    return [step["details"][field] for step in remedy["steps"]]


@pytest.mark.parametrize(
    ("etcd", "urls", "added"),
    [
        ("colocated", None, MASTERS[:2]),
        ("colocated", ["https://MASTER1.example.com:2379/"], MASTERS[:1]),
        ("colocated", ["https://master1.example.com:2379", "https://elsewhere:2379"], []),
        ("colocated", [], []),
        ("embedded", ["https://master1.example.com:4001"], []),
    ],
)
def test_an_empty_etcd_group_is_filled_only_with_every_host_of_an_external_etcd(etcd, urls, added):
    cluster = healthy("3.6", "3.7", masters=2, nodes=0, etcd=etcd)
    for host in cluster.group("etcd"):
        host.groups.remove("etcd")
    if urls is not None:
        cluster.host("master1").files[MASTER_CONFIG]["etcdClientInfo"]["urls"] = urls
    assert stepped(remedy(cluster, "etcd.external", build="3.7.129"), "host") == added


@pytest.mark.parametrize(
    ("members", "last", "added"),
    [(3, {}, MASTERS[2:]), (3, {"etcd_down": True}, []), (3, {"name": "alias"}, []), (4, {}, []), (2, {}, [])],
)
def test_members_are_added_if_they_are_healthy_known_and_make_an_accepted_number(members, last, added):
    cluster = healthy("3.6", "3.7", masters=members, nodes=0)
    for host in cluster.hosts[2:]:
        host.groups.remove("etcd")
    vars(cluster.hosts[-1]).update(last)
    assert stepped(remedy(cluster, "etcd.host_count", build="3.7.23"), "host") == added


@pytest.mark.parametrize(
    ("options", "down", "systemctl", "setting", "started"),
    [
        ({}, 1, STOPPED, "", ["etcd"]),
        ({"etcd": "containerized"}, 1, STOPPED, "", ["etcd_container"]),
        ({}, 1, FAILED, "", []),
        ({}, 2, STOPPED, "", []),
        ({}, 1, STOPPED, "ETCD_FORCE_NEW_CLUSTER=true\n", []),
        ({"source": "3.10", "target": "3.11"}, 1, STOPPED, "", []),
    ],
)
def test_a_member_is_started_only_to_rejoin_a_quorum(options, down, systemctl, setting, started):
    cluster = healthy(masters=3, nodes=0, **options)
    for host in cluster.hosts[:down]:
        host.etcd_down = True
        host.files["/usr/bin/systemctl"] = systemctl(*started or ["etcd"])
        host.files["/etc/etcd/etcd.conf"] += setting
    found = remedy(cluster, "etcd.health", "master1", cluster.target.version)
    assert (stepped(found, "unit"), bool(found["disrupts"])) == (started, bool(started))


@pytest.mark.parametrize(("entry", "starts"), [({"url": ""}, 1), ({"name": "a"}, 1), ({"url": "", "name": "a"}, 0)])
def test_the_others_must_still_list_the_member_by_its_url_or_its_name(entry, starts):
    def edit(snapshot):
        for name in MASTERS[1:]:
            snapshot["hosts"][name]["etcd_member"]["members"][0].update(entry)

    cluster = healthy(masters=3, nodes=0)
    cluster.hosts[0].etcd_down, cluster.hosts[0].files["/usr/bin/systemctl"] = True, STOPPED("etcd")
    assert len(remedy(cluster, "etcd.health", "master1", "3.10.183", edit)["steps"]) == starts


@pytest.mark.parametrize(
    ("step", "systemctl", "starts"),
    [(("3.6", "3.7"), STOPPED, True), (("3.6", "3.7"), FAILED, False), (("3.10", "3.11"), STOPPED, False)],
)
def test_a_masters_api_is_started_where_it_is_a_service_that_was_stopped(step, systemctl, starts):
    cluster, unit = healthy(*step, masters=2, nodes=0, control_plane_done=True), "atomic-openshift-master-api"
    cluster.hosts[1].api_down, cluster.hosts[1].files["/usr/bin/systemctl"] = True, systemctl(unit)
    found = remedy(cluster, "cluster.master_api", "master2", cluster.target.version, phase="nodes")
    assert (stepped(found, "unit"), bool(found["disrupts"])) == ([unit] * starts, starts)


@pytest.mark.parametrize(("systemctl", "starts"), [(STOPPED, True), (FAILED, False)])
def test_a_host_without_a_node_has_its_service_started_if_that_was_stopped(systemctl, starts):
    cluster, unit = healthy("3.10", "3.11"), "atomic-openshift-node"
    cluster.hosts[1].node, cluster.hosts[1].files["/usr/bin/systemctl"] = None, systemctl(unit)
    found = remedy(cluster, "node_name.registered", "node1")
    assert (stepped(found, "unit"), found["disrupts"]) == ([unit] * starts, None)


@pytest.mark.parametrize("masters", [1, 2])
def test_a_login_is_taken_back_even_where_no_other_master_gets_through(masters):
    cluster = healthy("3.10", "3.11", masters=masters, nodes=0)
    context = cluster.hosts[0].files[ADMIN_KUBECONFIG].document()["current-context"]
    log_in_as_a_developer(cluster.hosts[0])
    found = remedy(cluster, "cluster.admin_kubeconfig", "master1")
    assert stepped(found, "replacement") == [f"current-context: {context}"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda before: setattr(before.certificate, "days", -1),
        lambda before: setattr(before.certificate, "common_name", "alice"),
        lambda before: setattr(before, "server", "https://another.example.com:8443"),
    ],
)
def test_a_context_must_be_system_admins_at_the_same_server_and_work(spoil):
    cluster = healthy("3.10", "3.11", masters=2, nodes=0)
    log_in_as_a_developer(cluster.hosts[0])
    spoil(cluster.hosts[0].files[ADMIN_KUBECONFIG].before)
    assert remedy(cluster, "cluster.admin_kubeconfig", "master1")["steps"] == []


@pytest.mark.parametrize(
    ("replicas", "variables", "values"),
    [(0, {}, ["False"]), (1, {}, []), (0, {"openshift_hosted_registry_name": "a"}, [])],
)
def test_a_registry_is_skipped_only_if_none_would_stay_at_the_old_version(replicas, variables, values):
    cluster = healthy("3.10", "3.11")
    retire_the_registry(cluster)
    cluster.vars |= variables
    find(cluster, "DeploymentConfig", "docker-registry")["spec"]["replicas"] = replicas
    assert list(map(str, stepped(remedy(cluster, "cluster.registry_certificate", "master1"), "value"))) == values


@pytest.mark.parametrize(
    ("region", "infra", "removes"), [("gone", "infra", True), ("gone", "gone", False), ("primary", "infra", False)]
)
def test_a_selector_goes_only_if_no_node_has_it_and_the_default_has_one(region, infra, removes):
    cluster, variable = healthy("3.10", "3.11"), "openshift_cluster_monitoring_operator_node_selector"
    cluster.vars |= {variable: {"region": region}, "openshift_hosted_infra_selector": f"region={infra}"}
    cluster.host("node1").node.unschedulable = True
    assert stepped(remedy(cluster, "cluster.component_nodes"), "name") == [variable] * removes


@pytest.mark.parametrize(("names", "steps"), [([], ["ansible_service_broker_install"]), (["asb"], [])])
def test_only_a_broker_that_is_gone_is_skipped(names, steps):
    cluster = cluster_faults.components().cluster
    cluster.api_objects += [deployment_config(name, name, "openshift-ansible-service-broker") for name in names]
    assert stepped(remedy(cluster, "cluster.broker_migration"), "name") == steps


@pytest.mark.parametrize(
    ("projects", "values"), [(["a", "a"], ["a"]), (["a", "b"], []), ([None, None], []), (["glusterfs"] * 2, [])]
)
def test_glusterfs_project_is_named_if_every_pod_is_known_to_be_in_one_other(projects, values):
    def move(snapshot):
        for pod, project in zip(snapshot["cluster"]["api"]["api"]["glusterfs_pods"], projects, strict=True):
            assert pod.pop("namespace") == "app-storage"
            pod |= {"namespace": project} if project else {}

    assert stepped(remedy(cluster_faults.components().cluster, "cluster.glusterfs", edit=move), "value") == values


@pytest.mark.parametrize(
    ("projects", "patched", "needs_a_person"),
    [(["kube-public"], True, False), (["kube-public", "openshift-tools"], True, True), (["kube"], False, True)],
)
def test_only_openshifts_own_projects_lose_their_requester(projects, patched, needs_a_person):
    cluster = healthy("3.6", "3.7")
    for name in projects:
        cluster.api_objects.append(manifest("Namespace", name))
        cluster.api_objects[-1]["metadata"]["annotations"] = {"openshift.io/requester": "alice"}
    found = remedy(cluster, "cluster.valid_objects", build="3.7.129")
    assert (stepped(found, "name"), bool(found["by_hand"])) == (["kube-public"] * patched, needs_a_person)

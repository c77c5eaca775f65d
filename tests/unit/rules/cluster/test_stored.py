import json

import pytest

from plugins.module_utils.api.reads import _stored
from plugins.plugin_utils.judge._report import judge
from tests.lab.healthy import healthy
from tests.lab.openshift_apis import as_stored, client_authorization, manifest, service
from tests.lab.workloads import admission_webhook
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, result

SOURCES = {"3.4": "3.3", "3.5": "3.4", "3.6": "3.5", "3.7": "3.6", "3.9": "3.7", "3.10": "3.9", "3.11": "3.10"}


def cluster_with(objects, build):
    target = ".".join(build.split(".")[:2])
    cluster = healthy(SOURCES[target], target)
    cluster.api_objects += objects
    return cluster


def status_of(check, objects, build, **variables):
    cluster = cluster_with(objects, build)
    cluster.vars |= variables
    return result(judged(cluster, checks=check, installer_version=build), check)["status"]


def annotated(item, key):
    item["metadata"]["annotations"] = {key: "value"}
    return item


def requested(name):
    return annotated(manifest("Namespace", name), "openshift.io/requester")


def two_ports(name="web", protocol="TCP"):
    return service(name, 53, ports=[{"port": 53}, {"port": 53, "protocol": protocol}])


@pytest.mark.parametrize(("build", "status"), [("3.4.173", "skipped"), ("3.5.199", "fail")])
def test_pet_sets_stop_only_the_upgrade_to_3_5(build, status):
    assert status_of("cluster.pet_sets", [manifest("PetSet", "db", "shop")], build) == status


@pytest.mark.parametrize(
    ("item", "build", "status"),
    [
        (requested("openshift-tools"), "3.5.25", "skipped"),
        (requested("openshift-tools"), "3.5.26", "fail"),
        (requested("kube"), "3.7.129", "fail"),
        (requested("kube"), "3.9.103", "skipped"),
        (requested("kubernetes-x"), "3.5.70", "pass"),
        (requested("kubernetes-x"), "3.5.71", "fail"),
        (requested("kubeflow"), "3.7.129", "pass"),
        (manifest("HostSubnet", "node1", host="node1"), "3.5.199", "pass"),
        (manifest("HostSubnet", "node1", host="node2"), "3.5.199", "fail"),
        (manifest("NetNamespace", "shop", netname="shop"), "3.7.129", "pass"),
        (manifest("NetNamespace", "shop", netname="bank"), "3.7.129", "fail"),
    ],
)
def test_the_upgrades_own_validation(item, build, status):
    assert status_of("cluster.valid_objects", [item], build) == status


JENKINS = client_authorization("ann", "system:serviceaccount:shop:jenkins")
ACCOUNT = manifest("ServiceAccount", "jenkins", "shop")
REDIRECTING = annotated(
    manifest("ServiceAccount", "jenkins", "shop"), "serviceaccounts.openshift.io/oauth-redirecturi.a"
)
ORPHAN = as_stored(manifest("RoleBindingRestriction", "own-users", "gone"))
LAST_OF_3_6 = "3.6.173.0.164"


@pytest.mark.parametrize(
    ("objects", "build", "status"),
    [
        ([JENKINS], "3.6.116", "skipped"),
        ([JENKINS], "3.6.117", "fail"),
        ([JENKINS, ACCOUNT], LAST_OF_3_6, "fail"),
        ([JENKINS, REDIRECTING], LAST_OF_3_6, "pass"),
        ([JENKINS], "3.9.103", "pass"),
        ([client_authorization("ann", "portal")], LAST_OF_3_6, "fail"),
        ([client_authorization("ann", "portal"), manifest("OAuthClient", "portal")], LAST_OF_3_6, "pass"),
        ([ORPHAN], LAST_OF_3_6, "fail"),
        ([ORPHAN, manifest("Namespace", "gone")], LAST_OF_3_6, "pass"),
        ([ORPHAN], "3.7.129", "skipped"),
        ([as_stored(manifest("EgressNetworkPolicy", "default", "gone"))], "3.10.183", "fail"),
        ([ORPHAN], "3.11.1159", "pass"),
        ([two_ports()], LAST_OF_3_6, "pass"),
        ([two_ports()], "3.9.103", "fail"),
        ([two_ports(protocol="UDP")], "3.9.103", "pass"),
        (admission_webhook("policy", "shop"), "3.11.1159", "warn"),
        (admission_webhook("policy", "shop", serving=True), "3.11.1159", "pass"),
        (admission_webhook("policy", "shop", policy="Ignore"), "3.11.1159", "pass"),
    ],
)
def test_what_storage_migration_refuses(objects, build, status):
    assert status_of("cluster.storage_migration", objects, build) == status


@pytest.mark.parametrize(
    ("switches", "status"),
    [
        ({"pre_storage_migration_enabled": False}, "waived"),
        ({"pre_storage_migration_fatal": False, "post_storage_migration_fatal": True}, "warn"),
    ],
)
def test_the_inventory_can_make_the_migration_optional(switches, status):
    variables = {f"openshift_upgrade_{name}": value for name, value in switches.items()}
    assert status_of("cluster.storage_migration", [two_ports()], "3.9.103", **variables) == status


def test_a_search_is_bounded_and_says_so(monkeypatch):
    monkeypatch.setattr(_stored, "_MOST_TO_READ", 52)
    cluster = cluster_with([two_ports(f"web-{number}") for number in range(60)], "3.9")
    snapshot = simulate(cluster, checks="cluster.storage_migration")
    row = result(judge(snapshot), "cluster.storage_migration")
    assert json.dumps(snapshot).count("default/web-") == 20
    assert row["evidence"]["found"].endswith("and 47 more")
    assert "too many to read all" in row["evidence"]["assumed"]


@pytest.mark.parametrize(("number", "ending"), [(3, "web-1 and default/web-2"), (4, "web-2 and 1 more")])
def test_a_whole_search_names_three_objects_and_assumes_nothing(number, ending):
    cluster, check = (
        cluster_with([two_ports(f"web-{each}") for each in range(number)], "3.9"),
        "cluster.storage_migration",
    )
    evidence = result(judged(cluster, checks=check, installer_version="3.9.103"), check)["evidence"]
    assert evidence["found"].endswith(ending)
    assert "assumed" not in evidence

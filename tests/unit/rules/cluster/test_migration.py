"""What storage migration refuses. tests/unit/test_objects_on_origin.py holds the rule to real migrations."""

import json

import pytest

from plugins.module_utils.api._schemas import violates
from plugins.module_utils.api.reads import _refusals
from plugins.module_utils.host._probe import ProbeError
from tests.lab.healthy import healthy
from tests.lab.openshift.layout import MASTER_CONFIG
from tests.lab.openshift_apis import as_stored, client_authorization, manifest, service
from tests.lab.workloads import admission_webhook, application_pod
from tests.simulation.builds import cluster_for
from tests.simulation.probes.api import Client
from tests.simulation.verdict import judged, result

CHECK = "cluster.storage_migration"
LAST_OF_3_6 = "3.6.173.0.164"
ON, OFF = ({"configuration": {"kind": "DefaultAdmissionConfig", "disable": each}} for each in (False, True))
JENKINS = client_authorization("ann", "system:serviceaccount:shop:jenkins")
ACCOUNT = manifest("ServiceAccount", "jenkins", "shop")
REDIRECTING = manifest("ServiceAccount", "jenkins", "shop")
REDIRECTING["metadata"]["annotations"] = {"serviceaccounts.openshift.io/oauth-redirecturi.a": "https://a"}
ORPHAN = as_stored(manifest("RoleBindingRestriction", "own-users", "gone"))
SETTINGS = manifest("ConfigMap", "settings", "shop")
LIMITS = manifest("LimitRange", "later", "shop", spec={"limits": [{"type": "Container", "default": {"cpu": "1"}}]})


def two_ports(name="web", protocol="TCP"):
    return service(name, 53, ports=[{"port": 53}, {"port": 53, "protocol": protocol}])


def with_a_pod(*step, plugins=None, **options):
    cluster = healthy(*step)
    config_of(cluster)["admissionConfig"]["pluginConfig"] |= plugins or {}
    cluster.api_objects.append(application_pod("web", cluster.host("node1"), **options))
    return cluster


def config_of(cluster):
    return cluster.host("master1").files[MASTER_CONFIG]


def row_of(cluster, *objects, **settings):
    cluster.api_objects += objects
    return result(judged(cluster, checks=CHECK, **settings), CHECK)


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
        ([ORPHAN], "3.7.129", "warn"),
        ([ORPHAN], "3.9.103", "fail"),
        ([as_stored(manifest("ConfigMap", "settings", "gone"))], "3.10.183", "fail"),
        ([as_stored(manifest("Event", "started", "gone"))], "3.10.183", "pass"),
        ([ORPHAN], "3.11.1159", "pass"),
        ([two_ports()], "3.7.129", "pass"),
        ([two_ports()], "3.9.103", "fail"),
        ([two_ports(protocol="UDP")], "3.9.103", "pass"),
    ],
)
def test_each_release_refuses_its_own(objects, build, status):
    assert row_of(cluster_for(build), *objects, installer_version=build)["status"] == status


def test_a_later_limit_range_is_named_beside_the_pod():
    row = row_of(with_a_pod(), LIMITS)
    assert (row["status"], row["items"]) == ("fail", ["shop/pod/web"])
    assert row["evidence"]["found"] == "shop/pod/web (see LimitRange shop/later)"


@pytest.mark.parametrize(
    ("step", "finalizers", "status"),
    [(("3.9", "3.10"), ["a/b"], "fail"), (("3.9", "3.10"), [], "pass"), (("3.10", "3.11"), ["a/b"], "pass")],
)
def test_a_terminating_pod_meets_its_limit_range_until_3_9_if_it_stays(step, finalizers, status):
    cluster = with_a_pod(*step)
    cluster.api_objects[-1]["metadata"] |= {"deletionTimestamp": "2999-01-01T00:00:00Z", "finalizers": finalizers}
    assert row_of(cluster, LIMITS)["status"] == status


@pytest.mark.parametrize(
    ("step", "entry", "status"),
    [
        (("3.9", "3.10"), ON, "fail"),
        (("3.9", "3.10"), OFF, "pass"),
        (("3.9", "3.10"), {"location": "pull.yaml"}, "fail"),
        (("3.9", "3.10"), {"configuration": None, "location": ""}, "pass"),
        (("3.7", "3.9"), ON, "warn"),
        (("3.6", "3.7"), ON, "pass"),
    ],
)
def test_a_plugin_counts_where_it_is_on_and_judges_updates(step, entry, status):
    cluster = with_a_pod(*step, plugins={"AlwaysPullImages": entry})
    cluster.host("master1").files["/etc/origin/master/pull.yaml"] = json.dumps(ON["configuration"])
    assert row_of(cluster)["status"] == status


def test_an_order_of_plugins_leaves_out_the_others():
    cluster = with_a_pod()
    config_of(cluster)["admissionConfig"]["pluginOrderOverride"] = ["NamespaceLifecycle"]
    assert row_of(cluster, LIMITS)["status"] == "pass"


@pytest.mark.parametrize(
    ("plugin", "configuration", "status"),
    [
        ("PodNodeSelector", {"podNodeSelectorPluginConfig": {"clusterDefaultNodeSelector": "zone=east"}}, "fail"),
        ("PodNodeSelector", {"podNodeSelectorPluginConfig": {"clusterDefaultNodeSelector": "disk=ssd"}}, "pass"),
        ("PodNodeSelector", {"podNodeSelectorPluginConfig": {"shop": "disk=ssd"}}, "fail"),
        ("PodNodeSelector", {"podNodeSelectorPluginConfig": {"shop": "disk=ssd, zone=west"}}, "pass"),
        ("PodTolerationRestriction", {"whitelist": [{"key": "gpu", "operator": "Exists"}]}, "fail"),
    ],
)
def test_a_plugins_own_configuration_applies(plugin, configuration, status):
    cluster = with_a_pod(plugins={plugin: {"configuration": configuration}}, selector={"zone": "west"}, memory="1Gi")
    assert row_of(cluster)["status"] == status


@pytest.mark.parametrize(("kind", "status"), [("LoadBalancer", "pass"), ("ClusterIP", "fail")])
def test_without_external_networks_only_a_load_balancer_keeps_its_address(kind, status):
    cluster = healthy()
    del config_of(cluster)["networkConfig"]["externalIPNetworkCIDRs"]
    item = manifest("Service", "web", "shop", spec={"type": kind, "externalIPs": ["172.29.0.1"]})
    assert row_of(cluster, item | {"status": {"loadBalancer": {"ingress": [{"ip": "172.29.0.1"}]}}})["status"] == status


@pytest.mark.parametrize(
    ("entry", "options", "status", "assumes"),
    [
        (ON, {}, "fail", False),
        (OFF, {}, "pass", False),
        (ON, {"serving": True}, "pass", True),
        (ON, {"policy": "Ignore"}, "pass", True),
    ],
)
def test_a_webhook_blocks_if_the_masters_call_it_and_it_is_dead(entry, options, status, assumes):
    cluster = with_a_pod(plugins={"ValidatingAdmissionWebhook": entry})
    row = row_of(cluster, SETTINGS, *admission_webhook("policy", "shop", **options))
    assert (row["status"], "assumed" in row.get("evidence", {})) == (status, assumes)


@pytest.mark.parametrize(("variables", "status"), [("", "fail"), ("HTTPS_PROXY=http://proxy:3128\n", "pass")])
def test_a_webhook_at_a_url_is_not_tried_past_the_masters_proxy(variables, status):
    cluster = with_a_pod("3.10", "3.11", plugins={"ValidatingAdmissionWebhook": ON})
    cluster.host("master1").files["/etc/origin/master/master.env"] = variables
    configuration, _endpoints = admission_webhook("policy", "shop")
    configuration["webhooks"][0]["clientConfig"] = {"url": "https://policy.example.com"}
    assert row_of(cluster, SETTINGS, configuration)["status"] == status


@pytest.mark.parametrize(
    ("switches", "status"),
    [
        ({"pre_storage_migration_enabled": False}, "waived"),
        ({"pre_storage_migration_fatal": False, "post_storage_migration_fatal": True}, "warn"),
    ],
)
def test_the_inventory_can_make_the_migration_optional(switches, status):
    cluster = with_a_pod()
    cluster.vars |= {f"openshift_upgrade_{name}": value for name, value in switches.items()}
    assert row_of(cluster, LIMITS)["status"] == status


def test_objects_past_the_limit_are_counted_and_need_a_waiver_too(monkeypatch):
    monkeypatch.setattr(_refusals, "_MOST_TO_NAME", 4)
    row = row_of(healthy(), *[two_ports(f"web-{number}") for number in range(6)])
    assert row["evidence"]["found"].endswith("default/service/web-2 and 3 more")
    assert row["items"][:2] == ["2 more that services_with_a_port_twice found", "default/service/web-0"]


def test_a_search_for_orphans_that_runs_out_of_time_says_so_and_does_not_block(monkeypatch):
    def late(_self, _path):
        raise ProbeError("timeout", "oc did not answer")

    monkeypatch.setattr(Client, "raw", late)
    row = row_of(healthy("3.9", "3.10"))
    assert row["status"] == "pass"
    assert "ran out of time" in row["evidence"]["assumed"]


def test_pods_are_not_listed_where_nothing_could_refuse_them(monkeypatch):
    paths, items = [], Client.items
    monkeypatch.setattr(Client, "items", lambda self, path, **more: paths.append(path) or items(self, path, **more))
    row_of(with_a_pod("3.10", "3.11"))
    row_of(with_a_pod("3.10", "3.11"), LIMITS)
    assert [path for path in paths if path.endswith("/pods")] == ["/api/v1/namespaces/shop/pods"]


@pytest.mark.parametrize(
    ("value", "schema", "is_refused"),
    [
        ("x", {"format": "date"}, False),
        ("x", {"not": {"format": "date"}}, False),
        ("x", {"format": "date", "minLength": 2}, True),
        ("x", {"pattern": "^[[:digit:]]$"}, False),
        ({"a": "x", "b": 1}, {"properties": {"a": {"format": "date"}, "b": {"type": "string"}}}, True),
        ({"a": 1, "b": 1}, {"properties": {"a": {}}, "additionalProperties": {"type": "string"}}, True),
        (True, {"enum": [1]}, True),
        (True, {"type": "integer"}, True),
        (0.3, {"multipleOf": 0.1}, False),
    ],
)
def test_a_schema_refuses_only_what_is_certain(value, schema, is_refused):
    assert violates(value, schema) == is_refused

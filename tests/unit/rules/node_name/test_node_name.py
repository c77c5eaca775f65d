import pytest

from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.model import _names as names
from plugins.plugin_utils.model._names import OVERRIDE, OVERRIDE_FILE
from plugins.plugin_utils.model._upgrade import upgrade_of
from tests.conformance.case import LAST_3_11, case
from tests.lab.healthy import add_host, healthy
from tests.lab.installation import FACT_FILE, NODE_CONFIG
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result

R = "node1.example.com"
DMI = {
    "aws": {"product_version": "4.2.amazon"},
    "gce": {"bios_vendor": "Google"},
    "openstack": {"product_name": "OpenStack Nova"},
}


def snapshot_of(build, phase="upgrade", variables=None, file=None, provider=None, cloud=None, cached=None, **identity):
    """A cluster whose node1 is registered as R. The keywords say how that host differs from a healthy one."""
    cluster = cluster_for(build, nodes=2)
    node = cluster.host("node1")
    node.vars |= variables or {}
    node.files[OVERRIDE_FILE] = file
    node.files[FACT_FILE] |= {"cloudprovider": {"kind": cached}}
    if provider:
        node.files[NODE_CONFIG]["kubeletArguments"]["cloud-provider"] = [provider]
    snapshot = simulate(cluster, checks="node_name", installer_version=build, phase=phase)
    answer = snapshot["hosts"][R]["node_identity"]
    answer.update(identity)
    answer["dmi"].update(DMI.get(cloud, {}))
    answer["resolves_to"][answer["hostname"].lower()] = node.address
    return snapshot


def on_node(snapshot):
    found = problems(judge(snapshot))
    return {f"{status} {check.removeprefix('node_name.')}" for status, check, host in found if host == "node1"}


SHORT = {"hostname": "node1"}
DECISIONS = {
    "all agree": ("3.10.183", {}, None, ""),
    "hostname differs by case": ("3.10.183", {"hostname": "Node1.Example.com"}, None, ""),
    "short hostname before 3.10": ("3.9.103", SHORT, "warn agree", "Set the hostname to node1.example.com"),
    "DNS has changed": ("3.9.103", {"hostname_f": "n.example.org"}, "fail agree", f"openshift_hostname={R}"),
    "the variable mends DNS": ("3.9.103", {"hostname_f": "x.org", "variables": {"openshift_hostname": R}}, None, ""),
    "short names are invalid before 3.5.3": ("3.5.2", {"hostname_f": "node1"}, None, ""),
    "short names are valid from 3.5.3": ("3.5.3", {"hostname_f": "node1"}, "fail agree", "openshift_hostname"),
    "short hostname, mid-way": ("3.10.21", SHORT, "fail agree", "update openshift-ansible"),
    "short hostname, at the guard": ("3.10.58", SHORT, "fail agree", "Set the hostname"),
    "the override, whose file 3.10 writes": ("3.10.58", SHORT | {"variables": {OVERRIDE: R}}, None, ""),
    "the override is ignored in early 3.10": ("3.10.47", SHORT | {"variables": {OVERRIDE: R}}, "fail agree", "update"),
    "the override is ignored in early 3.11": (
        "3.11.29",
        SHORT | {"variables": {OVERRIDE: R}, "file": R},
        "fail agree",
        "update openshift-ansible",
    ),
    "openshift_hostname, still allowed": ("3.10.53", {"variables": {"openshift_hostname": R}}, None, ""),
    "openshift_hostname in 3.10": ("3.10.54", {"variables": {"openshift_hostname": R}}, "fail variables", "Remove"),
    "openshift_hostname in 3.11": ("3.11.23", {"variables": {"openshift_hostname": R}}, "fail variables", "Remove"),
    "a wrong override in 3.10": ("3.10.183", {"variables": {OVERRIDE: "other"}}, "fail agree", f"{OVERRIDE}={R}"),
    "a wrong override in 3.11": ("3.11.170", {"variables": {OVERRIDE: "other"}}, "fail agree", f"{OVERRIDE}={R}"),
    "the override's case in 3.10": ("3.10.183", {"variables": {OVERRIDE: R.upper()}}, "fail agree", "lower case"),
    "the override's case in 3.11": ("3.11.170", {"variables": {OVERRIDE: R.upper()}}, None, ""),
    "the file without the override": ("3.11.170", SHORT | {"file": R}, "fail agree", "to it for this host"),
    "the override without the file": ("3.11.170", SHORT | {"variables": {OVERRIDE: R}}, "fail agree", OVERRIDE_FILE),
    "the override and the file": ("3.11.170", SHORT | {"variables": {OVERRIDE: R}, "file": f'"{R}" # x\r\n'}, None, ""),
    "a wrong file in 3.10": ("3.10.183", {"file": "old"}, "fail agree", OVERRIDE_FILE),
    "a wrong file that 3.10 rewrites": ("3.10.183", {"file": "old", "variables": {OVERRIDE: R}}, None, ""),
    "a wrong file in 3.11": ("3.11.170", {"file": "old", "variables": {OVERRIDE: R}}, "fail agree", OVERRIDE_FILE),
    "a wrong file on AWS": ("3.11.170", {"file": "old", "provider": "aws"}, None, ""),
    "AWS, first attempt": ("3.10.47", SHORT | {"provider": "aws"}, "warn agree", "Set the hostname"),
    "AWS, second attempt": (
        "3.10.47",
        SHORT | {"provider": "aws", "bootstrapped": True},
        "fail agree",
        "Set the hostname",
    ),
    "AWS": ("3.10.58", SHORT | {"provider": "aws"}, "fail agree", "Set the hostname"),
    "OpenStack": ("3.11.170", SHORT | {"provider": "openstack"}, "fail agree", "Set the hostname"),
    "AWS with the override": ("3.11.170", SHORT | {"provider": "aws", "variables": {OVERRIDE: R}}, None, ""),
    "vSphere ignores the override": (
        "3.11.170",
        SHORT | {"provider": "vsphere", "variables": {OVERRIDE: R}, "file": R},
        "fail agree",
        "vSphere provider ignores",
    ),
    "GCE with the cache lost": (
        "3.11.170",
        SHORT | {"provider": "gce", "cloud": "gce"},
        "fail agree",
        "Set the hostname",
    ),
    "a name from metadata": ("3.9.103", {"hostname_f": "vanity.org", "cloud": "aws"}, "warn agree", "metadata"),
}


@pytest.mark.parametrize(("build", "host", "expected", "remedy"), DECISIONS.values(), ids=DECISIONS)
def test_the_decision_table(build, host, expected, remedy):
    snapshot = snapshot_of(build, **host)
    assert on_node(snapshot) == ({expected} if expected else set())
    if expected:
        assert remedy in str(result(judge(snapshot), "node_name." + expected.split()[1], "node1")["remedy"])


@pytest.mark.parametrize(
    ("build", "identity", "name"),
    [
        ("3.9.103", {"hostname_f": "", "hostname": "a.org"}, "a.org"),
        ("3.9.103", {"hostname_f": "localhost.org", "hostname": "a.localdomain", "fqdn": "B.org"}, "b.org"),
        ("3.9.103", {"hostname_f": "10.0.0.1", "hostname": "a"}, "a"),
        ("3.9.103", {"hostname_f": "10.0.0.1", "hostname": "localhost", "fqdn": ""}, "10.0.0.1"),
        ("3.9.103", {"hostname_f": "", "hostname": "localhost", "fqdn": "", "default_address": "10.9.9.9"}, "10.9.9.9"),
        ("3.4.173", {"hostname_f": "a.novalocal"}, R),
        ("3.7.129", {"hostname_f": "a.novalocal"}, "a.novalocal"),
        ("3.7.129", {"hostname_f": "a" * 60 + ".org"}, R),
        ("3.5.199", {"hostname_f": "a" * 60 + ".org"}, "a" * 60 + ".org"),
        ("3.5.199", {"cached": "gce", "cloud": "gce"}, "node1"),
        ("3.4.173", {"cached": "gce", "cloud": "gce"}, R),
        ("3.10.55", SHORT, R),
        ("3.10.55", SHORT | {"variables": {"openshift_is_bootstrapped": True}}, "node1"),
        ("3.10.57", SHORT | {"variables": {OVERRIDE: "o"}}, "o"),
        ("3.11.22", SHORT | {"variables": {"openshift_hostname": R}}, "node1"),
    ],
)
def test_the_name_that_the_playbooks_use(build, identity, name):
    assert names.playbook_name(upgrade_of(snapshot_of(build, **identity)).host(R)).text == name


@pytest.mark.parametrize(
    ("build", "cloud", "variables", "asks"),
    [
        ("3.9.103", "openstack", {}, True),
        ("3.10.47", "gce", {}, True),
        ("3.10.48", "gce", {}, False),
        ("3.10.48", "gce", {"openshift_cloudprovider_kind": "gce"}, True),
        ("3.9.103", None, {"openshift_cloudprovider_kind": "azure"}, False),
    ],
)
def test_when_the_playbooks_ask_cloud_metadata(build, cloud, variables, asks):
    host = upgrade_of(snapshot_of(build, cloud=cloud, variables=variables)).host(R)
    assert names.common_hostname(host).from_metadata is asks


def check(cluster, **settings):
    return problems(judged(cluster, checks="node_name", **{"installer_version": "3.10.183", **settings}))


def test_a_host_without_a_node():
    cluster = healthy()
    cluster.host("node1").node = None
    assert check(cluster) == {("fail", "node_name.registered", "node1")}


def test_a_host_outside_nodes_has_no_name_to_check():
    cluster = healthy(etcd="separate")
    cluster.host("etcd1").hostname = "localhost"
    assert check(cluster) == set()


def test_an_override_for_a_whole_group_is_one_finding_a_host():
    cluster = healthy(nodes=2)
    for name in ("node1", "node2"):
        cluster.host(name).vars[OVERRIDE] = R
    assert check(cluster) == {("fail", "node_name.unique", "node1"), ("fail", "node_name.agree", "node2")}


def test_clones_that_share_a_machine_id_keep_their_own_nodes():
    cluster = healthy(nodes=2)
    for host in cluster.hosts:
        host.machine_id = host.node.machine_id = "c" * 32
    assert check(cluster) == set()
    cluster.host("node1").node = None
    assert check(cluster) == {("fail", "node_name.registered", "node1")}


def test_a_renamed_host_is_matched_to_its_living_node():
    cluster = healthy()
    twin = cluster.host("node1").node.manifest()
    twin["metadata"]["name"], twin["status"]["conditions"] = "old-name", []
    cluster.api_objects.append(twin)
    assert check(cluster) == set()


def test_a_system_uuid_matches_in_either_byte_order():
    snapshot = snapshot_of("3.10.183", addresses=[], config=None)
    snapshot["hosts"][R]["node_identity"]["dmi"]["product_uuid"] = "4C4C4544-0037-3110-8051-B4C04F564433"
    node = next(node for node in snapshot["cluster"]["api"]["api"]["nodes"] if node["name"] == R)
    node |= {"system_uuid": "44454c4c-3700-1031-8051-b4c04f564433", "machine_id": ""}
    assert names.registered_name(upgrade_of(snapshot).host(R)) == R


def test_a_wrong_name_only_warns_until_the_phase_that_works_on_the_node():
    assert on_node(snapshot_of("3.9.103", "control_plane", hostname_f="x.org")) == {"warn agree"}
    assert on_node(snapshot_of("3.10.183", "control_plane", **SHORT)) == {"fail agree"}


@pytest.mark.parametrize("address", [None, "192.0.2.200"])
def test_a_name_that_does_not_lead_to_the_host_warns(address):
    snapshot = snapshot_of("3.10.183")
    snapshot["hosts"][R]["node_identity"]["resolves_to"][R] = address
    assert on_node(snapshot) == {"warn resolves"}


@pytest.mark.parametrize(
    ("build", "hostname", "variables", "expected"),
    [
        ("3.11.170", "node9.example.com", {}, None),
        ("3.11.170", "10.1.2.3", {}, None),
        ("3.11.170", "node_9", {}, "valid"),
        ("3.11.170", "node9-", {}, "valid"),
        ("3.11.170", "localhost.localdomain", {}, "valid"),
        ("3.11.170", R, {}, "unique"),
        ("3.11.170", "node9", {OVERRIDE: "node9.example.com"}, "variables"),
        ("3.11.110", "node9", {OVERRIDE: "node9.example.com", "openshift_cloudprovider_kind": "azure"}, None),
        ("3.11.109", "node9", {OVERRIDE: "node9.example.com", "openshift_cloudprovider_kind": "azure"}, "variables"),
    ],
)
def test_a_new_node(build, hostname, variables, expected):
    cluster = healthy("3.11", "3.11")
    new = add_host(cluster, "node9", ["new_nodes"])
    new.hostname = hostname
    new.vars |= variables
    found = check(cluster, installer_version=build, phase="scaleup")
    assert found == ({("fail", f"node_name.{expected}", "node9")} if expected else set())


@pytest.mark.parametrize(("build", "status"), [("3.11.1", "warn"), ("3.11.2", "fail")])
def test_the_control_plane_phase_of_3_11_restarts_every_node(build, status):
    cluster = healthy("3.10", "3.11")
    cluster.host("node1").hostname = "node1"
    report = judged(cluster, phase="control_plane", installer_version=build, checks="node_name")
    assert result(report, "node_name.agree", "node1")["status"] == status


@case(nodes=[LAST_3_11], check="node_name.variables")
def openshift_hostname_left(cluster):
    node = cluster.host("node1")
    node.vars["openshift_hostname"] = node.fqdn

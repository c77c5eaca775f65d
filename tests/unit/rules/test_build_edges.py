"""Verdicts change where upstream's tags do. Each case runs on the builds before and after every recorded edge."""

import pytest

from plugins.plugin_utils.basics._knowledge import sections
from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.model._names import OVERRIDE, OVERRIDE_FILE
from plugins.plugin_utils.releases._builds import RANGES, Edge
from plugins.plugin_utils.releases._releases import RELEASES
from plugins.plugin_utils.releases._versions import dotted, numbers
from tests.lab.healthy import add_host, healthy
from tests.lab.installation import FACT_FILE
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result

NODE1 = "node1.example.com"


def builds_at_the_edges(name):
    builds = set()
    for edge in map(Edge.parse, sections("range")[name].lines("edges")):
        if edge.before:
            before = edge.sides()[0]
            builds |= {RELEASES[before].last_build if before in RELEASES else before, numbers(edge.after)}
    return sorted(builds)


def on_the_edges_of(name, unless=None, or_else=None):
    """Gives a test each build at an edge of a range, and whether the tags say that it shows the behaviour.

    The range ``unless`` hides the behaviour, and the range ``or_else`` looks the same.
    """

    def has(other, build):
        return other is not None and build in RANGES[other]

    def shows(build):
        return (has(name, build) and not has(unless, build)) or has(or_else, build)

    rows = [(dotted(build), shows(build)) for build in builds_at_the_edges(name)]
    assert {shown for _, shown in rows} == {True, False}
    return pytest.mark.parametrize(("build", "shown"), rows)


def verdict(build, check, host=None, change=None, phase="upgrade", **identity):
    """One result for a healthy cluster after the change. The keywords say what node1 calls itself."""
    release = ".".join(build.split(".")[:2])
    if phase == "scaleup":
        cluster = healthy(release, release, control_plane_done=True)
    else:
        cluster = cluster_for(build, nodes=2, control_plane_done=phase == "nodes")
    if change:
        change(cluster)
    snapshot = simulate(cluster, checks=check, phase=phase, installer_version=build)
    for key, value in identity.items():
        answer = snapshot["hosts"][NODE1]["platform" if key == "distribution" else "node_identity"]
        (answer["dmi"] if key in answer.get("dmi", ()) else answer)[key] = value
    return result(judge(snapshot), check, host)


def status(*arguments, **keywords):
    return verdict(*arguments, **keywords)["status"]


def variables(**values):
    return lambda cluster: cluster.host("node1").vars.update(values)


def labelled(*names, **values_of_node1):
    def change(cluster):
        cluster.vars["openshift_upgrade_nodes_label"] = "batch=a"
        cluster.host("node1").vars.update(values_of_node1)
        for name in names:
            cluster.host(name).node.labels["batch"] = "a"

    return change


def node_without_the_repository(cluster):
    cluster.host("node1").repositories.remove(cluster.target.repository_id)


def node_with_the_old_repository(cluster):
    node_without_the_repository(cluster)
    cluster.host("node1").repositories.append(cluster.source.repository_id)


# Excluders.


@on_the_edges_of("HAS_EXCLUDER_STEP")
def test_the_upgrade_lifts_an_active_excluder(build, shown):
    assert status(build, "excluders.available", "master1") == ("pass" if shown else "skipped")


@on_the_edges_of("EXCLUDERS_CHANGE_ON_EVERY_HOST")
def test_the_control_plane_phase_needs_the_repository_on_nodes(build, shown):
    found = status(build, "excluders.available", "node1", node_without_the_repository, "control_plane")
    assert found == ("fail" if shown else "skipped")


@on_the_edges_of("NODE_PHASE_LIFTS_EVERY_NODE", unless="NODE_PHASE_RESTORES_EVERY_NODE")
def test_the_node_phase_leaves_masters_unprotected(build, shown):
    assert status(build, "topology.master_in_node_phase", "master1", phase="nodes") == ("fail" if shown else "pass")


@pytest.mark.parametrize(
    ("build", "expected"), [("3.6.68", "pass"), ("3.6.69", "fail"), ("3.6.79", "pass"), ("3.6.80", "fail")]
)
def test_a_node_phase_that_restores_every_node_protects_masters_again(build, expected):
    assert status(build, "topology.master_in_node_phase", "master1", phase="nodes") == expected


@on_the_edges_of("NODE_PHASE_LIFTS_UNSELECTED_NODES")
def test_a_labelled_run_leaves_the_other_nodes_unprotected(build, shown):
    assert status(build, "excluders.put_back", "node2", labelled("node1"), "nodes") == ("warn" if shown else "skipped")


@on_the_edges_of("NODE_PHASE_LIFTS_SELECTED_MASTERS")
def test_the_node_phase_installs_a_masters_excluders(build, shown):
    assert status(build, "excluders.available", "master1", phase="nodes") == ("pass" if shown else "skipped")


@on_the_edges_of("READS_PREFIXED_EXCLUDER_SWITCHES")
def test_the_prefixed_switch_turns_the_excluders_off(build, shown):
    has_step = status(build, "excluders.available", "node1") == "pass"
    found = status(build, "excluders.available", "node1", variables(openshift_enable_excluders=False))
    assert found == ("pass" if has_step and not shown else "skipped")


@on_the_edges_of("INSTALLS_EXCLUDERS_TWICE")
def test_an_old_excluder_does_not_satisfy_the_second_install(build, shown):
    assert (status(build, "excluders.available", "node1", node_with_the_old_repository) == "fail") == shown


@on_the_edges_of("VERIFIES_EXCLUDER_OF_TARGET")
def test_an_old_excluder_does_not_pass_the_verification(build, shown):
    assert status(build, "excluders.available", "node1", node_with_the_old_repository) == ("fail" if shown else "pass")


@on_the_edges_of("RESOLVES_VERSION_BEFORE_EXCLUDERS")
def test_a_masters_excluder_must_be_of_the_release(build, shown):
    assert ("excluder-3.11**" in verdict(build, "excluders.available", "master1")["summary"]) == shown


@on_the_edges_of("DNF_SPEC_HAS_NO_GLOB")
def test_dnf_is_given_the_bare_name(build, shown):
    assert ("*" not in verdict(build, "excluders.available", "node1", distribution="fedora")["summary"]) == shown


# Phases.


@on_the_edges_of("READS_NEW_DEPLOYMENT_TYPE_NAME")
def test_the_new_spelling_of_the_deployment_type_is_enough(build, shown):
    cluster = cluster_for(build)
    cluster.vars["openshift_deployment_type"] = cluster.vars.pop("deployment_type", "openshift-enterprise")
    found = problems(judged(cluster, checks="inventory.deployment_type", installer_version=build))
    assert found == (set() if shown else {("fail", "inventory.deployment_type", None)})


@on_the_edges_of("NODE_PHASE_UPGRADES_MASTERS")
def test_a_node_phase_for_masters_alone_upgrades_something(build, shown):
    assert status(build, "topology.selection", None, labelled("master1"), "nodes") == ("pass" if shown else "warn")


@on_the_edges_of("CONTROL_PLANE_UPGRADES_SELECTED_MASTER_NODES")
def test_a_label_can_leave_a_masters_node_behind(build, shown):
    assert status(build, "topology.selection", None, labelled("node1")) == ("warn" if shown else "pass")


@on_the_edges_of("CONTROL_PLANE_READS_LABEL")
def test_an_unused_label_concerns_the_control_plane_phase(build, shown):
    assert status(build, "topology.selection", None, labelled(), "control_plane") == ("fail" if shown else "pass")


@on_the_edges_of("UNUSED_LABEL_ABORTS")
def test_an_unused_label_aborts_or_selects_every_node(build, shown):
    assert ("Fail if no nodes match" in verdict(build, "topology.selection", None, labelled())["breaks"]) == shown


@on_the_edges_of("UNMAPPED_LABEL_ABORTS")
def test_a_label_that_leads_to_no_host_aborts_or_selects_every_node(build, shown):
    row = verdict(build, "topology.selection", None, labelled("node1"), hostname="other")
    assert (row["status"], "Fail if temp_nodes" in row["breaks"]) == ("fail", shown)


@on_the_edges_of("LABEL_MAPS_BY_NODENAME", or_else="LABEL_MAPS_BY_KUBELET_NAME")
def test_a_label_finds_a_node_by_its_kernel_name(build, shown):
    found = status(build, "topology.selection", None, labelled("node1"), "nodes", hostname_f="vanity.example.org")
    assert found == ("pass" if shown else "fail")


@on_the_edges_of("LABEL_MAPS_BY_KUBELET_NAME")
def test_a_label_finds_a_node_by_its_override(build, shown):
    found = status(build, "topology.selection", None, labelled("node1", **{OVERRIDE: NODE1}), "nodes", hostname="node1")
    assert found == ("pass" if shown else "fail")


def node_is_down(cluster):
    cluster.host("node1").down = True


@on_the_edges_of("CONTROL_PLANE_CHECKS_EVERY_NODE")
def test_the_control_plane_phase_needs_every_node(build, shown):
    found = status(build, "topology.reachable", "node1", node_is_down, "control_plane")
    assert found == ("unknown" if shown else "warn")


def load_balancer_is_down(cluster):
    add_host(cluster, "lb9", ["lb"]).down = True


@on_the_edges_of("EVERY_SERVER_MUST_ANSWER")
def test_the_upgrade_needs_the_load_balancer(build, shown):
    assert status(build, "topology.reachable", "lb9", load_balancer_is_down) == ("unknown" if shown else "warn")


def master_is_no_node(cluster):
    cluster.host("master1").groups.remove("nodes")


@on_the_edges_of("MASTER_STEP_RESTARTS_NODE")
def test_the_master_step_restarts_a_node_that_is_not_there(build, shown):
    row = verdict(build, "topology.master_is_node", "master1", master_is_no_node)
    assert ("Restart node service" in row["breaks"]) == shown


@on_the_edges_of("LABELS_MASTER_NODES")
def test_every_master_is_labelled(build, shown):
    row = verdict(build, "topology.master_is_node", "master1", master_is_no_node)
    assert ("Set node schedulability" in row["breaks"]) == shown


@on_the_edges_of("MASTERS_ARE_STATIC_PODS")
def test_a_master_needs_its_node_for_the_control_plane(build, shown):
    row = verdict(build, "topology.master_is_node", "master1", master_is_no_node)
    assert ("runs as pods" in row["breaks"]) == shown


@on_the_edges_of("CONTAINERIZED_BY_VARIABLE")
def test_a_containerized_node_needs_no_rpms(build, shown):
    assert status(build, "packages.openshift", "node1", variables(containerized=True)) == (
        "skipped" if shown else "pass"
    )


# Node names.


def agreement(build, change=None, phase="upgrade", **identity):
    return status(build, "node_name.agree", "node1", change, phase, **identity)


@on_the_edges_of("SHORT_NAMES_ARE_VALID")
def test_a_short_name_from_dns_is_used(build, shown):
    assert agreement(build, hostname_f="node1") == ("fail" if shown else "pass")


@on_the_edges_of("REJECTS_NOVALOCAL")
def test_a_novalocal_name_is_passed_over(build, shown):
    assert agreement(build, hostname_f="node1.novalocal") == ("pass" if shown else "fail")


@on_the_edges_of("REJECTS_LONG_NAMES")
def test_a_long_name_is_passed_over(build, shown):
    assert agreement(build, hostname_f="n" * 60 + ".org") == ("pass" if shown else "fail")


def installed_on_gce(cluster):
    cluster.host("node1").files[FACT_FILE] |= {"cloudprovider": {"kind": "gce"}}


@on_the_edges_of("GCE_NAMES_FROM_METADATA")
def test_gce_names_the_node(build, shown):
    assert agreement(build, installed_on_gce, bios_vendor="Google") == ("warn" if shown else "pass")


@on_the_edges_of("METADATA_NEEDS_A_PROVIDER")
def test_a_cloud_host_without_a_provider_is_named_as_any_other(build, shown):
    identity = {"hostname_f": "vanity.example.org", "product_version": "4.2.amazon"}
    found = status(build, "topology.selection", None, labelled("node1"), "nodes", **identity)
    by_kernel_name = status(build, "topology.selection", None, labelled("node1"), "nodes", hostname_f="x.org") == "pass"
    assert found == ("fail" if shown and not by_kernel_name else "pass")


@on_the_edges_of("KUBELET_DROPS_NODE_NAME")
def test_the_kubelet_takes_a_short_hostname(build, shown):
    assert agreement(build, hostname="node1") == ("fail" if shown else "warn")


@on_the_edges_of("USES_KERNEL_NAME")
def test_dns_no_longer_names_the_node(build, shown):
    assert agreement(build, hostname_f="vanity.example.org") == ("pass" if shown else "fail")


@on_the_edges_of("USES_KERNEL_NAME_ONCE_BOOTSTRAPPED", or_else="USES_KERNEL_NAME")
def test_dns_no_longer_names_a_bootstrapped_node(build, shown):
    assert agreement(build, hostname_f="vanity.example.org", bootstrapped=True) == ("pass" if shown else "fail")


@on_the_edges_of("REJECTS_OPENSHIFT_HOSTNAME")
def test_openshift_hostname_is_refused(build, shown):
    found = status(build, "node_name.variables", "node1", variables(openshift_hostname=NODE1))
    assert found == ("fail" if shown else "pass")


@on_the_edges_of("HONOURS_NAME_OVERRIDE")
def test_the_playbooks_take_the_override(build, shown):
    row = verdict(build, "node_name.agree", "node1", variables(**{OVERRIDE: "other"}))
    assert (f"playbooks will use the name from {OVERRIDE}" in row["summary"].lower()) == shown


def stale_override_file(cluster):
    cluster.host("node1").files[OVERRIDE_FILE] = "old"


@on_the_edges_of("SYNC_POD_READS_OVERRIDE_FILE")
def test_a_stale_override_file_renames_the_node(build, shown):
    assert agreement(build, stale_override_file) == ("fail" if shown else "pass")


@on_the_edges_of("WRITES_OVERRIDE_FILE")
def test_the_kubelet_takes_the_override(build, shown):
    row = verdict(build, "node_name.agree", "node1", variables(**{OVERRIDE: "other"}))
    assert (f"kubelet will take the name from {OVERRIDE}" in row["summary"].lower()) == shown


@on_the_edges_of("GUARDS_NODE_NAME")
def test_a_wrong_name_stops_at_the_guard(build, shown):
    row = verdict(build, "node_name.agree", "node1", hostname="other", hostname_f="other")
    assert (row["status"], "Fail when nodeName is wrong" in row["breaks"]) == ("fail", shown)


def new_azure_node_with_the_override(cluster):
    add_host(cluster, "node9", ["new_nodes"]).vars |= {OVERRIDE: "node9", "openshift_cloudprovider_kind": "azure"}


@on_the_edges_of("AZURE_MAY_OVERRIDE_NEW_HOSTS")
def test_a_new_azure_host_may_have_the_override(build, shown):
    found = status(build, "node_name.variables", "node9", new_azure_node_with_the_override, "scaleup")
    assert found == ("pass" if shown else "fail")

"""Which version of OpenShift's rpms the upgrade settles on, and what each host makes of it."""

import pytest

from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.model._new_version import new_version
from plugins.plugin_utils.model._upgrade import upgrade_of
from plugins.plugin_utils.model.packages import _installs as installs
from plugins.plugin_utils.model.packages._target_version import package_suffix
from plugins.plugin_utils.model.packages._version_variables import pin_suffix
from tests.conformance.case import LAST_3_9, LAST_3_10, case
from tests.lab.cluster import Repository
from tests.lab.healthy import add_host, healthy, reinstall
from tests.lab.releases import ENTERPRISE, Build
from tests.lab.rpms import Rpm
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, problems, result

PIN, TAG, VERSION = "openshift_pkg_version", "openshift_image_tag", "openshift_version"
TRANSIT = "rhel-7-server-ose-3.8-rpms"


def row(cluster, check, host, build, phase="upgrade"):
    check = f"packages.{check}"
    return result(judged(cluster, checks=check, installer_version=build, phase=phase), check, host)


def status(*arguments):
    return row(*arguments)["status"]


def model(cluster, host, build, phase="upgrade"):
    snapshot = simulate(cluster, checks="packages.openshift", installer_version=build, phase=phase)
    return upgrade_of(snapshot).host(cluster.host(host).name)


def offer(cluster, version, *host_ids):
    cluster.repositories[f"more-{version}"] = Repository(Build(ENTERPRISE, version).repository_rpms())
    for host in [cluster.host(each) for each in host_ids] or cluster.hosts:
        host.repositories.append(f"more-{version}")


def lose_the_target(cluster, host_id):
    cluster.host(host_id).repositories.remove(cluster.target.repository_id)


def with_new_node(release):
    cluster = healthy(release, release, nodes=0, control_plane_done=True)
    add_host(cluster, "node1", ["new_nodes"])
    return cluster


@pytest.mark.parametrize(
    ("build", "phase", "variables", "suffix"),
    [
        ("3.7.129", "upgrade", {VERSION: "3.7.23"}, "-3.7.23"),
        ("3.7.129", "nodes", {}, "-3.7.99"),
        ("3.9.103", "nodes", {}, "-3.9.31"),
        ("3.9.103", "scaleup", {}, "-3.9.31"),
        ("3.7.129", "scaleup", {}, "-3.7.72"),
        ("3.10.183", "upgrade", {"openshift_release": "3.10.14"}, "-3.10*"),
        ("3.11.170", "upgrade", {"openshift_release": "v3.11.59"}, "-3.11.59*"),
        ("3.11.170", "nodes", {}, "-3.11.170*"),
        ("3.11.318", "nodes", {"openshift_release": "v3.11.59"}, "-3.11*"),
        ("3.11.170", "scaleup", {}, "-3.11*"),
        ("3.11.170", "upgrade", {PIN: "-3.10.83"}, "-3.11*"),
        ("3.11.170", "upgrade", {PIN: 3.11}, "-3.11*"),
    ],
)
def test_what_is_appended_to_the_rpms_names(build, phase, variables, suffix):
    release = build.rpartition(".")[0]
    cluster = with_new_node(release) if phase == "scaleup" else cluster_for(build, control_plane_done=phase == "nodes")
    cluster.vars |= variables
    offer(cluster, f"{release}.99")
    assert package_suffix(model(cluster, "node1", build, phase)) == suffix


@pytest.mark.parametrize(
    ("pin", "suffix"), [("", ""), ("3.9.31-1", "-3.9.31-1"), ("-3.9.31", "-3.9.31"), ("v3.9.31-1", "-3.9.31")]
)
def test_the_forms_of_a_pin(pin, suffix):
    assert pin_suffix(pin) == suffix


@pytest.mark.parametrize(("release", "expected"), [("1.git.0.el7", "pass"), ("2.git.0.el7", "fail")])
def test_a_pin_may_name_the_rpms_release(release, expected):
    cluster = cluster_for("3.9.103")
    cluster.vars[PIN] = f"-3.9.31-{release}"
    assert status(cluster, "openshift", "node1", "3.9.103") == expected
    assert status(cluster, "too_new", "node1", "3.9.103") == "pass"


@pytest.mark.parametrize("build", ["3.7.129", "3.9.29", "3.9.103"])
@pytest.mark.parametrize(("tag", "expected"), [("", set()), (".1-2", {("fail", "packages.openshift", "node1")})])
def test_a_containerized_first_master_turns_a_floating_tag_into_a_version_for_the_rpms(build, tag, expected):
    cluster = cluster_for(build)
    cluster.host("master1").vars["containerized"] = True
    cluster.vars[TAG] = f"v{cluster.target.release}{tag}"
    assert problems(judged(cluster, checks="packages.openshift", installer_version=build)) == expected
    assert tag or status(cluster, "too_new", "node1", build) == "pass"


@pytest.mark.parametrize(("tag", "version"), [("v3.9.31-2", "3.9.31"), ("v3.9", "3.9"), ("v3.7.72", None)])
def test_a_containerized_hosts_new_version_is_its_tags_if_that_is_of_the_target(tag, version):
    cluster = cluster_for("3.9.103", install="containerized")
    cluster.vars[TAG] = tag
    assert new_version(model(cluster, "node1", "3.9.103")) == version


@pytest.mark.parametrize(
    ("build", "phase", "host", "task"),
    [
        ("3.9.103", "scaleup", "node1", "The installation of the node's"),
        ("3.10.183", "upgrade", "master1", "download new node packages"),
        ("3.4.173", "upgrade", "master1", "Upgrade master packages"),
        ("3.4.173", "upgrade", "node1", "The update of the node's"),
        ("3.4.173", "nodes", "master1", "The update of the node's"),
    ],
)
def test_a_missing_rpm_names_the_task_that_installs_it(build, phase, host, task):
    cluster = with_new_node("3.9") if phase == "scaleup" else cluster_for(build)
    cluster.target_repository.remove("atomic-openshift-node")
    assert task in row(cluster, "openshift", host, build, phase)["breaks"]


@pytest.mark.parametrize(
    ("build", "phase", "variables", "rpm", "needed"),
    [
        ("3.4.173", "nodes", {}, "master", False),
        ("3.5.3", "upgrade", {"openshift_use_openshift_sdn": False}, "sdn-ovs", True),
        ("3.5.4", "upgrade", {"openshift_use_openshift_sdn": False}, "sdn-ovs", False),
    ],
)
def test_rpms_that_a_master_may_do_without(build, phase, variables, rpm, needed):
    cluster = cluster_for(build, nodes=0)
    cluster.vars |= variables
    assert (f"atomic-openshift-{rpm}" in installs.openshift_rpms(model(cluster, "master1", build, phase))) == needed


def test_a_host_that_the_phase_only_asks_is_not_judged_on_what_yum_would_take():
    cluster = cluster_for("3.10.183", control_plane_done=True)
    checks = ("openshift", "too_new", "same_version")
    assert [status(cluster, each, "master1", "3.10.183", "nodes") for each in checks] == ["pass", "skipped", "skipped"]
    assert status(cluster, "openshift", "node1", "3.10.183", "control_plane") == "skipped"


def test_a_scale_up_is_content_with_rpms_that_are_installed():
    cluster = with_new_node("3.10")
    cluster.host("node1").install(*cluster.target.node_rpms())
    lose_the_target(cluster, "node1")
    assert status(cluster, "openshift", "node1", "3.10.183", "scaleup") == "pass"


@pytest.mark.parametrize(
    ("excludes", "options", "removed"),
    [
        (["atomic-openshift-n*"], {}, []),
        ([], {"exclude": "atomic-openshift-node"}, []),
        ([], {}, ["atomic-openshift-node"]),
    ],
)
def test_an_excluder_that_stays_on_does_not_hide_a_second_obstacle(excludes, options, removed):
    cluster = cluster_for("3.10.183", nodes=0)
    cluster.vars["enable_openshift_excluder"] = False
    cluster.host("master1").excludes += excludes
    cluster.target_repository.options = options
    cluster.target_repository.remove(*removed)
    report = judged(cluster, checks="excluders.state,packages.openshift", installer_version="3.10.183")
    assert {check for _, check, _ in problems(report)} == {"excluders.state", "packages.openshift"}


def test_the_first_master_chooses_the_build_of_3_8():
    cluster = healthy("3.7", "3.9", masters=2, nodes=0)
    offer(cluster, "3.8.50", "master1")
    assert "atomic-openshift-3.8.50" in row(cluster, "transit", "master2", "3.9.103")["evidence"]["specs"]
    cluster.host("master1").repositories = [cluster.target.repository_id]
    assert "atomic-openshift-3.8*" in row(cluster, "transit", "master1", "3.9.103")["evidence"]["specs"]
    assert status(cluster, "transit", "master2", "3.9.103") == "pass"


def test_rpms_of_3_8_that_are_hidden():
    cluster = healthy("3.7", "3.9", nodes=0)
    cluster.repositories[TRANSIT].options["exclude"] = "*-master"
    assert "hidden by exclude=*-master" in row(cluster, "transit", "master1", "3.9.103")["summary"]


@pytest.mark.parametrize(
    ("source", "phase", "change", "passes"),
    [
        ("3.7", "control_plane", {}, True),
        ("3.8", "control_plane", {}, False),
        ("3.7", "nodes", {}, False),
        ("3.7", "control_plane", {"rpms": {}}, False),
        ("3.7", "control_plane", {"rpms": {"error": {"kind": "timeout", "message": "rpm hangs"}}}, False),
    ],
)
def test_only_masters_that_are_known_to_run_3_7_pass_through_3_8(source, phase, change, passes):
    snapshot = simulate(healthy(source, "3.9", nodes=0), checks="packages.transit", phase=phase)
    snapshot["hosts"]["master1.example.com"]["platform"] |= change | {"image_tags": {}}
    assert installs.passes_through_3_8(upgrade_of(snapshot)) is passes


@pytest.mark.parametrize(
    ("build", "variables", "master_has_target", "host", "expected"),
    [
        ("3.7.129", {}, True, "master1", "fail"),
        ("3.7.129", {}, True, "node1", "warn"),
        ("3.7.129", {VERSION: "3.7.72"}, True, "master1", "warn"),
        ("3.9.103", {}, False, "master1", "warn"),
        ("3.10.183", {}, True, "master1", "warn"),
    ],
)
def test_a_later_release_is_taken_only_where_it_decides_the_version(
    build, variables, master_has_target, host, expected
):
    cluster = cluster_for(build)
    cluster.vars |= variables
    offer(cluster, "3.11.170")
    if not master_has_target:
        lose_the_target(cluster, "master1")
    assert status(cluster, "too_new", host, build) == expected


def test_a_build_without_a_number_is_of_no_later_release():
    cluster = cluster_for("3.10.183", nodes=0)
    cluster.target_repository.rpms.append(Rpm("atomic-openshift", "snapshot"))
    assert status(cluster, "too_new", "master1", "3.10.183") == "pass"


def test_a_build_that_pins_one_rpm_is_safe_with_the_newest_version():
    assert status(cluster_for("3.5.48"), "too_new", "node1", "3.5.48") == "pass"


@pytest.mark.parametrize(
    ("build", "variables", "loses", "older", "expected"),
    [
        ("3.9.103", {}, "master1", None, "pass"),
        ("3.9.29", {}, "node1", None, "pass"),
        ("3.9.29", {}, "node1", "3.9.14", "pass"),
        ("3.9.103", {PIN: "-3.9.31*"}, None, None, "fail"),  # The two are compared as text.
        ("3.9.103", {VERSION: "3.9"}, None, None, "fail"),
    ],
)
def test_the_lookup_of_3_9_is_too_new_only_if_it_finds_another_version(build, variables, loses, older, expected):
    cluster = cluster_for(build)
    cluster.vars |= variables
    if loses:
        lose_the_target(cluster, loses)
    if older:
        offer(cluster, older, loses)
    assert status(cluster, "too_new", "node1", build) == expected


@pytest.mark.parametrize(("install", "phase"), [("rpm", "control_plane"), ("atomic", "upgrade")])
def test_the_lookup_of_3_9_spares_a_node_outside_the_phase_and_atomic_host(install, phase):
    cluster = cluster_for("3.9.29", install=install)
    offer(cluster, "3.9.33", "node1")
    assert status(cluster, "too_new", "node1", "3.9.29", phase) == "skipped"


def test_the_lookup_of_3_9_holds_a_new_node_to_the_masters_version():
    cluster = with_new_node("3.9")
    offer(cluster, "3.9.33")
    assert status(cluster, "too_new", "node1", "3.9.29", "scaleup") == "fail"


def node_ahead_of_the_master(**description):
    """Both are offered 3.11.170 and 3.11.188, and the node 3.11.200 too."""
    cluster = healthy("3.10", "3.11", **description)
    offer(cluster, "3.11.188")
    offer(cluster, "3.11.200", "node1")
    return cluster


def pin_to_set(cluster, phase="upgrade"):
    found = row(cluster, "same_version", "node1", "3.11.1159", phase)
    assert found["status"] == "warn"
    return [step["details"]["value"] for step in found["remedy"]["steps"]]


@pytest.mark.parametrize(
    ("variables", "phase", "pins"),
    [
        ({}, "upgrade", ["-3.11.188"]),
        ({PIN: "-3.11*"}, "upgrade", []),
        ({TAG: "v3.11"}, "upgrade", []),
        ({}, "nodes", []),
    ],
)
def test_the_newest_common_version_is_pinned_unless_the_choice_is_made(variables, phase, pins):
    cluster = node_ahead_of_the_master(control_plane_done=phase == "nodes")
    cluster.vars |= variables
    assert pin_to_set(cluster, phase) == pins


@pytest.mark.parametrize(("running", "pins"), [("3.11.188", ["-3.11.188"]), ("3.11.200", [])])
def test_no_pin_takes_a_host_back(running, pins):
    cluster = node_ahead_of_the_master()
    reinstall(cluster, cluster.host("node1"), Build(ENTERPRISE, running))
    assert pin_to_set(cluster) == pins


def test_no_pin_is_chosen_while_a_hosts_offers_are_not_known():
    cluster = node_ahead_of_the_master(nodes=2)
    cluster.host("node2").down = True
    assert pin_to_set(cluster) == []


@pytest.mark.parametrize(
    ("done", "variables", "expected"),
    [(True, {}, "pass"), (True, {VERSION: "3.11.200"}, "skipped"), (False, {}, "skipped")],
)
def test_the_node_phase_compares_with_masters_that_run_the_chosen_version(done, variables, expected):
    cluster = node_ahead_of_the_master(control_plane_done=done)
    cluster.vars |= variables
    assert status(cluster, "same_version", "node1", "3.11.170", "nodes") == expected


@pytest.mark.parametrize(("tag", "expected"), [("v3.11", "pass"), ("v3.11.170", "warn")])
def test_any_build_agrees_with_a_masters_floating_tag(tag, expected):
    cluster = healthy("3.10", "3.11", control_plane_done=True)
    offer(cluster, "3.11.170.1")
    snapshot = simulate(cluster, checks="packages.same_version", installer_version="3.11.1159", phase="nodes")
    snapshot["hosts"]["master1.example.com"]["platform"] |= {"rpms": {}, "image_tags": {"apiserver-pod": tag}}
    assert result(judge(snapshot), "packages.same_version", "node1")["status"] == expected


def test_the_wrong_deployment_type_is_one_finding_for_all_hosts():
    cluster = cluster_for("3.10.183")
    cluster.vars["openshift_deployment_type"] = "origin"
    report = judged(cluster, checks="packages.upgrade_path", installer_version="3.10.183")
    assert problems(report) == {("fail", "packages.upgrade_path", None)}


def test_an_ad_hoc_run_compares_no_versions():
    snapshot = simulate(node_ahead_of_the_master(), checks="packages.same_version", installer_version="3.11.1159")
    assert result(judge(snapshot), "packages.same_version", "node1")["status"] == "warn"
    assert result(judge(snapshot | {"ad_hoc": True}), "packages.same_version", "node1")["status"] == "skipped"


@case(nodes=[LAST_3_10], check="packages.openshift")
def node_without_the_targets_repository(cluster):
    node = cluster.host("node1")
    node.repositories.remove(cluster.target.repository_id)
    cluster.vars["enable_excluders"] = False
    node.remove_excluders()


@case(nodes=[LAST_3_9], check="packages.openshift")
def openshift_excluded_by_its_repository(cluster):
    cluster.target_repository.options["exclude"] = "atomic-openshift"


@case(control_plane=[LAST_3_9], check="packages.transit")
def no_repository_of_3_8(cluster):
    for host in cluster.hosts:
        host.repositories.remove("rhel-7-server-ose-3.8-rpms")


@case(nodes=[LAST_3_10], check="packages.same_version")
def newer_build_since_the_control_plane(cluster):
    cluster.target_repository.rpms += Build(cluster.target.deployment, "3.10.181").repository_rpms()


def _masters_differ(live):
    versions = {live.on_host(name, ["rpm", "-q", "atomic-openshift"]).checked() for name in ("master1", "master2")}
    return "the masters run different versions" if len(versions) > 1 else None


@case(control_plane=[LAST_3_10], check="packages.same_version", harm=_masters_differ, masters=2)
def newer_build_for_one_master(cluster):
    cluster.repositories["site"] = Repository(Build(cluster.target.deployment, "3.10.181").repository_rpms())
    cluster.host("master2").repositories.append("site")

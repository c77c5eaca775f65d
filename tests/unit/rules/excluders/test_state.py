"""The hosts that each check of the excluders concerns, and what it tells the operator to do."""

import pytest

from plugins.plugin_utils.judge._report import judge
from plugins.plugin_utils.model._upgrade import upgrade_of
from plugins.plugin_utils.model.packages import _excluders as excluders
from plugins.plugin_utils.model.packages._offers import Filter
from plugins.plugin_utils.use_cases._baseline import digest
from tests.lab.healthy import add_host, healthy
from tests.lab.rpms import Rpm
from tests.simulation.builds import cluster_for
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import judged, result

DOCKER, OPENSHIFT = "atomic-openshift-docker-excluder", "atomic-openshift-excluder"
NODE1 = "node1.example.com"


def row(cluster, check, build, phase="upgrade", host="node1"):
    check = f"excluders.{check}"
    return result(judged(cluster, checks=check, installer_version=build, phase=phase), check, host)


def with_node1_left_out(build):
    cluster = cluster_for(build, nodes=2)
    cluster.vars["openshift_upgrade_nodes_label"] = "batch=a"
    cluster.host("node2").node.labels["batch"] = "a"
    return cluster


@pytest.mark.parametrize(
    ("build", "phase", "status"),
    [("3.3.89", "nodes", "pass"), ("3.5.48", "control_plane", "pass"), ("3.9.103", "control_plane", "skipped")],
)
def test_yum_must_work_where_the_phase_installs_excluders_or_openshift(build, phase, status):
    assert row(cluster_for(build), "repositories", build, phase)["status"] == status


@pytest.mark.parametrize(
    ("build", "phase", "host", "fix"),
    [
        ("3.5.48", "control_plane", "node2", "Use openshift-ansible 3.5.78 or later, or enable rhel"),
        ("3.5.48", "nodes", "node2", "Enable rhel"),
        ("3.9.103", "nodes", "node1", "Enable rhel"),
    ],
)
def test_a_later_build_is_a_way_out_only_if_it_leaves_the_node_alone(build, phase, host, fix):
    cluster = with_node1_left_out(build)
    cluster.host(host).repositories.remove(cluster.target.repository_id)
    cluster.vars["openshift_pkg_version"] = f"-{cluster.target.version}"
    found = row(cluster, "available", build, phase, host)
    assert found["remedy"]["text"].startswith(fix)
    assert ("every node's excluders" in found["breaks"]) == fix.startswith("Use")


@pytest.mark.parametrize(
    ("build", "phase", "status"),
    [("3.5.77", "upgrade", "pass"), ("3.5.78", "upgrade", "fail"), ("3.5.78", "scaleup", "pass")],
)
def test_installed_excluders_do_unless_the_phase_asks_the_repositories(build, phase, status):
    cluster = healthy("3.5", "3.5", nodes=0, control_plane_done=True)
    node = add_host(cluster, "node1", ["new_nodes" if phase == "scaleup" else "nodes"])
    node.install(*cluster.target.excluder_rpms())
    node.repositories.remove(cluster.target.repository_id)
    assert row(cluster, "available", build, phase)["status"] == status


@pytest.mark.parametrize(("phase", "suffix"), [("scaleup", "-3.11**"), ("control_plane", "-3.11**"), ("nodes", "*")])
def test_only_the_node_phase_of_3_11_installs_excluders_before_it_knows_the_version(phase, suffix):
    snapshot = simulate(cluster_for("3.11.170", nodes=0), checks="excluders", installer_version="3.11.170", phase=phase)
    master = upgrade_of(snapshot).first_master
    assert {excluders.install_spec(master, each).suffix for each in excluders.both(master)} == {suffix}


def test_an_excluder_without_a_number_is_neither_too_new_nor_too_old():
    cluster = cluster_for("3.7.129")
    cluster.target_repository.remove(DOCKER)
    cluster.target_repository.rpms.append(Rpm(DOCKER, "snapshot"))
    assert row(cluster, "version", "3.7.129")["status"] == "pass"


@pytest.mark.parametrize(
    ("install", "hider", "lifted"),
    [
        ("rpm", Filter("exclude", "atomic-openshift"), True),
        ("rpm", Filter("exclude", "atomic-openshift-node"), False),
        ("rpm", Filter("exclude", "kernel"), False),
        ("rpm", Filter("repo_exclude", "atomic-openshift"), False),
        ("atomic", Filter("exclude", "atomic-openshift"), False),
    ],
)
def test_the_phase_lifts_only_an_excluders_own_padded_names(install, hider, lifted):
    snapshot = simulate(cluster_for("3.9.103", install=install), checks="excluders", installer_version="3.9.103")
    snapshot["hosts"][NODE1]["packages"]["exclude_lines"] = ["exclude= kernel  atomic-openshift  atomic-openshift-node"]
    assert excluders.lifted_by_phase(upgrade_of(snapshot).host(NODE1))(hider) == lifted


@pytest.mark.parametrize(
    ("install", "phase", "host", "status"),
    [
        ("rpm", "upgrade", "master1", "fail"),
        ("rpm", "nodes", "master1", "pass"),
        ("rpm", "nodes", "node1", "fail"),
        ("containerized", "nodes", "node1", "pass"),
    ],
)
def test_an_excluder_may_stay_on_where_no_rpm_of_openshift_is_due(install, phase, host, status):
    cluster = cluster_for("3.4.173", install=install)
    cluster.vars["enable_excluders"] = False
    cluster.host(host).excludes = ["atomic-openshift"]
    assert row(cluster, "state", "3.4.173", phase, host)["status"] == status


@pytest.mark.parametrize(
    ("switch", "installed", "line", "words", "fix"),
    [
        (True, True, None, "installed but lifted", f"Put back {OPENSHIFT}"),
        (False, True, "exclude= atomic-openshift ", "switched off", "openshift_enable_openshift_excluder=True"),
        (False, False, "exclude= atomic-openshift ", "is not an excluder's", "at the start of the window"),
        (True, True, "exclude=atomic-openshift", "has been edited", "Rewrite the exclude line"),
        (True, True, "#exclude=kernel*", "takes a comment", "Rewrite the exclude line"),
        (True, True, "exclude = kernel*", "does not find the exclude option", "Rewrite the exclude line"),
    ],
)
def test_an_excluder_is_put_back_and_never_lifted(switch, installed, line, words, fix):
    cluster = cluster_for("3.10.183")
    cluster.vars["enable_openshift_excluder"] = switch
    cluster.host("node1").remove(DOCKER, *([] if installed else [OPENSHIFT]))
    cluster.host("node1").excludes = ["atomic-openshift"] if "openshift" in (line or "") else []
    snapshot = simulate(cluster, checks="excluders.state", installer_version="3.10.183")
    snapshot["hosts"][NODE1]["packages"]["exclude_lines"] = [line] if line else []
    found = result(judge(snapshot), "excluders.state", "node1")
    assert words in found["summary"]
    assert fix in str(found["remedy"])


def test_a_node_that_the_label_leaves_out_is_to_be_protected_by_hand_and_a_master_is_not():
    cluster = with_node1_left_out("3.6.80")
    assert f"{DOCKER} exclude" in row(cluster, "put_back", "3.6.80", "nodes")["remedy"]["commands"][0]
    assert row(cluster, "put_back", "3.6.80", "nodes", "master1")["status"] == "pass"


@pytest.mark.parametrize(
    ("host", "lifted_before", "status"),
    [("master1", True, "warn"), ("master1", False, "fail"), ("node1", True, "fail")],
)
def test_a_lifted_excluder_is_excused_only_if_it_was_so_and_the_phase_left_it_alone(host, lifted_before, status):
    cluster = healthy(control_plane_done=True)
    settings = {"checks": "excluders", "installer_version": "3.10.183"}
    if lifted_before:
        cluster.host(host).excludes = []
    before = simulate(cluster, phase="nodes", **settings)
    cluster.host(host).excludes = []
    after = simulate(cluster, phase="after_nodes", **settings)
    after["baseline"] = digest(before, judge(before), "after_nodes")
    assert result(judge(after), "excluders.back_on", host)["status"] == status


@pytest.mark.parametrize(("removed", "status"), [([DOCKER], "pass"), ([DOCKER, OPENSHIFT], "skipped")])
def test_a_host_outside_the_phase_is_held_to_the_excluders_that_it_has(removed, status):
    cluster = healthy(control_plane_done=True)
    cluster.host("master1").remove(*removed)
    assert row(cluster, "back_on", "3.10.183", "after_nodes", "master1")["status"] == status


def test_an_excluder_left_lifted_fails_even_on_a_host_that_the_phase_did_not_need():
    cluster = cluster_for("3.9.103", control_plane_done=True)
    cluster.host("node1").excludes = []
    assert row(cluster, "back_on", "3.9.103", "after_control_plane")["status"] == "fail"

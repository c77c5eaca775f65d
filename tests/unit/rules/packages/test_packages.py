"""The rpms that an upgrade installs after the excluders."""

from dataclasses import replace

import pytest

from tests.conformance.case import LAST_3_9, LAST_3_10, case
from tests.lab import releases
from tests.lab.cases import CASES
from tests.lab.cluster import Repository
from tests.lab.healthy import add_host, healthy, use_htpasswd
from tests.lab.releases import ENTERPRISE, Build
from tests.simulation.verdict import judged, problems, result

EXTRAS = "rhel-7-server-extras-rpms"
PIN = "openshift_pkg_version"


def report_on(cluster, phase="upgrade", build=None, **settings):
    build = build or f"3.{cluster.target.minor}.999"
    return judged(cluster, phase=phase, installer_version=build, checks="inventory,excluders,packages", **settings)


def found(cluster, *arguments, **settings):
    return problems(report_on(cluster, *arguments, **settings))


def on(status, check, *hosts):
    return {(status, check, host) for host in hosts or ("master1", "node1")}


def offer(cluster, version, *host_ids):
    """Enable one more repository, with this build of OpenShift."""
    cluster.repositories["more"] = Repository(Build.named(ENTERPRISE, version).repository_rpms())
    for host in [cluster.host(each) for each in host_ids] or cluster.hosts:
        host.repositories.append("more")


def withdraw(cluster, name, *versions):
    repo = cluster.repositories[EXTRAS if cluster.target.enterprise else "extras"]
    repo.rpms = [rpm for rpm in repo.rpms if rpm.name != name or rpm.version not in versions]


@pytest.mark.parametrize(
    ("step", "rpm", "spec", "hosts"),
    [
        (("3.4", "3.5"), "tuned-profiles-atomic-openshift-node", "-3.5.5.3", ()),
        (("3.6", "3.7"), "atomic-openshift-master", "-3.7.72", ("master1",)),
        (("3.7", "3.9"), "atomic-openshift-sdn-ovs", "-3.9.31", ()),
        (("3.9", "3.10"), "atomic-openshift-hyperkube", "-3.10*", ()),
    ],
)
def test_each_rpm_is_looked_for_at_its_spec(step, rpm, spec, hosts):
    cluster = healthy(*step)
    cluster.target_repository.remove(rpm)
    report = report_on(cluster)
    assert problems(report) == on("fail", "packages.openshift", *hosts)
    assert result(report, "packages.openshift", "master1")["evidence"]["specs"] == [rpm + spec]


def test_rpms_that_a_host_does_not_get_are_not_needed():
    without_sdn, containerized = healthy("3.6", "3.7"), healthy("3.6", "3.7", install="containerized")
    without_sdn.vars["openshift_use_openshift_sdn"] = "false"
    for cluster in (without_sdn, containerized):
        cluster.target_repository.remove("atomic-openshift-sdn-ovs")
        assert found(cluster) == set()


def test_a_pin_is_exact_for_the_rpms_though_not_for_the_excluders():
    cluster = healthy("3.9", "3.10")
    cluster.vars[PIN] = "-3.10.8"
    assert found(cluster) == on("fail", "packages.openshift")


def test_the_3_11_control_plane_installs_the_build_in_openshift_release():
    cluster = healthy("3.10", "3.11")
    cluster.vars["openshift_release"] = "3.11.59"
    assert {host for _, _, host in found(cluster, "control_plane")} == {"master1"}
    cluster.vars["openshift_release"] = "3.11.170"
    assert found(cluster, "control_plane") == set()


def test_the_node_phase_asks_the_masters_repositories_too():
    cluster = healthy("3.10", "3.11", control_plane_done=True)
    cluster.host("master1").repositories.remove(cluster.target.repository_id)
    assert found(cluster, "nodes") == on("fail", "packages.openshift", "master1")


def lose_the_repository(cluster):
    cluster.host("node1").repositories.remove(cluster.target.repository_id)


def kill_a_repository(cluster):
    cluster.repositories["dead"] = Repository([], fault=404)
    cluster.host("node1").repositories.append("dead")


def skip_the_dead_target(cluster):
    lose_the_repository(cluster)
    cluster.repositories["dead"] = Repository([], {"skip_if_unavailable": 1}, fault=404)
    cluster.host("node1").repositories.append("dead")


def leave_the_excluder_on(cluster):
    cluster.host("node1").vars["enable_openshift_excluder"] = False


def exclude_by_hand(cluster):
    cluster.host("node1").excludes.append("atomic-openshift*")


def offer_the_next_release(cluster):
    offer(cluster, f"3.{cluster.target.minor + 1}", "node1")


@pytest.mark.parametrize("step", [("3.5", "3.6"), ("3.9", "3.10")])
@pytest.mark.parametrize(
    "fault",
    [
        lose_the_repository,
        kill_a_repository,
        skip_the_dead_target,
        leave_the_excluder_on,
        exclude_by_hand,
        offer_the_next_release,
    ],
)
def test_one_cause_is_one_finding(step, fault):
    cluster = healthy(*step)
    fault(cluster)
    assert [host for _, _, host in found(cluster)] == ["node1"]


def test_the_hop_needs_3_8_on_masters_alone():
    cluster = healthy("3.7", "3.9", masters=3)
    for host_id in ("master2", "node1"):
        cluster.host(host_id).repositories.remove("rhel-7-server-ose-3.8-rpms")
    report = report_on(cluster)
    assert problems(report) == on("fail", "packages.transit", "master2")
    assert "rhel-7-server-ose-3.8-rpms" in result(report, "packages.transit", "master2")["remedy"]["steps"][-1]["text"]
    assert found(cluster, enable_repos="rhel-7-server-ose-3.8-rpms") == set()


@pytest.mark.parametrize("source", ["3.8", "3.9"])
def test_masters_past_3_7_need_no_hop(source):
    assert found(healthy(source, "3.9")) == set()


@pytest.mark.parametrize(("pin", "status"), [(None, "fail"), ("-3.6.173.0.5", "warn")])
def test_a_later_release_wins_unless_pinned(pin, status):
    cluster = healthy("3.5", "3.6")
    cluster.vars |= {PIN: pin} if pin else {}
    offer(cluster, "3.7", "master1")
    cluster.repositories["more"].remove("atomic-openshift-excluder", "atomic-openshift-docker-excluder")
    assert found(cluster) == on(status, "packages.too_new", "master1")


@pytest.mark.parametrize(
    ("step", "pin", "newer", "build", "expected"),
    [
        (("3.10", "3.11.16"), "-3.11.16*", "3.11.161", None, on("warn", "packages.too_new")),
        (("3.10", "3.11.16"), "-3.11.16", "3.11.161", None, set()),
        (("3.7", "3.9.3"), "-3.9.3", "3.9.31", None, on("fail", "packages.too_new", "node1")),
        (("3.7", "3.9.3"), "-3.9.3", "3.9.41", None, set()),
        (("3.4", "3.5"), "-3.5.5.3", "3.5.5.5", "3.5.48", on("warn", "packages.too_new")),
        (("3.4", "3.5"), "-3.5.5.3", "3.5.5.5", "3.5.169", on("warn", "packages.too_new")),
        (("3.4", "3.5"), "-3.5.5.3", "3.5.5.5", "3.5.170", set()),
    ],
)
def test_a_newer_build_that_takes_yum_past_the_pin(step, pin, newer, build, expected):
    cluster = healthy(*step)
    cluster.vars[PIN] = pin
    offer(cluster, newer)
    assert found(cluster, build=build) == expected


@pytest.mark.parametrize(
    ("step", "newer", "host", "expected"),
    [
        (("3.9", "3.10"), "3.10.127", "master2", on("fail", "packages.same_version", "master2")),
        (("3.10", "3.11"), "3.11.200", "master2", on("warn", "packages.same_version", "master2")),
        (("3.9", "3.10"), "3.10.127", "node1", on("warn", "packages.same_version", "node1")),
        (("3.5", "3.6"), "3.6.173.0.9", "master2", set()),
        (("3.5", "3.6"), "3.6.173.0.9", "master1", on("fail", "packages.openshift", "master2", "master3", "node1")),
    ],
)
def test_hosts_that_would_resolve_different_versions(step, newer, host, expected):
    cluster = healthy(*step, masters=3)
    offer(cluster, newer, host)
    assert found(cluster) == expected
    cluster.vars[PIN] = f"-{cluster.target.version}"
    assert found(cluster) == set()


@pytest.mark.parametrize(
    ("build", "phase", "install", "blocked"),
    [
        ("3.9.29", "control_plane", "rpm", ["master2", "master3"]),
        ("3.9.30", "control_plane", "rpm", []),
        ("3.9.29", "nodes", "rpm", ["master2", "master3", "node1"]),
        ("3.9.29", "control_plane", "containerized", ["master2", "master3"]),
        ("3.9.30", "control_plane", "containerized", []),
        ("3.9.29", "control_plane", "atomic", []),
    ],
)
def test_early_builds_of_3_9_refuse_a_pin_that_is_not_the_newest(build, phase, install, blocked):
    cluster = healthy("3.7", "3.9", masters=3, install=install, control_plane_done=phase == "nodes")
    cluster.vars[PIN] = "-3.9.31"
    cluster.target_repository.rpms += replace(cluster.target, version="3.9.33").repository_rpms()
    report = judged(cluster, checks="packages", phase=phase, installer_version=build)
    failures = {each for each in problems(report) if each[0] != "warn"}
    assert failures == {("fail", "packages.too_new", name) for name in blocked}


@pytest.mark.parametrize(("build", "blocked"), [("3.9.34", ["node1"]), ("3.9.35", [])])
def test_a_containerized_host_is_held_to_the_rpm_that_its_tag_matches(build, blocked):
    cluster = healthy("3.7", "3.9", install="containerized")
    cluster.vars["openshift_image_tag"] = "v3.9.3"
    report = judged(cluster, checks="packages", installer_version=build)
    assert problems(report) == {("fail", "packages.too_new", name) for name in blocked}


def test_an_erratum_between_the_phases_puts_nodes_ahead_of_the_masters():
    cluster = healthy("3.10", "3.11", control_plane_done=True)
    offer(cluster, "3.11.200")
    assert found(cluster, "nodes") == on("warn", "packages.same_version", "node1")


@pytest.mark.parametrize(
    ("step", "words"), [(("3.7", "3.10"), "to 3.9 next"), (("3.4", "3.6"), "to 3.5 next"), (("3.11", "3.10"), "target")]
)
def test_a_release_can_be_neither_skipped_nor_undone(step, words):
    report = judged(healthy(*step), checks="packages.upgrade_path")
    assert problems(report) == on("fail", "packages.upgrade_path")
    assert words in result(report, "packages.upgrade_path", "node1")["remedy"]["text"]


def test_a_node_that_never_joined():
    cluster = healthy()
    add_host(cluster, "node9", ["nodes"])
    assert found(cluster) == on("fail", "packages.upgrade_path", "node9")


@pytest.mark.parametrize(
    ("step", "withdrawn", "words"),
    [
        (("3.9", "3.10"), ["1.13.1"], "No enabled repository offers docker-1.13*"),
        (("3.6", "3.7"), ["1.12.6"], "whose excluder hides it"),
        (("3.6", "3.7", "origin"), ["1.12.6"], None),
        (("3.7", "3.9"), ["1.12.6"], None),  # The old excluder hides 1.13, and the new one does not.
    ],
)
def test_docker_is_seen_through_the_targets_excluder(step, withdrawn, words):
    cluster = healthy(*step)
    withdraw(cluster, "docker", *withdrawn)
    report = report_on(cluster)
    assert problems(report) == (on("fail", "packages.docker") if words else set())
    assert not words or words in result(report, "packages.docker", "node1")["summary"]
    cluster.vars["docker_upgrade"] = "false"
    assert found(cluster) == set()


def test_an_excluder_that_is_switched_off_keeps_hiding_docker():
    cluster = healthy("3.7", "3.9")
    withdraw(cluster, "docker", "1.12.6")
    cluster.host("node1").vars["enable_docker_excluder"] = False
    report = report_on(cluster)
    assert problems(report) == on("fail", "packages.docker", "node1")
    assert "exclude=docker*1.13*" in result(report, "packages.docker", "node1")["summary"]


@pytest.mark.parametrize(("version", "status"), [("1.12.6", "pass"), ("1.13.1", "pass"), ("1.13.2", "fail")])
def test_docker_version_is_installed_as_written(version, status):
    cluster = healthy("3.7", "3.9")
    cluster.vars["docker_version"] = version
    assert result(report_on(cluster), "packages.docker", "node1")["status"] == status


def test_atomic_host_must_already_have_the_docker():
    cluster = healthy(install="atomic")
    cluster.host("node1").install(releases.docker("1.12.6"))
    assert found(cluster) == on("fail", "packages.docker", "node1")
    assert found(cluster, "control_plane") == set()


def test_a_missing_extras_repository_is_one_finding():
    cluster = healthy("3.10", "3.11")
    cluster.host("master1").repositories.remove(EXTRAS)
    report = report_on(cluster)
    assert problems(report) == on("fail", "packages.docker", "master1")
    assert EXTRAS in result(report, "packages.docker", "master1")["remedy"]["steps"][-1]["text"]


@pytest.mark.parametrize(
    ("step", "options", "variables", "failing"),
    [
        (("3.5", "3.6"), {}, {}, "master1"),
        (("3.5", "3.6"), {}, {"openshift_etcd_upgrade": "false"}, None),
        (("3.5", "3.6"), {"deployment": "origin"}, {}, None),
        (("3.4", "3.5"), {}, {}, None),
        (("3.9", "3.10"), {}, {}, None),
    ],
)
def test_etcd_needs_each_step_on_rhel(step, options, variables, failing):
    cluster = healthy(*step, **options)
    cluster.vars |= variables
    cluster.host("master1").install(releases.etcd("3.0.15"))
    for repo in cluster.repositories.values():
        repo.rpms = [rpm for rpm in repo.rpms if (rpm.name, rpm.version) != ("etcd", "3.1.9")]
    assert found(cluster) == (on("fail", "packages.etcd", failing) if failing else set())


def test_separate_etcd_hosts_still_take_an_rpm_in_3_10():
    cluster = healthy(etcd="separate")
    cluster.host("etcd1").install(releases.etcd("3.1.9"))
    assert found(cluster) == set()
    withdraw(cluster, "etcd", "3.2.22")
    assert found(cluster) == on("fail", "packages.etcd", "etcd1")


@pytest.mark.parametrize(
    ("names", "variables", "phase", "expected"),
    [
        (["skopeo"], {}, "control_plane", on("fail", "packages.tools")),
        (["skopeo"], {}, "nodes", set()),
        (["cri-tools"], {"openshift_use_crio": "true"}, "nodes", on("fail", "packages.tools", "node1")),
        (["cri-tools"], {}, "nodes", set()),
        (["python-docker-py"], {}, "nodes", set()),
        (["python-docker-py", "python-docker"], {}, "control_plane", on("fail", "packages.tools", "master1")),
        (["ntp", "iproute"], {}, "nodes", set()),  # chrony and iproute are installed.
    ],
)
def test_the_playbooks_own_tools(names, variables, phase, expected):
    cluster = healthy("3.10", "3.11", control_plane_done=phase == "nodes")
    cluster.vars |= variables
    for repo in cluster.repositories.values():
        repo.remove(*names)
    assert found(cluster, phase) == expected


def test_an_unfinished_transaction_warns():
    cluster = healthy(python="2.7")
    cluster.host("node1").files["/var/lib/yum/transaction-all.2019-03-01.10:15.02"] = "install 2:docker-1.13.1\n"
    assert found(cluster) == on("warn", "packages.transactions", "node1")


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("state", ["broken", "fixed"])
def test_the_founding_cases_are_blocked_by_their_own_groups_alone(name, state):
    attempt = getattr(CASES[name], state)()
    report = judged(attempt.cluster, phase=attempt.phase, installer_version=attempt.installer_version)
    blocking = [row for row in report["results"] if row["status"] in ("fail", "unknown")]
    expected = {(group, host) for group, hosts in attempt.blocked.items() for host in hosts}
    assert {(row["check"].partition(".")[0], row["host"]) for row in blocking} == expected


def test_an_htpasswd_provider_needs_httpd_tools_in_3_10():
    cluster = healthy("3.9", "3.10")
    cluster.host("master1").rpms.pop("httpd-tools", None)
    for repo in cluster.repositories.values():
        repo.remove("httpd-tools")
    assert problems(judged(cluster, checks="packages.tools")) == set()
    use_htpasswd(cluster)
    assert problems(judged(cluster, checks="packages.tools")) == on("fail", "packages.tools", "master1")


@case(nodes=[LAST_3_10], check="packages.upgrade_path", source="3.7", deployment="origin")
def origin_skips_a_release(cluster):
    return cluster


@case(nodes=[LAST_3_9], check="packages.too_new")
def newer_build_that_the_pin_also_matches(cluster):
    cluster.vars["openshift_pkg_version"] = f"-{cluster.target.version}"
    cluster.target_repository.rpms += Build(cluster.target.deployment, cluster.target.version + "0").repository_rpms()

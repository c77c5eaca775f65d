"""Repositories, excluders and rpms."""

from tests.conformance.case import LAST_3_9, LAST_3_10, LAST_3_11, case
from tests.lab.cluster import Repository
from tests.lab.public_registries import EPEL_RELEASE, withdraw
from tests.lab.releases import Build, docker

_EXCLUDERS = ("atomic-openshift-excluder", "atomic-openshift-docker-excluder")


@case(nodes=[LAST_3_10], check="excluders.available")
def pinned_excluders_not_offered(cluster):
    cluster.vars["openshift_pkg_version"] = f"-{cluster.target.version}"
    cluster.target_repository.remove(*_EXCLUDERS)


@case(nodes=[LAST_3_9], check="excluders.repositories")
def repository_forbidden(cluster):
    cluster.repositories["rhel-7-server-extras-rpms"].fault = 403


@case(nodes=[LAST_3_11], check="excluders.repositories")
def dead_repository_that_yum_skips(cluster):
    cluster.repositories["site"] = Repository([], {"skip_if_unavailable": 1}, fault=404)
    cluster.host("node1").repositories.append("site")


@case(nodes=[LAST_3_9], check="excluders.version")
@case(nodes=["3.6.121"], check="excluders.version", ansible="2.3")
def excluder_of_a_later_release(cluster):
    cluster.target_repository.rpms += Build(cluster.target.deployment, "3.11.59").excluder_rpms()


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


@case(nodes=[LAST_3_10], check="packages.upgrade_path", source="3.7", deployment="origin")
def origin_skips_a_release(cluster):
    return cluster


@case(nodes=[LAST_3_10], check="packages.docker")
def only_an_old_docker(cluster):
    extras = cluster.repositories["rhel-7-server-extras-rpms"]
    extras.remove("docker")
    extras.rpms.append(docker("1.12.6"))
    cluster.host("node1").install(docker("1.12.6"))


@case(nodes=[LAST_3_10], check="packages.tools")
def no_python_docker(cluster):
    cluster.repositories["rhel-7-server-extras-rpms"].remove("python-docker", "python-docker-py")


@case(nodes=[LAST_3_11], check="packages.tools")
def no_ntp_but_chrony(cluster):
    cluster.repositories["rhel-7-server-rpms"].remove("ntp")


def _worker_is_not_upgraded(live):
    version = live.on_host("node1", ["rpm", "-q", "--queryformat", "%{VERSION}", "atomic-openshift-node"]).checked()
    return None if version == live.cluster.target.version else "the worker keeps its old version"


@case(nodes=[LAST_3_9], check="excluders.state", harm=_worker_is_not_upgraded)
def excluder_switched_off_and_still_excluding(cluster):
    cluster.vars["enable_excluders"] = False


@case(nodes=[LAST_3_9], check="packages.too_new")
def newer_build_that_the_pin_also_matches(cluster):
    cluster.vars["openshift_pkg_version"] = f"-{cluster.target.version}"
    cluster.target_repository.rpms += Build(cluster.target.deployment, cluster.target.version + "0").repository_rpms()


@case(nodes=[LAST_3_10], check="packages.same_version")
def newer_build_since_the_control_plane(cluster):
    cluster.target_repository.rpms += Build(cluster.target.deployment, "3.10.181").repository_rpms()


@case(nodes=[LAST_3_11], check="packages.tools")
def no_iproute(cluster):
    cluster.repositories["rhel-7-server-rpms"].remove("iproute")
    cluster.host("node1").remove("iproute")


@case(nodes=[LAST_3_11], check="packages.epel", deployment="origin")
def epels_release_rpm_is_gone(cluster):
    withdraw(cluster, EPEL_RELEASE)


def _masters_differ(live):
    versions = {live.on_host(name, ["rpm", "-q", "atomic-openshift"]).checked() for name in ("master1", "master2")}
    return "the masters run different versions" if len(versions) > 1 else None


@case(control_plane=[LAST_3_10], check="packages.same_version", harm=_masters_differ, masters=2)
def newer_build_for_one_master(cluster):
    cluster.repositories["site"] = Repository(Build(cluster.target.deployment, "3.10.181").repository_rpms())
    cluster.host("master2").repositories.append("site")

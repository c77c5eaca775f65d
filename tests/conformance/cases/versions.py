"""Version variables, and the tools that run the upgrade."""

from tests.conformance.case import LAST_3_9, LAST_3_10, LAST_3_11, case


@case(control_plane=[LAST_3_11], nodes=[LAST_3_10], check="inventory.versions")
def release_left_at_the_source(cluster):
    cluster.vars["openshift_release"] = f"v{cluster.source.release}"


@case(nodes=[LAST_3_9, LAST_3_11], check="inventory.versions")
def pin_left_at_the_source(cluster):
    cluster.vars["openshift_pkg_version"] = f"-{cluster.source.version}"


@case(nodes=[LAST_3_10], check="inventory.host_versions")
def release_of_one_host_is_no_version(cluster):
    cluster.host("node1").vars["openshift_release"] = "latest"


@case(nodes=[LAST_3_9], check="inventory.ansible", ansible="2.9")
def ansible_too_new(cluster):
    return cluster


@case(nodes=[LAST_3_10], check="inventory.deployment_type")
def no_deployment_type(cluster):
    del cluster.vars["openshift_deployment_type"]


@case(control_plane=["3.5.48"], check="inventory.verified_version", ansible="2.3")
def another_version_to_verify(cluster):
    cluster.vars["verify_upgrade_version"] = "3.5"

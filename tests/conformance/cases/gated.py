"""One playbook imports our gate, and then the real upgrade_control_plane.yml."""

from tests.conformance.case import LAST_BUILDS, case


@case(control_plane=LAST_BUILDS, gated=True, installed="3.5")
def gated_with_a_history(cluster):
    return cluster


@case(control_plane=LAST_BUILDS, gated=True, installed="3.5", check="excluders.available")
def gated_without_excluders(cluster):
    cluster.vars["openshift_pkg_version"] = f"-{cluster.target.version}"
    cluster.target_repository.remove("atomic-openshift-excluder", "atomic-openshift-docker-excluder")

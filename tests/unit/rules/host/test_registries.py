"""A host's logins and lists of registries, in the phases that touch them."""

import pytest

from tests.conformance.case import LAST_3_10, case
from tests.simulation.builds import cluster_for
from tests.simulation.verdict import judged, result


def of_node(cluster, check, build, phase):
    return result(judged(cluster, checks=check, installer_version=build, phase=phase), check, "node1")


@pytest.mark.parametrize(
    ("build", "phase", "status"),
    [("3.10.183", "upgrade", "fail"), ("3.10.183", "control_plane", "warn"), ("3.11.170", "upgrade", "skipped")],
)
def test_a_missing_login_blocks_in_the_hosts_turn(build, phase, status):
    cluster = cluster_for(build)
    cluster.vars["oreg_auth_user"] = "puller"
    cluster.vars.pop("oreg_auth_password", None)
    assert of_node(cluster, "host.registry_login", build, phase)["status"] == status


@pytest.mark.parametrize(
    ("name", "entry", "phase", "status"),
    [
        ("search", "docker.io", "upgrade", "pass"),
        ("search", "mirror.test", "upgrade", "fail"),
        ("block", "docker.io", "upgrade", "fail"),
        ("block", "docker.io", "control_plane", "skipped"),
    ],
)
def test_only_the_search_list_has_entries_that_came_with_the_system(name, entry, phase, status):
    cluster = cluster_for("3.11")
    cluster.host("node1").files["/etc/containers/registries.conf"] = f"[registries.{name}]\nregistries = ['{entry}']\n"
    assert of_node(cluster, "host.registries_conf", "3.11.170", phase)["status"] == status


@case(nodes=[LAST_3_10], check="host.registry_login")
def user_without_a_password(cluster):
    cluster.vars["oreg_auth_user"] = "puller"

import pytest

from tests.conformance.case import LAST_3_10, case
from tests.lab.openshift_apis import start_deleting
from tests.simulation.builds import cluster_for
from tests.simulation.verdict import judged, result

CHECK = "cluster.optional_projects"
DETECTOR, OLM = "openshift_node_problem_detector", "operator-lifecycle-manager"


def status(build, project, variables):
    cluster = cluster_for(build, nodes=0)
    cluster.vars |= variables
    start_deleting(cluster, project)
    return result(judged(cluster, checks=CHECK, installer_version=build), CHECK)["status"]


@pytest.mark.parametrize(
    ("project", "switch", "before", "first"),
    [
        ("openshift-node-problem-detector", f"{DETECTOR}_install", "3.10.17", "3.10.18"),
        ("openshift-monitor-availability", "openshift_monitor_availability_install", "3.9.103", "3.10.0"),
        (OLM, "openshift_enable_olm", "3.10.183", "3.11.0"),
        ("kuryr", "openshift_use_kuryr", "3.11.380", "3.11.381"),
        ("kube-proxy-and-dns", "openshift_use_aci", "3.10.152", "3.10.153"),
        ("kube-proxy-and-dns", "openshift_use_aci", "3.11.128", "3.11.129"),
    ],
)
def test_a_project_that_is_being_deleted(project, switch, before, first):
    assert status(first, project, {switch: "true"}) == "fail"
    assert status(first, project, {switch: "false"}) == "skipped"
    assert status(before, project, {switch: "true"}) == "skipped"


@pytest.mark.parametrize(
    ("project", "variables", "expected"),
    [
        ("openshift-node-problem-detector", {f"{DETECTOR}_install": True, f"{DETECTOR}_state": "absent"}, "skipped"),
        (OLM, {"openshift_enable_olm": True, "operator_lifecycle_manager_install": False}, "skipped"),
        ("kuryr", {"openshift_use_kuryr": True, "kuryr_namespace": "net"}, "pass"),
        ("net", {"openshift_use_kuryr": True, "kuryr_namespace": "net"}, "fail"),
    ],
)
def test_the_roles_own_variables(project, variables, expected):
    assert status("3.11.1159", project, variables) == expected


@case(control_plane=[LAST_3_10], check="cluster.optional_projects")
def problem_detectors_project_being_deleted(cluster):
    cluster.vars["openshift_node_problem_detector_install"] = True
    start_deleting(cluster, "openshift-node-problem-detector")

"""Components that the inventory has to ask for."""

from tests.conformance.case import LAST_3_10, case
from tests.lab.openshift_apis import start_deleting


@case(control_plane=[LAST_3_10], check="cluster.optional_projects")
def problem_detectors_project_being_deleted(cluster):
    cluster.vars["openshift_node_problem_detector_install"] = True
    start_deleting(cluster, "openshift-node-problem-detector")

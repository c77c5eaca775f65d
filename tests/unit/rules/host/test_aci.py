import pytest

from tests.conformance.case import LAST_3_11, case
from tests.simulation.builds import cluster_for
from tests.simulation.verdict import judged, result


@pytest.mark.parametrize(
    ("build", "uses_aci", "path", "status"),
    [
        ("3.11.103", True, "/root/aci.yml", "pass"),
        ("3.11.103", True, "/root/gone.yml", "fail"),
        ("3.11.103", True, "gone.yml", "skipped"),
        ("3.11.103", False, "/root/gone.yml", "skipped"),
        ("3.11.102", True, "/root/gone.yml", "skipped"),
        ("3.10.183", True, "/root/gone.yml", "skipped"),
    ],
)
def test_the_deployment_file(build, uses_aci, path, status):
    cluster = cluster_for(build)
    cluster.host("master1").files["/root/aci.yml"] = "kind: List\n"
    cluster.vars |= {"openshift_use_aci": uses_aci, "aci_deployment_yaml_file": path}
    report = judged(cluster, checks="host.aci_file", installer_version=build)
    assert result(report, "host.aci_file", "master1")["status"] == status


@case(control_plane=[LAST_3_11], check="host.aci_file")
def acis_file_is_only_on_the_controller(cluster):
    cluster.vars |= {"openshift_use_aci": True, "openshift_use_openshift_sdn": False}
    cluster.vars |= {"os_sdn_network_plugin_name": "cni", "aci_deployment_yaml_file": "/root/aci.yaml"}

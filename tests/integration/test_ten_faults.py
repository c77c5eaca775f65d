"""Everything that is wrong is reported in the first run, each fault once."""

from tests.lab.healthy import add_registry, healthy, images_of_3_11
from tests.lab.installation import FACT_FILE
from tests.lab.workloads import budgeted_pod
from tests.simulation.verdict import problems


def test_ten_unrelated_faults_give_ten_findings(boot):
    cluster = healthy("3.10", "3.11", masters=3, nodes=6)
    cluster.shortcuts = False  # One whole run meets the real oc, and Pythons as they come.
    host = cluster.host
    add_registry(cluster, images_of_3_11())

    host("master1").vars["openshift_set_node_ip"] = True
    cluster.api_objects += budgeted_pod("db", host("node1"))
    host("master1").files["/etc/origin/master/master.server.crt"].days = 100
    host("master2").etcd_down = True
    host("master3").files[FACT_FILE] = "[]"
    host("node2").repositories.remove(cluster.target.repository_id)
    host("node3").hostname = "node3"
    host("node4").memory_gb = 4
    host("node5").vars["oreg_url"] = cluster.vars["oreg_url"].replace("openshift3", "misspelt")
    host("node6").down = True

    run = boot(cluster).preflight(installer_version="3.11.1159", ansible_version="2.6.20")

    assert run.status != 0
    assert problems(run.report) == {
        ("fail", "inventory.removed_variables", "master1"),
        ("fail", "cluster.drain", "node1"),
        ("fail", "certificates.expiry", "master1"),
        ("fail", "etcd.health", "master2"),
        ("fail", "fact_cache.well_formed", "master3"),
        ("fail", "excluders.available", "node2"),
        ("fail", "node_name.agree", "node3"),
        ("fail", "host.memory", "node4"),
        ("fail", "images.available", "node5"),
        ("unknown", "topology.reachable", "node6"),
    }, run.output

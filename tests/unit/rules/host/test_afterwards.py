import copy

import pytest

from tests.lab.contents import rendered
from tests.lab.healthy import healthy
from tests.simulation.verdict import result
from tests.simulation.window import Phase

CHECK = "host.settings_kept"
DNSMASQ, NODE_CONFIG = "/etc/dnsmasq.d/origin-dns.conf", "/etc/origin/node/node-config.yaml"


@pytest.mark.parametrize(("waived", "status"), [(False, "warn"), (True, "pass")])
def test_a_line_that_the_upgrade_overwrote(waived, status):
    cluster = healthy("3.10", "3.11", control_plane_done=True)
    node = cluster.host("node1")
    stock = rendered(DNSMASQ, node.files[DNSMASQ]).content
    node.files[DNSMASQ] = stock + b"\nserver=/corp.example.com/192.0.2.53\n"
    waivers = [{"check": "host.edited_files", "reason": "CHG-1"}] * waived
    phase = Phase(cluster, hosts=["node1"], checks=CHECK, waivers=waivers, recorded="host.edited_files")
    node.files[DNSMASQ] = stock + b"\nserver=/corp.example.com/192.0.2.53\n"
    assert phase.problems() == set()
    node.files[DNSMASQ] = stock
    assert result(phase.report(), CHECK, "node1")["status"] == status


def test_a_kubelet_argument_that_is_gone_unforeseen():
    cluster = healthy("3.10", "3.11", control_plane_done=True)
    node = cluster.host("node1")
    node.files[NODE_CONFIG]["kubeletArguments"]["max-pods"] = ["40"]
    tuned = copy.deepcopy(node.files[NODE_CONFIG])
    phase = Phase(cluster, hosts=["node1"], checks=CHECK, recorded="host.node_group")
    node.files[NODE_CONFIG]["kubeletArguments"]["max-pods"] = ["250"]
    row = result(phase.report(), CHECK, "node1")
    assert (row["status"], row["items"]) == ("fail", ["kubeletArguments.max-pods"])
    node.files[NODE_CONFIG] = tuned
    assert phase.problems() == set()


@pytest.mark.parametrize("step", [("3.7", "3.9"), ("3.9", "3.10"), ("3.10", "3.11")])
def test_what_the_installer_itself_changes_is_no_loss(step):
    cluster = healthy(*step, installed="3.4")
    for name, host in (("control_plane", "master1"), ("nodes", "node1")):
        assert Phase(cluster, name, [host], checks=CHECK, recorded="host").problems() == set()


def test_a_baseline_that_read_no_settings_is_no_pass():
    phase = Phase(healthy("3.7", "3.9", control_plane_done=True), hosts=["node1"], checks=CHECK)
    row = result(phase.report(), CHECK, "node1")
    assert (row["status"], row["evidence"]) == ("skipped", {"gap": "baseline"})

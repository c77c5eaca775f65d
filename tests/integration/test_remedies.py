"""Each remedy that the lab can carry out is run as printed, and its check then passes."""

import json

import pytest

from tests.lab.cluster import Repository
from tests.lab.contents import File
from tests.lab.healthy import healthy, upgrade
from tests.lab.installation import FACT_FILE
from tests.lab.releases import ENTERPRISE, Build
from tests.simulation.verdict import problems

OVERRIDE, OVERRIDE_FILE = "openshift_kubelet_name_override", "/etc/sysconfig/KUBELET_HOSTNAME_OVERRIDE"
# The lab has no systemd. These do to a host's files and name what systemd's own tools would.
SYSTEMD_TOOLS = {
    "/usr/local/bin/hostnamectl": File('#!/bin/sh\n[ "$1" = set-hostname ] && hostname "$2"\n', 0o755),
}


def names(cluster):
    for host in cluster.hosts:
        host.files |= SYSTEMD_TOOLS
    first, second, third, fourth, fifth = (cluster.host(f"node{number}") for number in range(1, 6))
    first.hostname = "node1"
    second.vars[OVERRIDE] = "somebody-else"
    third.files[OVERRIDE_FILE] = "old-name"
    fourth.hostname, fourth.files[OVERRIDE_FILE] = "node4", fourth.fqdn
    fifth.hostname, fifth.vars[OVERRIDE] = "node5", fifth.fqdn
    cluster.host("master1").files[FACT_FILE]["common"]["ip"] = "192.0.2.99"
    return {("node_name.agree", f"node{number}") for number in range(1, 6)} | {("fact_cache.consistent", "master1")}


def repositories(cluster):
    first, second, third, fourth, fifth, sixth = (cluster.host(f"node{number}") for number in range(1, 7))
    cluster.repositories["next"] = Repository(Build.named(ENTERPRISE, "3.9").repository_rpms())
    for host in (first, second):
        host.repositories.remove(cluster.target.repository_id)
    third.repositories.append("next")
    fourth.excludes = []
    fifth.vars["openshift_enable_openshift_excluder"] = False
    sixth.excludes.append("*-excluder")
    cluster.vars["openshift_pkg_version"] = f"-{cluster.target.version}"
    faults = {"available": ["node1", "node2", "node6"], "version": ["node3"], "state": ["node4", "node5"]}
    return {(f"excluders.{check}", host) for check, hosts in faults.items() for host in hosts}


def facts(cluster):
    master, first, second, third, fourth = (
        cluster.host(f"{name}") for name in ("master1", "node1", "node2", "node3", "node4")
    )
    master.files[FACT_FILE]["master"]["ha"] = True
    master.files["/root/.kube/config"] = None
    first.files[FACT_FILE] = File(first.files[FACT_FILE], 0o700)
    second.files[FACT_FILE] = "\ufeff" + json.dumps(second.files[FACT_FILE])
    third.files[FACT_FILE]["cloudprovider"] = {"kind": "gce"}
    fourth.fqdn = "renamed.example.com"
    cluster.host("node5").files[FACT_FILE]["common"]["data_dir"] = "/srv/it's {{ gone }}"
    return {
        ("fact_cache.consistent", "master1"),
        ("cluster.default_kubeconfig", "master1"),
        ("fact_cache.readable", "node1"),
        ("fact_cache.well_formed", "node2"),
        ("fact_cache.consistent", "node3"),
        ("node_name.agree", "node4"),
        ("fact_cache.consistent", "node5"),
    }


def inventory_and_packages(cluster):
    master = cluster.host("master1")
    cluster.vars["openshift_release"] = "v3.7"
    master.groups.remove("nodes")
    master.repositories.remove("rhel-7-server-ose-3.8-rpms")
    master.files[FACT_FILE]["master"]["controllers_port"] = "9444"
    cluster.host("node1").repositories.remove("rhel-7-server-extras-rpms")
    return {
        ("inventory.versions", None),
        ("topology.master_is_node", "master1"),
        ("packages.transit", "master1"),
        ("fact_cache.complete", "master1"),
        ("packages.docker", "node1"),
    }


def carry_out(live, fixes):
    for fix in fixes:
        assert fix["commands"] or fix["inventory"], fix
        for command in fix["commands"]:
            live.on_controller(command).checked()
        with live.inventory.open("a") as inventory:
            inventory.write("".join(f"\n{line}" for line in fix["inventory"]))


@pytest.mark.parametrize(
    ("source", "build", "damage"),
    [
        ("3.10", "3.11.170", names),
        ("3.6", "3.7.129", repositories),
        ("3.5", "3.6.121", facts),
        ("3.7", "3.9.103", inventory_and_packages),
    ],
)
def test_the_printed_fixes_mend_the_cluster(boot, source, build, damage):
    cluster = healthy(source, build.rpartition(".")[0], nodes=6)
    expected = damage(cluster)
    live = boot(cluster)
    variables = {"preflight_installer_version": build, "preflight_ansible_version": "2.6.20"}

    before = live.playbook("ocp_upgrade.checks.before_upgrade", "-f", "8", extra_vars=variables)
    assert {(check, host) for _, check, host in problems(before.report)} == expected
    carry_out(live, before.report["fixes"])

    after = live.playbook("ocp_upgrade.checks.before_upgrade", "-f", "8", extra_vars=variables)
    assert after.status == 0, after.output
    assert problems(after.report) == set()


def test_the_printed_fixes_between_and_after_the_phases(boot):
    cluster = healthy("3.6", "3.7", nodes=2, control_plane_done=True)
    cluster.target_repository.rpms += Build(ENTERPRISE, "3.7.119").repository_rpms()  # An erratum.
    live = boot(cluster)
    variables = {"preflight_installer_version": "3.7.129", "preflight_ansible_version": "2.6.20"}
    variables["preflight_report_dir"] = live.folder / "run"

    def mended(playbook, expected):
        before = live.playbook(playbook, extra_vars=variables)
        assert problems(before.report) == expected
        carry_out(live, before.report["fixes"])
        assert problems(live.playbook(playbook, extra_vars=variables).report) == set()

    mended("ocp_upgrade.checks.before_nodes", {("fail", "topology.control_plane_done", "master1")})
    for name in ("node1", "node2"):
        upgrade(cluster, cluster.host(name))
    cluster.host("node1").node.unschedulable = True
    cluster.host("node2").excludes = []
    live.refresh()
    left_over = {("fail", "cluster.as_schedulable", "node1"), ("fail", "excluders.back_on", "node2")}
    mended("ocp_upgrade.checks.after_nodes", left_over)

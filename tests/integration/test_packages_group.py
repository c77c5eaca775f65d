"""The inventory and packages checks, on a real INI inventory, real rpms and real repositories."""

import json

import pytest

from tests.lab import releases
from tests.lab.healthy import healthy
from tests.simulation.verdict import problems, result

BEFORE_UPGRADE = "ocp_upgrade.checks.before_upgrade"


def settings(target, build):
    return {
        "preflight_target": target,
        "preflight_installer_version": build,
        "preflight_ansible_version": "2.6.20",
        "preflight_checks": "inventory,excluders,packages",
    }


@pytest.mark.parametrize("python", ["3", "2.7"], ids=["dnf", "yum"])
def test_unrelated_package_faults_are_reported_in_one_run(boot, python):
    cluster = healthy("3.7", "3.9", nodes=2, python=python)
    master, first, second = cluster.hosts
    master.repositories.remove("rhel-7-server-ose-3.8-rpms")
    master.install(releases.etcd("2.3.7"))
    extras = cluster.repositories["rhel-7-server-extras-rpms"]
    extras.rpms = [rpm for rpm in extras.rpms if rpm not in (releases.etcd("3.0.15"), releases.docker("1.12.6"))]
    first.vars["enable_docker_excluder"] = "false"
    second.vars["enable_openshift_excluder"] = "false"
    second.files["/var/lib/yum/transaction-all.2019-03-01.10:15.02"] = "install 2:docker-1.13.1-1.x86_64\n"

    run = boot(cluster).playbook(BEFORE_UPGRADE, extra_vars=settings("3.9", "3.9.103"))

    assert run.status != 0
    assert problems(run.report) == {
        ("fail", "packages.transit", "master1"),
        ("fail", "packages.etcd", "master1"),
        ("fail", "packages.docker", "node1"),
        ("fail", "excluders.state", "node2"),
        *([("warn", "packages.transactions", "node2")] if python == "2.7" else []),
    }


def test_an_inventory_as_people_write_it(boot):
    cluster = healthy("3.10", "3.11")
    cluster.vars |= {
        "openshift_release": "3.10",
        "openshift_master_console_port": "8443",
        "openshift_use_calico": "false",
        "openshift_master_identity_providers": "[{'name': 'ldap', 'login': true, 'bindPassword': 'hunter2-ldap'}]",
    }
    cluster.inventory_files["host_vars/alias.yml"] = json.dumps({"openshift_node_group_name": "node-config-compute"})
    cluster.inventory_files["../alias.ini"] = f"[nodes]\nalias ansible_host={cluster.host('node1').address}\n"
    live = boot(cluster)
    inventories = ["-i", str(live.inventory), "-i", str(live.folder / "alias.ini")]

    run = live.playbook(BEFORE_UPGRADE, *inventories, extra_vars=settings("3.11", "3.11.170"))

    everyone = ("master1", "node1", "alias")
    assert problems(run.report) == {
        ("fail", "inventory.versions", None),
        *(("fail", "inventory.control_plane", host) for host in everyone),
        *(("fail", "inventory.structured_values", host) for host in everyone),
        *(("fail", "inventory.distinct_machines", host) for host in everyone[1:]),
    }
    assert "arrived as 3.1" in result(run.report, "inventory.versions")["summary"]
    assert "hunter2" not in json.dumps(run.snapshot) + run.output

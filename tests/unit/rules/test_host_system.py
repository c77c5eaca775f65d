import pytest

from plugins.module_utils.probes._system import read_sestatus
from plugins.plugin_utils.judge._report import judge
from tests.lab import sestatus
from tests.lab.contents import Symlink
from tests.lab.healthy import add_host, healthy
from tests.simulation.snapshot import simulate
from tests.simulation.verdict import result

SOURCES = {"3.5": "3.4", "3.6": "3.5", "3.7": "3.6", "3.9": "3.7", "3.10": "3.9", "3.11": "3.10"}
RUNNING = {"NetworkManager": "active", "dnsmasq": "active", "firewalld": "inactive", "iptables": "active"}


def cluster_for(build, **description):
    target = ".".join(build.split(".")[:2])
    return healthy(SOURCES[target], target, **description)


def verdict(check, build, cluster=None, host="node1", phase="upgrade", units=None, system=None, platform=None):
    """The lab has no systemd and no SELinux, so their answers are put into the snapshot."""
    cluster = cluster or cluster_for(build)
    if phase == "scaleup":
        host = add_host(cluster, "node9", ["new_nodes"]).id
    snapshot = simulate(cluster, checks=check, installer_version=build, phase=phase)
    answers = snapshot["hosts"][cluster.host(host).name]
    answers["services"] = RUNNING | (units or {})
    answers["system"] |= system or {}
    answers["platform"] |= platform or {}
    return result(judge(snapshot), check, host)


def selinux(*arguments, **options):
    return {"selinux": read_sestatus(sestatus.output(*arguments, **options))}


@pytest.mark.parametrize(
    ("build", "phase", "status"),
    [
        ("3.6.119", "upgrade", "skipped"),
        ("3.6.120", "upgrade", "fail"),
        ("3.9.103", "upgrade", "fail"),
        ("3.9.103", "control_plane", "skipped"),
        ("3.10.1", "upgrade", "warn"),
        ("3.11.120", "upgrade", "warn"),
        ("3.11.119", "scaleup", "warn"),
        ("3.11.120", "scaleup", "fail"),
    ],
)
def test_a_stopped_network_manager(build, phase, status):
    assert verdict("host.network_manager", build, phase=phase, units={"NetworkManager": "inactive"})["status"] == status


@pytest.mark.parametrize(
    ("unit", "check", "build", "status"),
    [
        ("NetworkManager", "host.network_manager", "3.11.1159", "fail"),
        ("dnsmasq", "host.dnsmasq", "3.11.1159", "fail"),
        ("tuned", "host.tuned", "3.11.103", "warn"),
        ("tuned", "host.tuned", "3.11.102", "skipped"),
    ],
)
def test_a_masked_unit(unit, check, build, status):
    cluster = cluster_for(build)
    assert verdict(check, build, cluster)["status"] in ("pass", "skipped")
    cluster.host("node1").files[f"/etc/systemd/system/{unit}.service"] = Symlink("/dev/null")
    assert verdict(check, build, cluster)["status"] == status


@pytest.mark.parametrize(
    ("build", "path", "text", "status"),
    [
        ("3.10.28", "/etc/dnsmasq.d/site.conf", "min-port=1024\n", "fail"),
        ("3.10.27", "/etc/dnsmasq.d/site.conf", "min-port=1024\n", "pass"),
        ("3.7.129", "/etc/dnsmasq.conf", "bind-interfaces # one address\n", "fail"),
        ("3.7.129", "/etc/dnsmasq.conf", "#cache-size=150\nserver=/example.com/10.0.0.2\n", "pass"),
        ("3.7.129", "/etc/dnsmasq.d/site.conf.rpmsave", "cache-size=150\n", "pass"),
        ("3.7.129", "/etc/dnsmasq.d/origin-dns.conf", "bind-interfaces\n", "pass"),
    ],
)
def test_an_option_of_the_sites_for_dnsmasq(build, path, text, status):
    cluster = cluster_for(build)
    cluster.host("node1").files[path] = text
    assert verdict("host.dnsmasq", build, cluster)["status"] == status


def test_a_dnsmasq_file_that_the_inventory_replaces_is_not_judged():
    cluster = cluster_for("3.9.103")
    cluster.host("node1").files["/etc/dnsmasq.d/openshift-ansible.conf"] = "cache-size=150\n"
    assert verdict("host.dnsmasq", "3.9.103", cluster)["status"] == "fail"
    cluster.vars["openshift_node_dnsmasq_additional_config_file"] = "/root/dnsmasq.conf"
    assert verdict("host.dnsmasq", "3.9.103", cluster)["status"] == "pass"


@pytest.mark.parametrize(
    ("build", "phase", "state", "status"),
    [
        ("3.9.41", "upgrade", selinux("disabled"), "pass"),
        ("3.9.42", "upgrade", selinux("disabled"), "fail"),
        ("3.10.41", "upgrade", selinux("disabled"), "pass"),
        ("3.10.42", "upgrade", selinux("disabled"), "fail"),
        ("3.11.1159", "upgrade", selinux("permissive"), "pass"),
        ("3.11.1159", "upgrade", selinux("enforcing", booleans=[]), "warn"),
        ("3.11.1159", "scaleup", selinux("enforcing", booleans=[]), "pass"),
        ("3.7.129", "scaleup", selinux("disabled"), "fail"),
        ("3.11.119", "scaleup", selinux("permissive"), "pass"),
        ("3.11.120", "scaleup", selinux("permissive"), "fail"),
        ("3.11.120", "scaleup", selinux("enforcing", policy="mls"), "fail"),
    ],
)
def test_selinux_on_enterprise(build, phase, state, status):
    assert verdict("host.selinux", build, phase=phase, system=state)["status"] == status


def test_a_new_origin_host_may_be_permissive():
    cluster = cluster_for("3.11.120", deployment="origin")
    assert (
        verdict("host.selinux", "3.11.120", cluster, phase="scaleup", system=selinux("permissive"))["status"] == "pass"
    )


def test_the_folder_to_relabel_must_exist():
    cluster = cluster_for("3.9.103")
    cluster.vars["openshift_data_dir"] = "/srv/origin"
    row = verdict("host.selinux", "3.9.103", cluster, system=selinux("enforcing"))
    assert (row["status"], row["breaks"]) == ("fail", '"Reset selinux context".')


@pytest.mark.parametrize(
    ("build", "host", "variables", "running", "status"),
    [
        ("3.11.84", "node1", {"os_firewall_use_firewalld": True}, None, "fail"),
        ("3.11.83", "node1", {"os_firewall_use_firewalld": True}, None, "skipped"),
        ("3.10.183", "master1", {"os_firewall_use_firewalld": True}, None, "fail"),
        ("3.11.84", "node1", {"os_firewall_use_firewalld": True}, "firewalld", "pass"),
        ("3.11.84", "node1", {"os_firewall_use_firewalld": True}, "iptables", "pass"),
        ("3.11.84", "node1", {}, "firewalld", "fail"),
        ("3.11.84", "node1", {"os_firewall_enabled": False}, None, "skipped"),
    ],
)
def test_the_firewall(build, host, variables, running, status):
    cluster = cluster_for(build)
    cluster.vars |= variables
    units = {unit: "active" if unit == running else "inactive" for unit in ("firewalld", "iptables")}
    assert verdict("host.firewall", build, cluster, host, units=units)["status"] == status


def test_a_stopped_iptables_service_can_still_save():
    cluster = cluster_for("3.11.84")
    cluster.host("node1").files["/usr/libexec/iptables/iptables.init"] = "#!/bin/sh\n"
    assert verdict("host.firewall", "3.11.84", cluster, units={"iptables": "inactive"})["status"] == "pass"


@pytest.mark.parametrize(
    ("build", "line", "switch", "status"),
    [
        ("3.9.103", "/dev/mapper/rhel-swap swap swap defaults 0 0", True, "pass"),
        ("3.9.103", "#/dev/vg/oldswap /var/lib/etcd xfs defaults 0 0", True, "pass"),
        ("3.9.103", "/dev/vg/oldswap /var/lib/etcd xfs defaults 0 0", True, "fail"),
        ("3.9.50", "/dev/vg/oldswap /var/lib/etcd xfs defaults 0 0", False, "skipped"),
        ("3.9.51", "/dev/vg/oldswap /var/lib/etcd xfs defaults 0 0", False, "fail"),
        ("3.10.183", "/dev/vg/oldswap /var/lib/etcd xfs defaults 0 0", True, "skipped"),
    ],
)
def test_a_line_of_fstab_with_the_word_swap(build, line, switch, status):
    cluster = cluster_for(build)
    cluster.vars["openshift_disable_swap"] = switch
    cluster.host("node1").files["/etc/fstab"] = line + "\n"
    assert verdict("host.fstab", build, cluster)["status"] == status


@pytest.mark.parametrize(
    ("build", "python", "status"), [("3.7.129", "2.7", "fail"), ("3.9.103", "2.7", "skipped"), ("3.10.1", "3", "pass")]
)
def test_fedoras_python(build, python, status):
    cluster = cluster_for(build, python=python)
    assert verdict("host.python", build, cluster, platform={"distribution": "fedora"})["status"] == status


@pytest.mark.parametrize(
    ("resolver", "catalog", "status"),
    [
        ("search cluster.local example.com\n", True, "pass"),
        ("search cluster.local\nsearch example.com\n", True, "warn"),
        ("nameserver 10.0.0.2\n", True, "warn"),
        ("nameserver 10.0.0.2\n", False, "skipped"),
    ],
)
def test_the_first_masters_search_line(resolver, catalog, status):
    cluster = cluster_for("3.10.183")
    cluster.vars["openshift_enable_service_catalog"] = catalog
    dispatcher = "/etc/NetworkManager/dispatcher.d/99-origin-dns.sh"
    cluster.host("master1").files |= {"/etc/resolv.conf": resolver, dispatcher: "#!/bin/bash\n"}
    assert verdict("host.cluster_dns", "3.10.183", cluster, "master1")["status"] == status


@pytest.mark.parametrize(
    ("build", "python", "status"), [("3.7.129", "3", "fail"), ("3.7.129", "2.7", "pass"), ("3.9.1", "3", "skipped")]
)
def test_another_interpreter_on_rhel(build, python, status):
    cluster = cluster_for(build, python=python)
    cluster.host("node1").vars["ansible_python_interpreter"] = "/opt/bin/python"
    assert verdict("host.python", build, cluster)["status"] == status


@pytest.mark.parametrize(
    ("masked", "enabled", "status"), [("chronyd", True, "warn"), ("ntpd", True, "pass"), ("chronyd", False, "skipped")]
)
def test_a_masked_time_service(masked, enabled, status):
    cluster = cluster_for("3.10.183")
    cluster.vars["openshift_clock_enabled"] = enabled
    cluster.host("node1").files["/usr/lib/systemd/system/chronyd.service"] = "[Service]\n"
    cluster.host("node1").files[f"/etc/systemd/system/{masked}.service"] = Symlink("/dev/null")
    assert verdict("host.time_service", "3.10.183", cluster)["status"] == status

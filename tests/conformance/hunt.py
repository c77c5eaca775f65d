"""Cases made at random: a healthy cluster with one variable, file or package changed."""

import random
from dataclasses import replace

from tests.conformance.case import Case

_SWITCHES = [
    "enable_excluders",
    "openshift_clock_enabled",
    "openshift_disable_swap",
    "openshift_enable_docker_excluder",
    "openshift_hosted_manage_registry",
    "openshift_node_bootstrap",
    "openshift_schedulable",
    "openshift_use_crio",
    "openshift_use_openshift_sdn",
    "os_firewall_use_firewalld",
    "docker_upgrade",
    "openshift_etcd_backup",
]
_VALUES = {
    **dict.fromkeys(_SWITCHES, (True, False, "false")),
    "docker_version": ("1.12.6", "1.13.1", "1.14"),
    "openshift_cloudprovider_kind": ("", "vmware"),
    "openshift_disable_check": ("disk_availability", "*", "no_such_check"),
    "openshift_http_proxy": ("proxy.example.com:3128", ""),
    "openshift_image_tag": ("v3", "latest", ""),
    "openshift_master_api_port": (443, "8443"),
    "openshift_node_dnsmasq_additional_config_file": ("/root/gone.conf",),
    "openshift_pkg_version": ("-3*", ""),
    "openshift_release": ("", "3", "latest"),
    "openshift_rolling_restart_mode": ("service", "services"),
    "openshift_upgrade_nodes_drain_timeout": ("10m", 600),
    "openshift_upgrade_nodes_max_fail_percentage": ("20%", 20),
    "openshift_upgrade_nodes_serial": ("50%", 0, "two"),
    "os_sdn_network_plugin_name": ("redhat/openshift-ovs-multitenant", "cni"),
    "osm_cluster_network_cidr": ("10.1.0.0/16",),
}


def random_case(seed, builds):
    dice = random.Random(seed)
    case = Case(_unchanged, dice.choice(builds), dice.choice(["control_plane", "nodes", "nodes", "nodes"]))
    kind = dice.choice([_variable, _variable, _lost_file, _emptied_file, _rpm_not_installed, _rpm_not_offered])
    change, name = kind(dice, case.cluster(), "node1" if case.phase == "nodes" else "master1")
    change.__name__ = f"{seed}: {name}".replace("/", "|")
    return replace(case, change=change)


def _unchanged(cluster):
    return cluster


def _variable(dice, _cluster, _host):
    name = dice.choice(sorted(_VALUES))
    value = dice.choice(_VALUES[name])
    return lambda cluster: cluster.vars.update({name: value}), f"{name}={value}"


def _any_file(dice, cluster, host):
    return dice.choice(sorted(path for path in cluster.host(host).files if "." in path or "sysconfig" in path))


def _lost_file(dice, cluster, host):
    path = _any_file(dice, cluster, host)
    return lambda cluster: cluster.host(host).files.update({path: None}), f"no {path}"


def _emptied_file(dice, cluster, host):
    path = _any_file(dice, cluster, host)
    return lambda cluster: cluster.host(host).files.update({path: ""}), f"empty {path}"


def _rpm_not_installed(dice, cluster, host):
    name = dice.choice(sorted(cluster.host(host).rpms))
    return lambda cluster: cluster.host(host).remove(name), f"{name} not installed"


def _rpm_not_offered(dice, cluster, host):
    enabled = cluster.host(host).repositories
    name = dice.choice(sorted({rpm.name for each in enabled for rpm in cluster.repositories[each].rpms}))

    def change(cluster):
        for repository in cluster.repositories.values():
            repository.remove(name)

    return change, f"{name} not offered"

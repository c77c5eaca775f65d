"""What a site has changed in its masters' and nodes' files, and what the upgrade makes of it."""

from tests.conformance.case import LAST_3_9, LAST_3_10, LAST_3_11, case
from tests.lab import openshift_apis
from tests.lab.healthy import use_htpasswd
from tests.lab.installation import ETCD_CONFIG, MASTER_CONFIG, NODE_CONFIG
from tests.lab.openshift.layout import MASTER
from tests.lab.openshift.master_config import identity_provider


def _lost(host, path, text):
    def harm(live):
        return f"{path} has lost {text}" if live.on_host(host, ["grep", "-q", text, path]).status else None

    return harm


@case(control_plane=[LAST_3_10], check="host.htpasswd", harm=_lost("master1", f"{MASTER}/htpasswd", "alice"))
def users_added_by_hand(cluster):
    use_htpasswd(cluster)
    del cluster.vars["openshift_master_manage_htpasswd"]


def _client_ca_is_missing(live):
    named = f"test -f \"$(sed -n 's/^      clientCA: //p' {MASTER_CONFIG})\""
    return "clientCA names no file" if live.on_host("master1", named).status else None


@case(control_plane=[LAST_3_10], check="host.identity_providers", harm=_client_ca_is_missing)
def proxys_authority_outside_the_pod(cluster):
    files, path = cluster.host("master1").files, "/etc/origin/proxy/ca.crt"
    provider = identity_provider("proxy", "RequestHeaderIdentityProvider", clientCA=path, headers=["X-Remote-User"])
    files[MASTER_CONFIG]["oauthConfig"]["identityProviders"] = [provider]
    files[path] = files[f"{MASTER}/ca.crt"]


@case(control_plane=[LAST_3_11], check="host.scheduler")
def scheduler_policy_lost(cluster):
    cluster.host("master1").files[f"{MASTER}/scheduler.json"] = None


@case(control_plane=[LAST_3_10], check="host.master_sysconfig")
def shell_command_among_the_settings(cluster):
    cluster.host("master1").files["/etc/sysconfig/atomic-openshift-master-api"] += "ulimit -n 65536\n"


@case(nodes=[LAST_3_10], check="host.node_settings", harm=_lost("node1", NODE_CONFIG, "kube-reserved"))
def kubelet_argument_that_the_group_lacks(cluster):
    cluster.host("node1").files[NODE_CONFIG]["kubeletArguments"]["kube-reserved"] = ["memory=1G"]


@case(nodes=[LAST_3_10], check="cluster.node_ready")
def node_config_emptied(cluster):
    cluster.host("node1").files[NODE_CONFIG] = ""


@case(nodes=[LAST_3_10], check="host.node_group")
def number_among_the_groups_kubelet_arguments(cluster):
    data = openshift_apis.find(cluster, "ConfigMap", "node-config-compute")["data"]
    data["node-config.yaml"] = data["node-config.yaml"].replace(
        "kubeletArguments:\n", "kubeletArguments:\n  pods-per-core: 20\n"
    )


@case(nodes=[LAST_3_9], check="host.fstab", harm=_lost("node1", "/etc/fstab", "^/dev/vg/oldswap"))
def file_system_with_swap_in_its_name(cluster):
    cluster.host("node1").files["/etc/fstab"] = "/dev/vg/oldswap /var/lib/origin xfs defaults 0 0\n"


@case(control_plane=[LAST_3_9, LAST_3_10], check="etcd.settings")
def etcds_log_on_another_disk(cluster):
    cluster.host("master1").files[ETCD_CONFIG] += "ETCD_WAL_DIR=/fast\n"

"""Variables that the installer refuses."""

from tests.conformance.case import LAST_3_9, LAST_3_10, LAST_3_11, case
from tests.lab.healthy import add_host, add_registry, images_of_3_11


@case(nodes=[LAST_3_11], check="inventory.groups")
def two_nfs_hosts(cluster):
    for name in ("nfs1", "nfs2"):
        add_host(cluster, name, ["nfs"])


@case(nodes=[LAST_3_10], check="inventory.node_groups")
def no_infra_node_group(cluster):
    groups = {"node-config-master-infra": "master", "node-config-compute": "compute"}
    labelled = [{"name": name, "labels": [f"node-role.kubernetes.io/{role}=true"]} for name, role in groups.items()]
    cluster.vars["openshift_node_groups"] = labelled


@case(control_plane=[LAST_3_11], check="inventory.node_group_name")
def node_without_a_group(cluster):
    del cluster.host("node1").vars["openshift_node_group_name"]


@case(nodes=[LAST_3_11], check="inventory.network")
def two_network_plugins(cluster):
    cluster.vars |= {"openshift_use_openshift_sdn": True, "openshift_use_flannel": True}


@case(nodes=[LAST_3_9, LAST_3_11], check="inventory.network")
def dnsmasq_off(cluster):
    cluster.vars["openshift_use_dnsmasq"] = False


@case(control_plane=[LAST_3_9], check="inventory.cloud_provider")
def aws_without_a_cluster_id(cluster):
    cluster.vars["openshift_cloudprovider_kind"] = "aws"


@case(nodes=[LAST_3_10, LAST_3_11], check="inventory.storage")
def registry_on_nfs(cluster):
    cluster.vars["openshift_hosted_registry_storage_kind"] = "nfs"


@case(control_plane=[LAST_3_9], check="inventory.control_plane")
def console_on_another_port(cluster):
    cluster.vars["openshift_master_console_port"] = 443


@case(control_plane=[LAST_3_10], check="inventory.control_plane")
def unschedulable_master(cluster):
    cluster.host("master1").vars["openshift_schedulable"] = False


@case(control_plane=[LAST_3_11], check="inventory.removed_variables")
def node_labels_in_the_inventory(cluster):
    cluster.host("node1").vars["openshift_node_labels"] = {"region": "primary"}


@case(control_plane=[LAST_3_11], check="inventory.structured_values")
def audit_settings_that_are_no_json(cluster):
    cluster.vars["openshift_master_audit_config"] = "{enabled: yes"


@case(control_plane=[LAST_3_11], check="inventory.authentication")
def short_session_secrets(cluster):
    cluster.vars["openshift_master_session_auth_secrets"] = ["short"]
    cluster.vars["openshift_master_session_encryption_secrets"] = ["short"]


@case(control_plane=[LAST_3_11], check="inventory.registries")
def mirror_user_without_a_password(cluster):
    add_registry(cluster, images_of_3_11()).user = None
    del cluster.vars["oreg_auth_password"]


@case(control_plane=[LAST_3_11], check="inventory.certificate_variables")
def authority_without_its_key(cluster):
    cluster.vars["openshift_master_ca_certificate"] = {"certfile": "/etc/hostname"}


@case(control_plane=[LAST_3_11], check="inventory.templates", ansible="2.9")
@case(control_plane=[LAST_3_9], check="inventory.templates", ansible="2.4")
@case(nodes=[LAST_3_9, LAST_3_11], check="inventory.templates")
def lookup_of_a_missing_file(cluster):
    cluster.vars["openshift_logging_es_ca"] = "{{ lookup('file', '/nonexistent/gone.pem') }}"


@case(nodes=[LAST_3_10], check="inventory.controller_files")
def hook_that_is_gone(cluster):
    cluster.vars["openshift_node_upgrade_pre_hook"] = "/nonexistent/hook.yml"


@case(nodes=[LAST_3_9], check="inventory.controller_files")
def hook_beside_the_inventory(cluster):
    cluster.vars["openshift_node_upgrade_pre_hook"] = "{{ inventory_dir }}/hook.yml"
    cluster.inventory_files["hook.yml"] = "- debug: {msg: draining}\n"

"""Clusters whose inventories have faults that the patch mends."""

from tests.lab.faults import Faults
from tests.lab.healthy import add_registry, healthy, images_of_3_11, use_htpasswd

COMPONENTS = ("web-console", "service-catalog", "template-service-broker")


def node_groups(*edits):
    roles = {"master-infra": ["master", "infra"], "compute": ["compute"]}
    groups = [
        {"name": f"node-config-{name}", "labels": [f"node-role.kubernetes.io/{role}=true" for role in each]}
        for name, each in roles.items()
    ]
    groups[0]["edits"] = list(edits)
    return groups


def edits_for_3_10():
    cluster = healthy("3.9", "3.10", nodes=0)
    cluster.vars["openshift_node_groups"] = node_groups({"key": "kubeletArguments.max-pods", "value": [40]})
    return Faults(cluster, "3.10.183", {"inventory.node_groups": "-"}, {"checks": "inventory"})


def variables_for_3_11():
    cluster = healthy("3.10", "3.11", "origin", nodes=0)
    use_htpasswd(cluster)
    cluster.vars |= {
        "openshift_master_audit_config": "{'enabled': true, 'auditFilePath': '/var/log/origin/audit.log'}",
        "openshift_master_ldap_ca_file": "/root/gone/ldap-ca.crt",
        "openshift_metrics_storage_kind": "dynamic",
        "oreg_auth_user": "puller",
        "osm_etcd_image": "quay.io/coreos/etcd",
    }
    found = {
        "inventory.structured_values": "master1",
        "inventory.authentication": "master1",
        "inventory.storage": "master1",
        "inventory.registries": "master1",
        "inventory.etcd_image": "master1",
    }
    return Faults(cluster, "3.11.1159", found, {"checks": "inventory"})


def mirror_without_the_test_image():
    cluster = healthy("3.10", "3.11", nodes=0)
    add_registry(cluster, [*images_of_3_11(), "rhel7/etcd:3.2.22"])
    return Faults(cluster, "3.11.117", {"images.login": "master1"}, {"checks": "images"})


def mirror_that_the_components_ignore():
    cluster = healthy("3.7", "3.9", nodes=0)
    add_registry(cluster, [f"openshift3/ose-{name}:v{cluster.target.version}" for name in COMPONENTS])
    cluster.vars["openshift_docker_blocked_registries"] = "registry.access.redhat.com"
    return Faults(cluster, "3.9.103", {"images.components": "master1"}, {"checks": "images.components"})


BEFORE_AN_UPGRADE = [
    edits_for_3_10,
    variables_for_3_11,
    mirror_without_the_test_image,
    mirror_that_the_components_ignore,
]

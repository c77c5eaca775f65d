"""Clusters whose inventories have faults that the patch mends."""

from tests.lab.faults import Faults
from tests.lab.healthy import healthy, use_htpasswd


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


BEFORE_AN_UPGRADE = [variables_for_3_11]

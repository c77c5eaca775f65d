# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The inventory group, and the variables that its checks need."""

from .._check import Group
from ..model._digests import DIGESTS
from ..model._named_files import FILES
from ..model._removed import REMOVED

GROUP = Group(
    "inventory",
    reads=[
        "(ansible|template)_service_broker_(install|remove)",
        "dynamic_volumes_check",
        "openshift_(metrics|logging|service_catalog)_image_prefix",
        "openshift_(public_hostname|kubelet_name_override|schedulable)",
        "openshift_.*_storage_kind",
        "openshift_cloudprovider_kind",
        "openshift_docker_insecure_registries",
        "openshift_enable_unsupported_configurations",
        "openshift_hosted_(prometheus|grafana|metrics)_deploy",
        "(openshift_master|osm)_default_subdomain",
        "openshift_hosted_registry_storage_glusterfs_ips",
        "openshift_master_(api_port|console_port|cluster_hostname|dynamic_provisioning_enabled|manage_htpasswd)",
        "openshift_master_(ca_certificate|named_certificates)",
        "openshift_named_certificate_omit_cafile",
        "openshift_node_(group_name|dnsmasq_install_network_manager_hook)",
        "openshift_rolling_restart_mode",
        "openshift_use_(aci|calico|contiv|dnsmasq|flannel|kuryr|nsx|nuage|openshift_sdn)",
        "oreg_url",
        "os_sdn_network_plugin_name|openshift_node_group_network_plugin",
        *(file.variable for file in FILES),
    ],
    notes=[
        "aci_deployment_yaml_file",
        "openshift_cloudprovider_azure_(client_id|client_secret|tenant_id|subscription_id|resource_group|location)",
        "openshift_cloudprovider_vsphere_(username|password|host|datacenter|datastore)",
        "openshift_clusterid",
        "oreg_auth_password",
        *(removed.names for removed in REMOVED),
    ],
    digests=DIGESTS,
)

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What the upgrade makes of the inventory's variables."""

from typing import Dict

from ._builds import BUILDS
from ._versions import Builds

# The variables that each of the sanity checks looks at.
NETWORK_PLUGINS: Dict[str, Builds] = {
    "openshift_use_flannel": BUILDS.SCALEUP_RUNS_SANITY_CHECKS,
    "openshift_use_nuage": BUILDS.SCALEUP_RUNS_SANITY_CHECKS,
    "openshift_use_contiv": BUILDS.SCALEUP_RUNS_SANITY_CHECKS,
    "openshift_use_calico": BUILDS.SCALEUP_RUNS_SANITY_CHECKS,
    "openshift_use_kuryr": BUILDS.REFUSES_KURYR_WITH_ANOTHER_PLUGIN,
    "openshift_use_nsx": BUILDS.REFUSES_NSX_WITH_ANOTHER_PLUGIN,
}
LIMITED_NAMES: Dict[str, Builds] = {
    "openshift_public_hostname": BUILDS.SCALEUP_RUNS_SANITY_CHECKS,
    "openshift_hostname": BUILDS.REFUSES_LONG_HOSTNAME,
    "openshift_kubelet_name_override": BUILDS.REFUSES_LONG_NAME_OVERRIDE,
}
NOT_ON_NFS: Dict[str, Builds] = {
    "openshift_hosted_registry_storage_kind": BUILDS.REFUSES_REGISTRY_ON_NFS,
    "openshift_logging_storage_kind": BUILDS.REFUSES_LOGS_AND_METRICS_ON_NFS,
    "openshift_loggingops_storage_kind": BUILDS.REFUSES_LOGS_AND_METRICS_ON_NFS,
    "openshift_metrics_storage_kind": BUILDS.REFUSES_LOGS_AND_METRICS_ON_NFS,
    "openshift_prometheus_storage_kind": BUILDS.REFUSES_PROMETHEUS_ON_NFS,
    "openshift_prometheus_alertbuffer_storage_kind": BUILDS.REFUSES_PROMETHEUS_ON_NFS,
    "openshift_prometheus_alertmanager_storage_kind": BUILDS.REFUSES_PROMETHEUS_ON_NFS,
}
# The files on the controller that the masters' facts are made from.
FILES_OF_MASTER_FACTS: Dict[str, Builds] = {
    "openshift_master_ldap_ca_file": BUILDS.READS_LDAP_AND_OPENID_CA_FILES,
    "openshift_master_openid_ca_file": BUILDS.READS_LDAP_AND_OPENID_CA_FILES,
    "openshift_master_htpasswd_file": BUILDS.READS_HTPASSWD_AND_REQUEST_HEADER_CA_FILES,
    "openshift_master_request_header_ca_file": BUILDS.READS_HTPASSWD_AND_REQUEST_HEADER_CA_FILES,
    "openshift_master_github_ca_file": BUILDS.READS_GITHUB_CA_FILE,
}

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The host group, and the variables that its checks need."""

from typing import Any, Callable, Dict

from .._check import Group
from ..model._digests import digest_of_logins, digest_of_names
from ..model._edits import digest_of_kubelet_args, digest_of_labels
from ..model._node_groups import QUOTA_VARIABLE
from ..run import _controller_files as controller_files

MIN_DISK, MIN_MEMORY = "openshift_check_min_host_disk_gb", "openshift_check_min_host_memory_gb"
MOST_USED = {
    "data": "max_thinpool_data_usage_percent",
    "metadata": "max_thinpool_metadata_usage_percent",
    "overlay": "max_overlay_usage_percent",
}
MANAGE_HTPASSWD, HTPASSWD_SOURCE = "openshift_master_manage_htpasswd", "openshift_master_htpasswd_file"
NODE_LABELS, KUBELET_ARGS = "openshift_node_labels", "openshift_node_kubelet_args"
START_OPTIONS = "openshift_node_start_options"
DEFAULT_SELECTOR = "osm_default_node_selector"
ADDITIONAL_LOGINS = "openshift_additional_registry_credentials"

CONTROL_PLANE = ("control_plane", "upgrade")

_DIGESTS: Dict[str, Callable[[Any], Any]] = {
    ADDITIONAL_LOGINS: digest_of_logins,
    HTPASSWD_SOURCE: controller_files.htpasswd_file,
    KUBELET_ARGS: digest_of_kubelet_args,
    NODE_LABELS: digest_of_labels,
    "openshift_master_(api|controllers)_env_vars": digest_of_names,
    "openshift_master_(ldap|openid|request_header|github)_ca_file": controller_files.any_file,
    "openshift_master_ca_certificate": controller_files.custom_ca,
}

GROUP = Group(
    "host",
    reads=[
        MIN_DISK,
        MIN_MEMORY,
        *MOST_USED.values(),
        DEFAULT_SELECTOR,
        QUOTA_VARIABLE,
        "openshift_use_crio",
        "oreg_auth_credentials_replace",
    ],
    notes=[
        START_OPTIONS,
        "openshift_master_(ldap|openid|request_header)_ca",
        "openshift_master_scheduler_(predicates|priorities)",
        "oreg_auth_user",
    ],
    digests=_DIGESTS,
)

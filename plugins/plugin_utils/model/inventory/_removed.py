# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Variables that a release refuses because they are defined, whatever their values."""

import functools
import re
from typing import NamedTuple, Optional

from ...releases._builds import BUILDS
from ...releases._versions import Builds
from ...upstream._causes import task_of
from ._refusals import Reach, sanitized, sanity_checked


class Removed(NamedTuple):
    # This is a regular expression. It repeats upstream's misspellings, because upstream accepts the right spellings.
    names: str
    builds: Builds
    instead: str
    task: str = f"{task_of('removed_variable')}."
    reach: Reach = sanity_checked


REMOVED = [
    Removed(
        "openshift_master_extension(s|_scripts|_stylesheets)",
        BUILDS.REFUSES_OLD_CONSOLE_SETTINGS,
        "Serve console extensions by URL, in openshift_web_console_extension_script_urls and _stylesheet_urls.",
        f"{task_of('console_extensions')}.",
        sanitized,
    ),
    Removed(
        "openshift_(descheduler|grafana_proxy|metrics|prometheus(_alertbuffer|_node_exporter|_proxy)?"
        "|logging_(curator|elasticsearch|elasticsearch_proxy|fluentd|kibana|kibana_proxy|mux))_image_(prefix|version)"
        "|openshift_logging_image_(prefix|verion)"
        "|openshift_prometheus_(alertmanager_image_version|altermanager_image_prefix)"
        "|openshift_storage_glusterfs(_registry)?(_block|_heketi|_s3)?_version"
        "|openshift_web_console_(prefix|version|image_name)|openshift_docker_gc_version",
        BUILDS.REFUSES_IMAGE_PREFIXES,
        "Name whole images in oreg_url, or in each component's _image variable.",
    ),
    Removed(
        "openshift_cockpit_deployer_(prefix|basename|version)",
        BUILDS.REFUSES_COCKPIT_IMAGE_PARTS,
        "Name the whole image in openshift_cockpit_deployer_image.",
    ),
    Removed("openshift_set_node_ip", BUILDS.REFUSES_SET_NODE_IP, ""),
    Removed(
        "openshift_node_(labels|kubelet_args)",
        BUILDS.REFUSES_RENAMED_VARIABLES,
        "Labels and kubelet arguments belong in the labels and edits of openshift_node_groups.",
    ),
    Removed("oreg_url_(master|node)", BUILDS.REFUSES_RENAMED_VARIABLES, "oreg_url serves masters and nodes."),
    Removed("oreg_auth_credentials_replace", BUILDS.REFUSES_RENAMED_VARIABLES, ""),
    Removed(
        "logging_ops_hostname|openshift_hosted_logging_(deploy|deployer_(prefix|version)|enable_ops_cluster"
        "|(ops_)?hostname|image_pull_secret|master_public_url|journal_(source|read_from_head)"
        "|(curator|kibana)(_ops)?_nodeselector|fluentd_nodeselector_label|storage_access_modes"
        "|elasticsearch_(pvc_prefix|(ops_)?(cluster_size|instance_ram|nodeselector)))"
        "|openshift_hosted_logging(ops)?_storage_(host|kind|labels|volume_size)",
        BUILDS.REFUSES_RENAMED_VARIABLES,
        "Logging is set up by the openshift_logging_* and openshift_loggingops_* variables.",
    ),
    Removed(
        "openshift_hosted_metrics_(deploy|deployer_(prefix|version)|public_url"
        "|storage_(access_modes|host|kind|labels|nfs_directory|volume_name|volume_size))",
        BUILDS.REFUSES_RENAMED_VARIABLES,
        "Metrics are set up by the openshift_metrics_* variables.",
    ),
]


@functools.lru_cache(maxsize=None)
def row_of(name: str) -> Optional[Removed]:
    return next((removed for removed in REMOVED if re.fullmatch(removed.names, name)), None)

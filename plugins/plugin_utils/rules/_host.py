# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Each host's own state and configuration. The imports register the checks."""

from . import (  # noqa: F401
    _host_aci,
    _host_htpasswd,
    _host_master_config,
    _host_node_config,
    _host_node_proxy,
    _host_pod_files,
    _host_registries,
    _host_resources,
    _host_sysconfig,
)
from ._host_group import GROUP  # noqa: F401

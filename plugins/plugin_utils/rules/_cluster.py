# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The cluster as its API describes it. The imports register the checks, in the order of the report."""

from . import (  # noqa: F401
    _cluster_access,
    _cluster_components,
    _cluster_glusterfs,
    _cluster_hosted,
    _cluster_nodes,
    _cluster_policy,
    _cluster_rollouts,
    _cluster_stored,
)
from ._cluster_group import GROUP  # noqa: F401

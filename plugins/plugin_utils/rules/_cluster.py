# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The cluster as its API describes it. The imports register the checks, in the order of the report."""

from . import _cluster_access, _cluster_nodes, _cluster_workloads  # noqa: F401
from ._cluster_group import GROUP  # noqa: F401

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generated`. Do not edit.
"""The probes, by the name under which a snapshot holds their answers."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import importlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType  # noqa: F401

    # Ansible sends a host only the files that it finds in an import statement.
    from ..probes import _api  # noqa: F401
    from ..probes import _certificates  # noqa: F401
    from ..probes import _docker_logins  # noqa: F401
    from ..probes import _docker_storage  # noqa: F401
    from ..probes import _epel  # noqa: F401
    from ..probes import _etcd_backup  # noqa: F401
    from ..probes import _etcd_member  # noqa: F401
    from ..probes import _fact_file  # noqa: F401
    from ..probes import _local_images  # noqa: F401
    from ..probes import _master_access  # noqa: F401
    from ..probes import _master_config  # noqa: F401
    from ..probes import _node_config  # noqa: F401
    from ..probes import _node_groups  # noqa: F401
    from ..probes import _node_identity  # noqa: F401
    from ..probes import _node_proxy  # noqa: F401
    from ..probes import _packages  # noqa: F401
    from ..probes import _platform  # noqa: F401
    from ..probes import _registries_conf  # noqa: F401
    from ..probes import _registry  # noqa: F401
    from ..probes import _resources  # noqa: F401
    from ..probes import _services  # noqa: F401
    from ..probes import _subscribed_repos  # noqa: F401
    from ..probes import _system  # noqa: F401


def probe_module(name):
    # type: (str) -> ModuleType
    """A host compiles all that it imports, on every run, so it imports only what it is asked for."""
    return importlib.import_module("%s.probes._%s" % (__name__.rsplit(".", 2)[0], name))

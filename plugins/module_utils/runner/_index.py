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
    from ..probes import (  # noqa: F401
        _api,
        _certificates,
        _docker_logins,
        _docker_storage,
        _epel,
        _etcd_backup,
        _etcd_member,
        _fact_file,
        _file_ages,
        _local_images,
        _master_access,
        _master_config,
        _node_config,
        _node_groups,
        _node_identity,
        _node_proxy,
        _packages,
        _platform,
        _registries_conf,
        _registry,
        _resources,
        _services,
        _subscribed_repos,
        _system,
        _yaml_tabs,
    )


def probe_module(name):
    # type: (str) -> ModuleType
    """A host compiles all that it imports, on every run, so it imports only what it is asked for."""
    return importlib.import_module("%s.probes._%s" % (__name__.rsplit(".", 2)[0], name))

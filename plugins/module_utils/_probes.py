# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The probes, by the name under which a snapshot holds their answers."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ._certificates import probe as certificates
from ._docker import storage as docker_storage
from ._fact_file import probe as fact_file
from ._node_config import probe as node_config
from ._node_identity import probe as node_identity
from ._packages import probe as packages
from ._platform import probe as platform
from ._registries_conf import probe as registries_conf
from ._registry import local as local_images
from ._resources import probe as resources
from ._services import probe as services
from ._system import probe as system

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterable  # noqa: F401

    from ._runner import Probe  # noqa: F401


def probes_for(names):
    # type: (Iterable[str]) -> dict[str, Probe]
    probes = {
        "certificates": certificates,
        "docker_storage": docker_storage,
        "fact_file": fact_file,
        "local_images": local_images,
        "node_config": node_config,
        "node_identity": node_identity,
        "packages": packages,
        "platform": platform,
        "registries_conf": registries_conf,
        "resources": resources,
        "services": services,
        "system": system,
    }  # type: dict[str, Probe]
    if set(names) - set(probes):
        probes.update(_probes_of_servers())
    return probes


def _probes_of_servers():
    # type: () -> dict[str, Probe]
    """A host compiles all that it imports, on every run. Plain nodes are spared these."""
    from ._api import probe as api
    from ._docker_logins import probe as docker_logins
    from ._epel import probe as epel
    from ._etcd import backup, member
    from ._master_access import probe as master_access
    from ._master_config import probe as master_config
    from ._node_groups import probe as node_groups
    from ._node_proxy import probe as node_proxy
    from ._registry import remote as registry
    from ._subscribed_repos import probe as subscribed_repos

    return {
        "api": api,
        "docker_logins": docker_logins,
        "epel": epel,
        "etcd_backup": backup,
        "etcd_member": member,
        "master_access": master_access,
        "master_config": master_config,
        "node_groups": node_groups,
        "node_proxy": node_proxy,
        "registry": registry,
        "subscribed_repos": subscribed_repos,
    }

# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The probes, by the name under which a snapshot holds their answers."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ._api import probe as api
from ._certificates import probe as certificates
from ._docker import storage as docker_storage
from ._etcd import backup as etcd_backup
from ._etcd import member as etcd_member
from ._fact_file import probe as fact_file
from ._master_access import probe as master_access
from ._master_config import probe as master_config
from ._node_identity import probe as node_identity
from ._packages import probe as packages
from ._platform import probe as platform
from ._registry import local as local_images
from ._registry import remote as registry
from ._resources import probe as resources
from ._services import probe as services

PROBES = {
    "api": api,
    "certificates": certificates,
    "docker_storage": docker_storage,
    "etcd_backup": etcd_backup,
    "etcd_member": etcd_member,
    "fact_file": fact_file,
    "local_images": local_images,
    "master_access": master_access,
    "master_config": master_config,
    "node_identity": node_identity,
    "packages": packages,
    "platform": platform,
    "registry": registry,
    "resources": resources,
    "services": services,
}

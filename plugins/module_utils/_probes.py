# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The probes, by the name under which a snapshot holds their answers."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

from ._api import probe as api
from ._fact_file import probe as fact_file
from ._master_config import probe as master_config
from ._node_identity import probe as node_identity
from ._packages import probe as packages
from ._platform import probe as platform

PROBES = {
    "api": api,
    "fact_file": fact_file,
    "master_config": master_config,
    "node_identity": node_identity,
    "packages": packages,
    "platform": platform,
}
